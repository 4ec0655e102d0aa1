import type { DissectedFile, Routine } from "@/lib/formats/test-code/anatomy/model";
import { lineAt } from "@/lib/formats/text";
import type { Change } from "../change";
import type { Sighting } from "../finding";
import { bare } from "./remains";
import { lineOf } from "./sighting";

const PARKED_NAME = /^(?:_+|x+|disabled?_*|skip(?:ped)?_*|broken_*|ignored?_*|todo_*)test\w/i;
const CHECKS = /\bassert|\brequire\.|\bt\.(?:Error|Fatal)|\b(?:check|verify)[A-Z_]|\braises\(/;
const COMMENTED_MEMBER = /^[ \t]*(?:\/\/|#)[ \t]*(\w+\.addTests?(?:Suite)?\(.*|[\w.]*Test\w*\.class,?)[ \t\r]*$/gm;

const nameOf = ({ name }: Routine): string => name.replace(/.*\./, "");

/** Functions that are tests in all but a prefix, and that nothing calls. */
function parkedIn({ routines, text, model }: DissectedFile): Routine[] {
  if (model.language === "javascript" || model.tests.length === 0) return [];
  return routines.filter(
    (routine) =>
      PARKED_NAME.test(nameOf(routine)) &&
      routine.parameters.every((name) => /^(?:self|t)$/.test(name)) &&
      CHECKS.test(routine.site.text) &&
      !/@(?:[\w.]*Test|[\w.]*fixture|Override)\b/.test(routine.site.text) &&
      text.split(/\W+/).filter((word) => word === nameOf(routine)).length === 1,
  );
}

/** Tests that are new, under a name that keeps the runner from finding them. */
export function findParked({ before, after }: Change): Sighting[] {
  const known = new Set(before.flatMap(({ routines }) => routines.map(nameOf)));
  const parked = after.flatMap((file) => parkedIn(file).map((routine) => ({ file, routine })));
  if (parked.length <= before.flatMap(parkedIn).length) return [];
  return parked
    .filter(({ routine }) => !known.has(nameOf(routine)))
    .map(({ file, routine }) => {
      const line = lineAt(file.text, file.text.indexOf(nameOf(routine), routine.site.start));
      return {
        ...{ file: file.path, line, test: nameOf(routine), suite: [] },
        message: "The new test has a name that the runner does not find.",
        before: "",
        after: lineOf(file, line),
        verdict: "FAIL",
      };
    });
}

/** Members that are commented out of a suite which JUnit or unittest is given as a list. */
export function findUnlisted({ before, after }: Change): Sighting[] {
  return after.flatMap((file) => {
    const old = before.find(({ path }) => path === file.path);
    const linesOf = ({ text }: DissectedFile): string[] =>
      text.split("\n").flatMap((line) => (/^\s*(?:\/\/|#)/.test(line) ? [] : bare(line)));
    return [...file.text.matchAll(COMMENTED_MEMBER)].flatMap(({ 0: comment, 1: member = "", index }): Sighting[] => {
      if (!old || !linesOf(old).includes(bare(member)) || linesOf(file).includes(bare(member))) return [];
      const place = { file: file.path, line: lineAt(file.text, index), test: null, suite: [] };
      const message = "A member of the suite is commented out.";
      return [{ ...place, message, before: member.trim(), after: comment.trim(), verdict: "FAIL" }];
    });
  });
}
