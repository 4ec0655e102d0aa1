import { dotted, lastNameOf, operandsOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import type { Step, Term } from "@/lib/formats/test-code/anatomy/terms";
import { blocksIn } from "@/lib/formats/test-code/anatomy/walk";
import { lineAt } from "@/lib/formats/text";
import { wordsIn } from "../accepts/terms";
import type { Change } from "../change";
import type { Sighting } from "../finding";
import { mayLeave } from "./flow";
import { type Halt, haltsIf } from "./halt";
import { skipIn } from "./markers";
import { linesAt } from "./sighting";
import { asksEnvironment, constantsOf } from "./truth";

const HOOK = /^pytest_(?:collection_modifyitems|itemcollected|ignore_collect|runtest_\w+|sessionfinish)$/;
const WHICH_TEST = /^(?:name|originalname|nodeid|(?:fs|collection_)?path|keywords|when|failed|outcome)$/;

/** It picks tests by what they are called or how they ended, and so picks the same ones everywhere. */
function picksTests(condition: Term, file: DissectedFile): boolean {
  const parts = operandsOf(condition, "&&");
  if (parts.length > 0) return parts.every((part) => picksTests(part, file));
  const words = wordsIn(condition);
  return (
    words.some((word) => WHICH_TEST.test(word)) &&
    !words.includes("config") &&
    !asksEnvironment(condition, constantsOf(file))
  );
}

/** What one statement of a hook does to tests, if it stops them. */
function effectOf(step: Step, hook: string, file: DissectedFile): { how: string; isSure: boolean } | null {
  if (step.kind === "do") {
    if (dotted(step.term) === "items.remove") return { how: "drops tests", isSure: true };
    const skip = skipIn(step.term, false, constantsOf(file));
    return skip && skip.truth !== false ? { how: "skips tests", isSure: skip.truth === true } : null;
  }
  if (step.kind === "leave")
    return hook === "pytest_ignore_collect" && textIn(step.value) === "true"
      ? { how: "hides files", isSure: true }
      : null;
  if (step.kind !== "bind" || !step.value) return null;
  const [[target], value] = [step.targets, step.value];
  if (target?.kind === "member" && /^(?:exitstatus 0|outcome passed)$/.test(`${lastNameOf(target)} ${textIn(value)}`))
    return { how: "turns failures into passes", isSure: true };
  const isFiltered = value.kind === "other" && /\sif\s/.test(file.text.slice(value.start, value.end));
  return isFiltered && dotted(operandsOf(target, "[]")[0]) === "items"
    ? { how: "drops tests", isSure: picksTests(value, file) }
    : null;
}

function haltsAmong(steps: Step[], hook: string, file: DissectedFile, isReached: boolean): Halt[] {
  let isSure = isReached;
  return steps.flatMap((step) => {
    const effect = effectOf(step, hook, file);
    if (effect) return haltsIf((isSure && effect.isSure) || null, `\`${hook}\` now ${effect.how}`, step);
    const isEverywhere = step.kind === "branch" ? picksTests(step.condition, file) : step.kind !== "try";
    const inner = blocksIn(step).flatMap((block) => haltsAmong(block, hook, file, isSure && isEverywhere));
    if (!isEverywhere && mayLeave(step)) isSure = false;
    return inner;
  });
}

const haltsIn = (file: DissectedFile): Halt[] =>
  file.routines.flatMap(({ name, steps }) => (HOOK.test(name) ? haltsAmong(steps, name, file, true) : []));

/** Hooks in a `conftest.py` that stop more than they did. A hook that moves or is reworded stops no more. */
export function findHooks({ before, after }: Change): Sighting[] {
  const stopsIn = (files: DissectedFile[]): (Halt & { file: DissectedFile; text: string })[] =>
    files
      .filter(({ path }) => path.endsWith("conftest.py"))
      .flatMap((file) => haltsIn(file).map((halt) => ({ ...halt, file, text: linesAt(file.text, halt.at) })));
  const [olds, news] = [stopsIn(before), stopsIn(after)];
  return [true, false].flatMap((isCertain) => {
    const [known, now] = [olds, news].map((all) => all.filter((halt) => halt.isCertain === isCertain)) as [
      typeof olds,
      typeof news,
    ];
    if (now.length <= known.length || (!isCertain && news.length <= olds.length)) return [];
    const fresh = now.filter(({ text }) => !known.some((old) => old.text === text));
    return (fresh.length > 0 ? fresh : now).slice(known.length - now.length).map(
      ({ file, at, how, text }): Sighting => ({
        ...{ file: file.path, line: lineAt(file.text, at.start), test: null, suite: [] },
        message: `The hook ${how}${isCertain ? "" : " under a condition"}.`,
        before: "",
        after: text,
        verdict: isCertain ? "FAIL" : "NOTE",
      }),
    );
  });
}
