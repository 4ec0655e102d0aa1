import type { Plan, PlanTest } from "@/lib/formats/plan";
import { VARIABLE_MARK } from "@/lib/formats/shell";
import { memoize } from "../../collections";
import type { Refusal } from "../../review/proposal";
import { replaceFileNames, scriptOf } from "../duplicates/script";
import { startsService } from "../duplicates/service";
import { type RefusalRule, removesTest } from "./rule";

interface Footprint {
  startsService: boolean;
  /** The files that it writes, and the variables that it sets, as `${NAME}`. */
  provides: string[];
  text: string;
}

const footprintOf = memoize((test: PlanTest): Footprint => {
  const { steps, writtenFiles } = scriptOf(test);
  const assigned = steps.flatMap(
    ({ words }) => /^([A-Za-z_]\w*)=/.exec(words[words[0] === "export" ? 1 : 0] ?? "")?.[1] ?? [],
  );
  const words = steps.flatMap((step) => [...step.words, ...step.redirects.map(({ target }) => target)]);
  return {
    startsService: steps.some(startsService),
    provides: [...writtenFiles, ...assigned.map((name) => `\${${name}}`)],
    text: words.join(" ").replaceAll(VARIABLE_MARK, "$"),
  };
});

function reliesOn(test: PlanTest, provided: string): boolean {
  if (!test.commands.some((command) => command.includes(provided.replace(/^\$\{(.*)\}$/, "$1")))) return false;
  const { provides, text } = footprintOf(test);
  if (provides.includes(provided)) return false;
  return provided.startsWith("${")
    ? text.includes(provided)
    : replaceFileNames(text, new Map([[provided, ""]])) !== text;
}

function dependenceOn(entry: PlanTest, { tests }: Plan): Refusal | null {
  const testId = entry.test_id;
  const later = tests.slice(tests.findIndex((test) => test.test_id === testId) + 1);
  const refuse = (what: string, dependant: PlanTest, lack: string) => ({
    code: "set_up",
    reason: `${testId} ${what}, and the later test ${dependant.test_id} ${lack}`,
    remedy: `Move that set-up into ${dependant.test_id} and any other later test that needs it.`,
  });

  const withoutService = footprintOf(entry).startsService && later.find((test) => !footprintOf(test).startsService);
  if (withoutService) return refuse("starts a background service", withoutService, "starts none of its own");
  for (const provided of footprintOf(entry).provides) {
    const user = later.find((test) => reliesOn(test, provided));
    if (user) return refuse(`creates ${provided}`, user, "uses it without creating it");
  }
  return null;
}

const verdictsFor = memoize((plan: Plan) => memoize((entry: PlanTest) => dependenceOn(entry, plan)));

export const setUp: RefusalRule = ({ step, ground }) =>
  removesTest(step) ? verdictsFor(ground.planOf(step.subject.feature))(step.subject.entry) : null;
