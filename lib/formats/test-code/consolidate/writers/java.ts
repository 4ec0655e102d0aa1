import { afterLast, lineEndOf } from "../../../text";
import { namesIn } from "../../edit/source";
import { insertion, lineStart, nextLine, type Splice, standsAlone } from "../../edit/splice";
import { type Draft, indented, type Row, rowLines } from "../draft";
import { freeName } from "../names";
import { functionName } from "./function-name";
import type { Writer } from "./writer";

const PARAMS = "org.junit.jupiter.params";
/** Cells that JUnit reads back from CSV as exactly the literal. */
const PLAIN_NUMBER = /^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?)$/;
const PLAIN_STRING = /^"([ !#-&(-[\]-~]*)"$/;

function csvCell(literal: string): string | null {
  if (PLAIN_NUMBER.test(literal)) return literal;
  const text = PLAIN_STRING.exec(literal)?.[1];
  if (text === undefined) return null;
  return /^$|^[ #]|,| $/.test(text) ? `'${text}'` : text;
}

const literalsOf = ({ text }: Draft, { test, cells }: Row): string[] => {
  const { caption } = test.shape;
  return [caption ? text.slice(caption.start + "@DisplayName(".length, caption.end - 1) : `"${test.title}"`, ...cells];
};

/** Null if one of the names already means something else. */
function importsOf({ text, model }: Draft, classes: string[]): Splice[] | null {
  const missing = classes.filter(
    (name) => !model.imports.some(({ source }) => source === name || name.replace(/\.\w+$/, "") === source),
  );
  const used = new Set(namesIn(text.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "")));
  if (missing.some((name) => used.has(afterLast(".", name)))) return null;
  const plain = model.imports.filter(({ start }) => !text.startsWith("import static", start));
  return missing.map((name) => {
    const before = plain.findLast(({ source }) => source < name);
    const at = before ? nextLine(text, before.end) : lineStart(text, plain[0]?.start ?? 0);
    return insertion(at, `import ${name};${lineEndOf(text)}`);
  });
}

export const writeParameterized: Writer = (draft, naming) => {
  const { text, model, first, columns, rows, unit, code } = draft;
  const { name, parameters, caption } = first.shape;
  if (!model.project?.hasJupiterParams && !model.imports.some(({ source }) => source.startsWith(PARAMS)))
    return "Winnow cannot tell that the project has junit-jupiter-params.";
  const title = functionName(draft, naming);
  const body = code(first.body);
  const used = new Set([...namesIn(body), ...columns.map((column) => column.name)]);
  const declared = [
    { type: "String", name: freeName(["name", "title", "caseName"], (wish) => used.has(wish)) },
    ...columns,
  ];
  // A string that is read from CSV is not the interned one.
  const isCsv =
    !/Same|[=!]=/.test(body) && rows.every((row) => literalsOf(draft, row).every((cell) => csvCell(cell) !== null));
  if (!isCsv && first.suite.length > 1) return "Their rows need a static method, which a nested class may not have.";
  const provider = [`${PARAMS}.provider.Arguments`, `${PARAMS}.provider.MethodSource`];
  const imports = importsOf(
    draft,
    isCsv
      ? [`${PARAMS}.ParameterizedTest`, `${PARAMS}.provider.CsvSource`]
      : ["java.util.stream.Stream", `${PARAMS}.ParameterizedTest`, ...provider],
  );
  if (!imports) return "Their file has another use for a name that a table would import.";

  const comma = (at: number): string => (at < rows.length - 1 ? "," : "");
  const lines = rowLines(draft, (row, at) => {
    const literals = literalsOf(draft, row);
    return (isCsv ? `"${literals.map(csvCell).join(", ")}"` : `Arguments.of(${literals.join(", ")})`) + comma(at);
  });
  const captionCut =
    caption &&
    (standsAlone(text, caption)
      ? { start: lineStart(text, caption.start), end: nextLine(text, caption.end) }
      : caption);
  const method = code(first.shape.code, [
    { ...name, text: title },
    { ...parameters, text: `(${declared.map((column) => `${column.type} ${column.name}`).join(", ")})` },
    ...(captionCut ? [captionCut] : []),
  ]);
  const source = isCsv ? `@CsvSource({\n${indented(lines, unit)}\n})` : "@MethodSource";
  const annotated = method.trimStart().replace(/@Test\b\s*/, () => `@ParameterizedTest(name = "{0}")\n${source}\n`);
  const rowsMethod = `\n\nstatic Stream<Arguments> ${title}() {\n${unit}return Stream.of(\n${indented(lines, unit + unit)});\n}`;
  return { title, code: annotated + (isCsv ? "" : rowsMethod), imports };
};
