import { groupBy } from "@/lib/engines/collections";
import { unsafeEdit } from "@/lib/engines/removal/refusals";
import type { TestIdentity } from "@/lib/engines/review/test-change";
import { diffFile } from "@/lib/formats/diff";
import { clause } from "@/lib/formats/sentence";
import { findTest } from "@/lib/formats/test-code/model";
import type { Removal } from "@/lib/formats/test-code/remove";
import { encodeText } from "@/lib/formats/text";
import { type CodeFile, removeWholeTests } from "../proposals/test-files";
import type { Editor } from "./basis";
import { type CodeBasis, decodedFile } from "./in-code";

function remove(file: CodeFile, tests: TestIdentity[]): Removal {
  return removeWholeTests(
    file,
    tests.flatMap((test) => findTest(file.model, test) ?? []),
  );
}

export function codeEditor({ files }: CodeBasis): Editor {
  const fileAt = (path: string): CodeFile => decodedFile(files[path] as CodeFile);
  return {
    refusalOfEdit(test, others) {
      const removal = remove(fileAt(test.file), [test, ...others]);
      const [refusal] = removal.ok ? [] : removal.refusals;
      if (!refusal) return null;
      const reason = clause(refusal.reason);
      if (refusal.code !== "last_test") return unsafeEdit(reason);
      const way = others.length > 0 ? "Keep another test of this file" : "Add a test to the file";
      return { code: "last_test", reason, remedy: `A removal never deletes a file. ${way}, or delete it yourself.` };
    },
    editsOf: (tests) =>
      [...groupBy(tests, ({ file }) => file)].flatMap(([path, going]) => {
        const file = fileAt(path);
        const removal = remove(file, going);
        if (!removal.ok) return [];
        return {
          path,
          content: encodeText({ ...file, text: removal.text }),
          diff: diffFile(path, file.text, removal.text),
        };
      }),
  };
}
