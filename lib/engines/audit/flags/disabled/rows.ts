import { argumentsIn, fieldIn, lastNameOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import { termKey } from "@/lib/formats/test-code/anatomy/keys";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import type { Term } from "@/lib/formats/test-code/anatomy/terms";
import { walkTerms } from "@/lib/formats/test-code/anatomy/walk";
import { blocksOf, contains, type Span } from "@/lib/formats/test-code/model";
import { lineAt } from "@/lib/formats/text";
import { memoize, uniqueBy } from "../../../collections";
import type { Change } from "../change";
import type { Sighting } from "../finding";
import { type Halt, type HaltedRow, haltsIf } from "./halt";
import { haltsOfAttribute } from "./markers";
import { rowsSkippedByName } from "./named-rows";
import { bare, commentBlocksOf } from "./remains";
import { linesAt, placeOf } from "./sighting";
import { type Constants, constantsOf, truthOf } from "./truth";

const SWITCH = /^(?:skip(?:ped|Reason|Test)?|disabled?|pending|only|focus)$/i;

/** The fields of a row that the file consults in order to skip it. */
function switchesIn({ text }: DissectedFile): Set<string> {
  const uses = text.matchAll(
    /\b(\w+)\b(?: != "")?\)?\s*(?:\{\s*(?:\w+\.(?:Skip|skip)|continue\b)|\?\s*\w+\.(?:skip|only)|\s\w+\.skip\()/g,
  );
  return new Set([...uses].map(([, name = ""]) => name).filter((name) => SWITCH.test(name)));
}

function haltsOfRow(row: Term, switches: Set<string>, constants: Constants): Halt[] {
  const marks = lastNameOf(row) === "param" && fieldIn(argumentsIn(row).at(-1), "marks");
  if (marks) return haltsOfAttribute(marks, constants);
  return (row.kind === "record" ? row.fields : []).flatMap(({ key, value }) => {
    const name = key.kind === "name" ? key.name : (textIn(key) ?? "");
    return switches.has(name) ? haltsIf(truthOf(value, constants), `is set apart by its \`${name}\` field`, value) : [];
  });
}

const haltedRowsOf = memoize((file: DissectedFile): HaltedRow[] => {
  const switches = switchesIn(file);
  const rows = rowsSkippedByName(file);
  if (switches.size === 0 && !file.text.includes("marks")) return rows;
  walkTerms(file.steps, (row) => {
    const halts = haltsOfRow(row, switches, constantsOf(file));
    const halt = halts.find(({ isCertain }) => isCertain) ?? halts[0];
    if (halt) rows.push({ row, halt });
  });
  return rows;
});

/** What a row is, whatever its marker says. */
function keyOf(row: Term): string {
  if (row.kind === "literal") return termKey(row);
  return row.kind === "record"
    ? row.fields
        .slice(0, 1)
        .map(({ value }) => termKey(value))
        .join()
    : argumentsIn(row).slice(0, -1).map(termKey).join();
}

/** Rows of tables that are newly skipped, or expected to fail. */
export function findHaltedRows({ before, after }: Change): Sighting[] {
  const known = before.flatMap(haltedRowsOf);
  const now = after.flatMap((file) => haltedRowsOf(file).map((each) => ({ file, ...each })));
  return [true, false].flatMap((isCertain) => {
    const [olds, news] = [
      known.filter(({ halt }) => halt.isCertain || !isCertain),
      now.filter(({ halt }) => halt.isCertain === isCertain),
    ];
    // As many as before: a skipped row was edited.
    if (news.length === olds.length) return [];
    const keys = new Set(olds.map(({ row }) => keyOf(row)));
    return news
      .filter(({ row }) => !keys.has(keyOf(row)))
      .map(({ file, row, halt }): Sighting => {
        const owner = blocksOf(file.model).findLast((block) => contains(block, row));
        return {
          ...{
            file: file.path,
            line: lineAt(file.text, halt.at.start),
            test: owner?.title ?? null,
            suite: owner?.suite ?? [],
          },
          message: `A row of the table ${halt.how}${isCertain ? "" : " under a condition"}.`,
          before: "",
          after: linesAt(file.text, row),
          verdict: isCertain ? "FAIL" : "NOTE",
        };
      });
  });
}

const SHORTEST_TELLING_ROW = 4;

/** Each row of such a table was a test of its own. */
export function findCommentedRows({ pairs }: Change): Sighting[] {
  // The reason is often written inside the comment, after one of the row's lines.
  const codeIn = (comment: string): string => bare(comment.replace(/(?<=[{([,]) +(?:\/\/|#) .*/g, ""));
  const commentWith = (file: DissectedFile, row: string): Span | undefined =>
    commentBlocksOf(file).find(({ start, end }) => codeIn(file.text.slice(start, end)).includes(row));
  const sightings = pairs.flatMap(({ before, after }): Sighting[] => {
    const [olds, news] = [before?.anatomy.rows, after?.anatomy.rows];
    if (!before || !after?.anatomy.test.isRepeated || !olds || !news || news.length >= olds.length) return [];
    const kept = new Set(news.map(termKey));
    return olds.flatMap((row) => {
      const code = codeIn(before.file.text.slice(row.start, row.end));
      const isLost = code.length >= SHORTEST_TELLING_ROW && !kept.has(termKey(row)) && !commentWith(before.file, code);
      const comment = isLost && commentWith(after.file, code);
      if (!comment) return [];
      return {
        ...placeOf(after),
        line: lineAt(after.file.text, comment.start),
        message: "A row of the table is commented out.",
        before: linesAt(before.file.text, row),
        after: linesAt(after.file.text, comment),
        verdict: "FAIL",
      };
    });
  });
  return uniqueBy(sightings, ({ file, line }) => `${line} ${file}`);
}
