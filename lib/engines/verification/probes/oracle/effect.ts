import { isRemoval, methodOf, nameOf, subcommandOf } from "../actions";
import { inputsOf } from "../inputs";
import type { Sent } from "../player";
import type { Reading } from "../readers";
import { claimsSuccess, isMissing } from "./outcome";
import { idOf, isSame, itemsOf, mayBePage, timesShown, valuesNamed } from "./records";

/** `lack` says what shows that a write did nothing. Null where no reader can tell. */
export type Effect = { isSeen: true } | { isSeen: false; lack: string; confidence: number } | null;

const STORING = /^(add|create|new|set|put|save|store|insert|append|record|register|update|edit|rename|done|complete)\b/;
const UNSHOWN = /pass|secret|token|key|nonce|request|reason|summary|comment|mail/i;

const lacking = (confidence: number, { action }: Reading, what: string): Effect => ({
  isSeen: false,
  confidence,
  lack: `${nameOf(action)} ${what}`,
});

/** A field that was sent and that the record has, but with its old value. */
function staleField(write: Sent, before: Reading | undefined, item: Reading): string | undefined {
  const fields = inputsOf(write.action).filter(
    ({ place, value }) => /json|form/.test(place) && typeof value !== "object",
  );
  return fields.find(({ name, value }) => {
    const [now, ...others] = valuesNamed(item.outcome.reply.json, name);
    if (now === undefined || others.length > 0 || String(now).toLowerCase() === String(value).toLowerCase())
      return false;
    const isClaimed = valuesNamed(write.outcome.reply.json, name).includes(value);
    const isUntouched = before !== undefined && isSame(before.outcome, item.outcome);
    return isClaimed || (isUntouched && !valuesNamed(write.outcome.reply.json, name).includes(now));
  })?.name;
}

/** It sent text that nothing held before, of a kind that a page would show. */
const hasNewText = ({ action, token }: Sent): boolean =>
  inputsOf(action).some(({ name, value }) => !UNSHOWN.test(name) && String(value).toLowerCase().includes(token));

/** Compares what the readers showed before a write and after it. */
export function effectOf(write: Sent, before: Reading[], readings: Reading[]): Effect {
  const earlier = ({ key }: Reading): Reading | undefined => before.find((each) => each.key === key);
  const working = readings.filter(({ outcome }) => claimsSuccess(outcome));
  const unchanged = working.filter((each) =>
    isSame(each.outcome, earlier(each)?.outcome ?? { ...each.outcome, code: null }),
  );
  const method = methodOf(write.action);
  const item = working.find(({ key }) => key === "item");
  // With the caller's own values, the change may have been made already.
  const isMarked = write.isNew;

  if (method === "DELETE" && item)
    return unchanged.includes(item) ? lacking(90, item, "still shows the record") : { isSeen: true };
  const stale = item && method !== "POST" && staleField(write, earlier(item), item);
  if (stale) return lacking(90, item, `still shows the old ${stale}`);
  if (working.some(({ outcome }) => timesShown(outcome, write.token) > 0)) return { isSeen: true };

  const promised = readings.find(({ via, outcome }) => via === "location" && isMissing(outcome));
  const hasChanged = readings.some((each) => {
    const then = earlier(each);
    return then ? !isSame(then.outcome, each.outcome) : claimsSuccess(each.outcome);
  });
  if (hasChanged) return { isSeen: true };
  if (promised) return lacking(90, promised, "does not find the record that its Location names");

  if (
    item &&
    method !== "POST" &&
    unchanged.includes(item) &&
    item.outcome.reply.json === undefined &&
    hasNewText(write)
  )
    return lacking(80, item, "shows no change");

  const list = unchanged.find(({ via, outcome }) => via === "collection" && itemsOf(outcome));
  const length = list && itemsOf(list.outcome)?.length;
  const claimsRecord = method === "POST" && (write.outcome.code === 201 || idOf(write.outcome) !== null);
  if (list && claimsRecord && !mayBePage(list.outcome) && (isMarked || length === 0))
    return lacking(85, list, "does not list the record");

  const [shown] = unchanged;
  const shouldShow = isMarked && (isRemoval(write.action) || STORING.test(subcommandOf(write.action)));
  return write.action.kind === "run" && shown && shouldShow ? lacking(80, shown, "shows no change") : null;
}
