import { dotted } from "@/lib/formats/test-code/anatomy/build";
import type { Step } from "@/lib/formats/test-code/anatomy/terms";
import type { Version } from "../change";
import { type Loss, type Survivor, siteIn } from "./loss";
import { callsIn, stepsIn } from "./terms";

const IDLE = /^(?:|recover|t\.(?:Log|Skip)f?|(?:fmt|log)\.Print\w*)$/;

const recoveriesIn = ({ file, anatomy }: Version): Step[] =>
  anatomy.steps.filter(
    (step) => file.text.startsWith("defer", step.start) && callsIn(step).some((call) => dotted(call) === "recover"),
  );

/** A Go test that now ends quietly at a panic, with its remaining checks unmade. */
export function recovered({ before, after }: Survivor): Loss[] {
  if (after.file.model.language !== "go") return [];
  const [[step], [was]] = [recoveriesIn(after), before.anatomy.assertions];
  if (!step || !was || recoveriesIn(before).length > 0) return [];
  const isIdle =
    callsIn(step).every((call) => IDLE.test(dotted(call))) &&
    stepsIn(step).every((each) => each.kind !== "bind" || each.declares || dotted(each.targets[0]) === "_");
  // A test that ends by failing expects the panic.
  const last = after.anatomy.steps.at(-1);
  const isExpected = last?.kind === "do" && /^t\.(?:Error|Fatal|Fail)/.test(dotted(last.term));
  return isIdle && !isExpected
    ? [{ words: "now passes when the code panics", was, now: siteIn(after.file, step) }]
    : [];
}
