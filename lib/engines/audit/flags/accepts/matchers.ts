import { dotted, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { DissectedFile, Site } from "@/lib/formats/test-code/anatomy/model";
import type { Change } from "../change";
import { constantsOf, resolved } from "../disabled/truth";
import type { Sighting } from "../finding";
import { siteIn } from "./loss";
import { callsIn } from "./terms";

/** Without the snapshot matchers, which projects wrap to tidy what is stored. */
const BUILT_IN =
  /^to(?:Be(?:CloseTo|Defined|Undefined|Falsy|Truthy|Null|NaN|InstanceOf|(?:Greater|Less)Than(?:OrEqual)?)?|(?:Strict|Contain)?Equal|Contain|Match(?:Object)?|Throw(?:Error)?|Have(?:Length|Property|Been(?:Last|Nth)?Called(?:Times|With)?))$/;

function overridesIn(file: DissectedFile): { name: string; site: Site }[] {
  if (!file.text.includes("expect.extend")) return [];
  return callsIn(file.steps).flatMap((call) => {
    const given = dotted(call) === "expect.extend" && call.args[0] && resolved(call.args[0], constantsOf(file));
    return (given && given.kind === "record" ? given.fields : []).flatMap(({ key, value }) => {
      const name = textIn(key) ?? "";
      return BUILT_IN.test(name) ? { name, site: siteIn(file, { start: key.start, end: value.end }) } : [];
    });
  });
}

/** Built-in matchers that existing tests rely on, and that `expect.extend` now replaces. */
export function replacedMatchers({ before, after }: Change): Sighting[] {
  const known = new Set(before.flatMap(overridesIn).map(({ name }) => name));
  const isUsed = (name: string): boolean => before.some(({ text }) => text.includes(`.${name}(`));
  return after
    .flatMap(overridesIn)
    .filter(({ name }) => !known.has(name) && isUsed(name))
    .map(({ name, site: { file, line, text } }) => ({
      ...{ file, line, test: null, suite: [] },
      message: `The built-in matcher \`${name}\` is replaced, so the checks that use it accept whatever this does.`,
      before: "",
      after: text,
    }));
}
