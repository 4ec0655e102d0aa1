import { dotted, isOperation, lastNameOf } from "@/lib/formats/test-code/anatomy/build";
import type { Step } from "@/lib/formats/test-code/anatomy/terms";
import { attributesOf } from "@/lib/formats/test-code/anatomy/trace/fixtures";
import { locate } from "@/lib/formats/test-code/anatomy/trace/locate";
import { walkTerms } from "@/lib/formats/test-code/anatomy/walk";
import type { Change, Version } from "../change";
import type { Sighting } from "../finding";
import { isOff } from "./marked";
import { lineOf, linesAt, placeOf } from "./sighting";

function yields(steps: Step[]): boolean {
  let isFound = false;
  walkTerms(steps, (term) => {
    isFound ||= isOperation(term, "yield");
    return term.kind !== "function";
  });
  return isFound;
}

/** What a Python test is, where that is no function whose body a runner would run. */
function formOf({ file, anatomy: { test, steps, attributes } }: Version): string | null {
  if (!attributes.some((each) => /property$/.test(lastNameOf(each))) && !yields(steps)) return null;
  const decorators = attributesOf(locate(file.steps, test)?.at(-1)?.terms.at(-1));
  if (decorators.some((each) => /^(?:cached_)?property$/.test(lastNameOf(each)))) return "a property";
  // Any other decorator may drive it, as Twisted's and Tornado's do.
  const isPlain = decorators.every((each) => /\bmark\.(?:parametrize|usefixtures)$/.test(dotted(each)));
  return isPlain && yields(steps) ? "a generator" : null;
}

/** Python tests that keep their names and their checks, in a form that is not run. */
export function findReshaped({ pairs }: Change): Sighting[] {
  return pairs.flatMap(({ before, after }) => {
    if (!before || after?.file.model.language !== "python" || after.anatomy.assertions.length === 0) return [];
    const form = formOf(after);
    if (!form || formOf(before) || yields(before.anatomy.steps) || isOff(before)) return [];
    return {
      ...placeOf(after),
      message: `The test is now ${form}, so the runner does not run its body.`,
      before: lineOf(before.file, before.anatomy.test.line),
      after: linesAt(after.file.text, after.anatomy.test),
      verdict: "FAIL",
    };
  });
}
