/** A path as git lists it. A backslash before a glob's own character is an escape, and any other is a Windows separator. */
export const plainPath = (path: string): string =>
  path
    .replace(/\\(?![[\](){}])/g, "/")
    .replace(/\/(?:\.?\/)+/g, "/")
    .replace(/^\.\/(?=.)/, "");

/** The same for `DoD#2`, `DoD #2` and `dod-02`. */
export const requirementKey = (id: string): string =>
  id
    .toUpperCase()
    .replace(/[\s#_-]/g, "")
    .replace(/(?<!\d)0+(?=\d)/g, "");

export interface TestReference {
  path: string;
  line: number | null;
  name: string | null;
}

/** Reads `path`, `path:line` or `path::test name`. A range or a column after the line is allowed. */
export function readTestReference(text: string): TestReference {
  const split = text.indexOf("::");
  if (split !== -1)
    return { path: plainPath(text.slice(0, split).trim()), line: null, name: text.slice(split + 2).trim() };
  const [, path = text, line] = /^(.+?)(?::L?|#L)(\d+)(?:[-–:]L?\d+)?$/.exec(text) ?? [];
  return { path: plainPath(path), line: line === undefined ? null : Number(line), name: null };
}
