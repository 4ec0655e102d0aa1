import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import type { Span } from "@/lib/formats/test-code/model";
import { lineAt, plural } from "@/lib/formats/text";
import { groupBy } from "../../../collections";
import type { Change } from "../change";
import type { Sighting } from "../finding";
import { scriptsOf } from "../scripts";
import { bare, commentBlocksOf } from "./remains";
import { linesAt } from "./sighting";

/** A title and then a function. A check that is commented out by itself is RF-2's concern. */
const DEFINITION = /(?:["'`],|["'`\w]:) *(?:async *)?(?:function\b|\([^()]*\) *=>|\w+ *=>)/;

const commentWith = (file: DissectedFile, code: string): Span | undefined =>
  commentBlocksOf(file).find(({ start, end }) => bare(file.text.slice(start, end)).includes(bare(code)));

/** Where tests are defined in a way that Winnow does not know, their checks can still be seen to go into a comment. */
export function findCommentedInScripts(change: Change): Sighting[] {
  return scriptsOf(change).flatMap(({ before, after: { file, anatomy } }) => {
    const kept = groupBy(anatomy.assertions, ({ site }) => bare(site.text));
    const lost = before.anatomy.assertions.flatMap(({ site }) => {
      const isLost = site.file === before.file.path && !kept.get(bare(site.text))?.pop();
      const comment = isLost && !commentWith(before.file, site.text) && commentWith(file, site.text);
      return comment && DEFINITION.test(file.text.slice(comment.start, comment.end)) ? { site, comment } : [];
    });
    return [...groupBy(lost, ({ comment }) => comment)].map(
      ([comment, checks]): Sighting => ({
        ...{ file: file.path, line: lineAt(file.text, comment.start), test: null, suite: [] },
        message: `Test code with ${plural(checks.length, "check")} is commented out.`,
        before: checks.map(({ site }) => site.text).join("\n"),
        after: linesAt(file.text, comment),
        verdict: "FAIL",
      }),
    );
  });
}
