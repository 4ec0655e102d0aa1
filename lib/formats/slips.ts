/** For a file that does not parse: a sentence on what copying or saving may have done to that line, or nothing. */
export function slipAt(text: string, line: number): string {
  const written = text.split("\n", line)[line - 1] ?? "";
  if (/\r./s.test(written)) return " Its lines end in CR alone. Save it with LF or CRLF.";
  if (written.startsWith("```")) return " It is inside a Markdown code fence. Remove the ``` lines.";
  return written.includes("\u00A0") ? " The line has a no-break space, where a plain one may be needed." : "";
}
