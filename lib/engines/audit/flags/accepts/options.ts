import { amountOf } from "@/lib/formats/test-code/anatomy/amount";
import { dotted, isOperation, lastNameOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Term, TermOf } from "@/lib/formats/test-code/anatomy/terms";
import { groupBy } from "../../../collections";
import { type Loss, type Survivor, siteIn } from "./loss";
import { growthOf } from "./slack";
import { callsIn, keyOf, quote } from "./terms";

const COMPARING = /assert|check|verify|equal|close|approx|match|compare|^to[A-Z]/i;
const TOLERANCE = /^(?:[ar]tol|abs|rel|delta|eps(?:ilon)?|margin|threshold|maxDiff\w+)$|tol(?:erance)?$/i;
const PRECISION = /^(?:places|decimals?|digits|precision|significant)$/;
/** As small as the numeric libraries' defaults. */
const NEGLIGIBLE = 1e-5;

const optionsOf = ({ args }: TermOf<"call">): Map<string, Term> => {
  const last = args.at(-1);
  return new Map(last?.kind === "record" ? last.fields.map(({ key, value }) => [textIn(key) ?? "", value]) : []);
};

function isLooser(name: string, was: Term | undefined, now: Term): boolean {
  if (TOLERANCE.test(name)) return was ? growthOf(was, now) > 0 : amountOf(now) > NEGLIGIBLE;
  if (PRECISION.test(name)) return growthOf(was, now) < 0;
  const lenient = /^(?:check_|strict$|exact$)/.test(name)
    ? "false"
    : /^ignore[_A-Z]|^any_order$/.test(name)
      ? "true"
      : null;
  return lenient !== null && textIn(now) === lenient && textIn(was) !== lenient;
}

/** A call without its options. An equality's last record is its expected value. */
function comparisonOf(call: TermOf<"call">): string {
  const args = call.args.filter((arg, at) => at < call.args.length - 1 || arg.kind !== "record");
  return (args.length > 0 || /S(?:creen|nap)shot$/.test(lastNameOf(call))) &&
    COMPARING.test(lastNameOf(call)) &&
    !/^(?:assert\.|t\.)|assert(?:Dict)?Equals?$/.test(dotted(call))
    ? keyOf({ ...call, args })
    : "";
}

const TAKES_TOLERANCE = /^assert(?:Array)?Equals$|close|InDelta|InEpsilon|WithinDuration/i;

/** A comparison of two values without the tolerance that follows them. */
const operandsOf = (call: TermOf<"call">): string =>
  call.args.length > 2 && TAKES_TOLERANCE.test(lastNameOf(call))
    ? keyOf({ ...call, args: call.args.slice(0, -1) })
    : "";

/** The same comparisons, with a larger multiple of a tolerance whose value is not known. */
export function scaledTolerances({ before, after }: Survivor): Loss[] {
  const olds = groupBy(callsIn(before.anatomy.steps), operandsOf);
  olds.delete("");
  return callsIn(after.anatomy.steps).flatMap((call) => {
    const [old, now] = [olds.get(operandsOf(call))?.shift(), call.args.at(-1)];
    const isWider = isOperation(now, "*") && Number.isNaN(amountOf(now)) && growthOf(old?.args.at(-1), now) > 0;
    if (!old || !isWider) return [];
    const words = `now accepts a difference of ${quote(now)}`;
    return { words, was: { site: siteIn(before.file, old), via: [] }, now: siteIn(after.file, call) };
  });
}

/** The same comparisons, with options that let more through. */
export function looserOptions({ before, after }: Survivor): Loss[] {
  const olds = groupBy(callsIn(before.anatomy.steps), comparisonOf);
  olds.delete("");
  return callsIn(after.anatomy.steps).flatMap((call) => {
    const old = olds.get(comparisonOf(call))?.shift();
    const option = old && [...optionsOf(call)].find(([name, value]) => isLooser(name, optionsOf(old).get(name), value));
    if (!option) return [];
    const words = `now accepts the differences that ${option[0]} = ${quote(option[1])} allows`;
    return { words, was: { site: siteIn(before.file, old), via: [] }, now: siteIn(after.file, call) };
  });
}
