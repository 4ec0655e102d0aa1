import type { Anatomy } from "@/lib/formats/test-code/anatomy/model";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { memoize } from "../../../collections";
import type { Change, ChangedFile } from "../change";
import { align, claimKey, statementKey } from "./align";
import { keyOf, literalsIn } from "./terms";

/** What the rest of a change says about a check that left one test. */
export interface Surroundings {
  /** Some code under test changed too. */
  hasNewCode: boolean;
  /** The code under test used to have this name or text, and the files that had it no longer do. */
  isRetired(word: string): boolean;
  /** The line that declares this function changed. */
  isRedeclared(name: string): boolean;
  /** The claims and wordings of the assertions that tests gained. */
  gained: Set<string>;
  /** The values that are written out in each new or changed test, and the rows that it gained. */
  gainedValues: Set<string>[];
}

const SOURCE = /\.(?:[cm]?[jt]sx?|vue|svelte|py|pyx|go|java|kt)$/;
const pathOf = ({ oldPath, newPath }: ChangedFile): string => newPath ?? oldPath ?? "";
const wordsOf = (texts: string[]): Set<string> => new Set(texts.flatMap((text) => text.match(/[\w$]+/g) ?? []));
const withoutComments = (text: string | null): string => (text ?? "").replace(/^[^\S\r\n]*(?:\/\/|#|\/?\*).*$/gm, "");

/** All that a test writes out: in its steps, its attributes, its table, and whatever reaches its assertions. */
export const valuesOf = memoize(
  ({ steps, attributes, rows, assertions }: Anatomy): Set<string> =>
    new Set(
      literalsIn([
        ...steps,
        ...attributes,
        ...(rows ?? []),
        ...assertions.flatMap(({ subject, expected }) => (subject ? [subject, ...expected] : expected)),
      ]),
    ),
);

export function surroundingsOf({ files, pairs }: Change): Surroundings {
  const code = files.filter((file) => SOURCE.test(pathOf(file)) && !testLanguageOf(pathOf(file)));
  const [before, after] = [
    code.map((file) => withoutComments(file.before)),
    code.map((file) => withoutComments(file.after)),
  ];
  const [oldWords, newWords] = [wordsOf(before), wordsOf(after)];
  const newLines = new Set(after.flatMap((text) => text.split("\n")));
  const declarations = before.flatMap((text) => text.match(/^func .*/gm) ?? []).filter((line) => !newLines.has(line));
  const gains = pairs.flatMap(({ before: was, after: now }) => {
    if (!now || now.anatomy.test.skip?.isConditional === false) return [];
    const { fresh, pairs: changed } = align(was?.anatomy.assertions ?? [], now.anatomy.assertions);
    const oldRows = new Set(was?.anatomy.rows?.map(keyOf));
    const hasNewRow = now.anatomy.rows?.some((row) => !oldRows.has(keyOf(row)));
    const assertions = [
      ...fresh,
      ...changed.filter(([old, next]) => claimKey(old) !== claimKey(next)).map(([, next]) => next),
    ];
    return assertions.length > 0 || hasNewRow ? [{ anatomy: now.anatomy, assertions: fresh }] : [];
  });
  return {
    hasNewCode: code.length > 0,
    isRetired: (word) =>
      /^[\w$]+$/.test(word)
        ? word.length > 2 && oldWords.has(word) && !newWords.has(word)
        : word.length > 3 && before.some((text) => text.includes(word)) && !after.some((text) => text.includes(word)),
    isRedeclared: (name) => declarations.some((line) => line.includes(` ${name}(`)),
    gained: new Set(
      gains.flatMap(({ assertions }) => assertions.flatMap((each) => [claimKey(each), statementKey(each)])),
    ),
    gainedValues: gains.map(({ anatomy }) => valuesOf(anatomy)),
  };
}
