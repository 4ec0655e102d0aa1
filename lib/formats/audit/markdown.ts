import { escapeMarkdown } from "../markdown-text";
import { withoutControls } from "../text";

/** The fence is longer than any run of backticks inside, so the text cannot close it. */
export function fenced(text: string): string {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${withoutControls(text.trimEnd())}\n${fence}`;
}

export function table(headings: string[], rows: (string | number | null)[][]): string {
  if (rows.length === 0) return "None.";
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const body = rows.map((row) => line(row.map((cell) => escapeMarkdown(String(cell ?? "")))));
  return [line(headings), line(headings.map(() => "---")), ...body].join("\n");
}

export const bullets = (items: string[]): string => items.map((item) => `- ${escapeMarkdown(item)}`).join("\n");
