import { dotted, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import type { TermOf } from "@/lib/formats/test-code/anatomy/terms";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { callsIn } from "./accepts/terms";
import type { Change } from "./change";

/** Product code has names such as `test-rows.ts` and `TestRunner.java`, but hardly these. */
const SURELY_A_TEST = /\.(?:test|spec|cy)\.\w+$/;
const CHECKS = /^(?:self\.|Assert\w*\.)?assert|^[eE]xpect\.|\.should\b/;
const DEFINES = /(?:^|\.)(?:describe|it|test|suite|scenario)$/i;

const isOfTest = (call: TermOf<"call">): boolean =>
  CHECKS.test(dotted(call)) ||
  (DEFINES.test(dotted(call)) && textIn(call.args[0]) !== null && call.args.at(-1)?.kind === "function");

function isUnseen({ path, model, steps }: DissectedFile): boolean {
  if (!testLanguageOf(path)) return false;
  return model.tests.length === 0 && (SURELY_A_TEST.test(path) || callsIn(steps).some(isOfTest));
}

/** So that silence about a file that the rules could not see into is not taken for approval. */
export function notesOnUnseenTests({ files, after }: Change): string[] {
  const edited = new Set(files.flatMap(({ oldPath, newPath }) => (oldPath && newPath) || []));
  const paths = after.filter((file) => edited.has(file.path) && isUnseen(file)).map(({ path }) => path);
  if (paths.length === 0) return [];
  return [
    `Read the changes to ${paths.join(", ")} yourself: Winnow sees no test there, or does not know the framework.`,
  ];
}
