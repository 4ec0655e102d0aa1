import type { Promises } from "@/lib/formats/verification/model";
import { isRead, isSignIn, nameOf } from "../actions";
import { withCall } from "../inputs/calls";
import { IDEMPOTENCY_KEY } from "../lead-up";
import { type Driven, Untellable } from "../model";
import { errorInside } from "../oracle/error-inside";
import { answerOf, claimsSuccess } from "../oracle/outcome";
import { idOf, isSame, itemsOf, timesShown } from "../oracle/records";
import type { Sent } from "../player";
import type { Reading } from "../readers";
import type { Control } from "../trial";
import type { Rule } from "./rule";

const hasKey = (good: Driven): boolean =>
  good.kind === "http" &&
  Object.keys(good.call.headers).some((name) => IDEMPOTENCY_KEY.test(name) && /idem/i.test(name));

/** Where the Spec knows a repeat by its key, two requests with none are two requests. */
const withKey = (good: Driven, { keyHeader }: Promises): Driven =>
  keyHeader && !hasKey(good) && !isRead(good)
    ? withCall(good, ({ headers }) => ({ headers: { ...headers, [keyHeader]: "winnow-probe-key-000000" } }))
    : good;

/** `steady` readers showed the same twice with nothing in between. */
function secondEffect(first: Control, second: Sent, steady: Reading[], now: Reading[]): [number, string] | null {
  for (const then of steady) {
    const { outcome } = now.find(({ key }) => key === then.key) ?? then;
    const name = nameOf(then.action);
    const [was, is] = [timesShown(then.outcome, first.token), timesShown(outcome, first.token)];
    const hasGrown = (itemsOf(outcome)?.length ?? 0) > (itemsOf(then.outcome)?.length ?? Number.POSITIVE_INFINITY);
    if (hasGrown || (was > 0 && is > was)) return [90, `${name} shows the record twice`];
    if (!isSame(then.outcome, outcome)) return [80, `${name} shows that it took effect again`];
  }
  const [one, other] = [first, second].map(({ outcome }) => idOf(outcome) ?? outcome.headers.location);
  const isStored = second.outcome.code === 201 || steady.some(({ via }) => via === "item" || via === "location");
  return one && other && one !== other && isStored ? [85, "it made a second record, with an id of its own"] : null;
}

export const sentTwice: Rule = {
  id: "sent-twice",
  category: "idempotency",
  priority: "H",
  expected: "Sent twice, it takes effect once.",
  whyNeeded: "Clients retry, and people click twice.",
  // A key promises as much, whatever holds for requests that have none.
  appliesTo: (good, promises) => !isSignIn(good) && (!promises.isNotIdempotent || hasKey(withKey(good, promises))),
  adapt: withKey,
  async run(trial) {
    const first = await trial.control();
    const steady = (await trial.read(first)).filter(({ key, outcome }) => {
      const usual = trial.usualReading(key);
      return usual && isSame(usual, outcome);
    });
    const second = await trial.player.send(first);
    const lead = `Sent twice, ${trial.name}`;
    if (trial.reportBreakage(lead, second.outcome)) return undefined;
    const now = await trial.read(first);
    trial.reportBrokenReaders(`${lead} ${answerOf(second.outcome)}, and then`, now);
    const [confidence, sign] = (!isRead(first.action) && secondEffect(first, second, steady, now)) || [];
    if (confidence) {
      const advice = hasKey(first.action)
        ? "Both had the same idempotency key."
        : "If that is meant, say in the Spec that it is not idempotent.";
      trial.report("CRITICAL", confidence, `${lead} ${answerOf(second.outcome)}, and ${sign}. ${advice}`);
    }
    const isRefused = !claimsSuccess(second.outcome) || errorInside(second.outcome, first.outcome);
    const isTold = confidence || isRefused || steady.length > 0 || isRead(first.action) || idOf(first.outcome);
    if (!isTold) throw new Untellable(`Nothing shows what ${trial.name} does. Add a step that reads it back.`);
    return `The repeat ${answerOf(second.outcome)}, and changed nothing that can be seen.`;
  },
};
