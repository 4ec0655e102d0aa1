import type { Problem } from "@/lib/formats/problem";
import { printable, withoutControls } from "@/lib/formats/text";

export const problemLine = ({ file, line, message }: Problem): string => printable(`${file}:${line}: ${message}`);

export function printLines(lines: string[]): void {
  process.stdout.write(`${withoutControls(lines.join("\n"))}\n`);
}

/** JSON may hold these control characters as they are. */
const jsonOf = (document: unknown): string =>
  JSON.stringify(document, null, 2).replace(
    /[\u007F-\u009F]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );

export function printResult(options: { json?: boolean }, document: unknown, lines: () => string[]): void {
  printLines(options.json ? [jsonOf(document)] : lines());
}
