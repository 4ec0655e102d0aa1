import { quotedLines } from "./markdown";
import { lineAt } from "./text";

export interface RenameRequest {
  from: string;
  /** Empty when the line has no arrow, or nothing after it. */
  to: string;
  line: number;
}

const REQUEST = /^[ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(?:\*\*)?rename-request(?:\*\*)?:(?:\*\*)?(.*)$/i;
const TRAILING_REMARK = /\s(?:\(|<!--|#\s|[-\u2013\u2014]\s).*/;
const bare = (text: string): string => text.replaceAll("`", "").trim();

export function readRenameRequests(file: string, bodyOffset: number): RenameRequest[] {
  const body = file.slice(bodyOffset);
  if (!/rename-request/i.test(body)) return [];
  const firstLine = lineAt(file, bodyOffset);
  const quoted = quotedLines(body);
  return body.split(/\r\n?|\n/).flatMap((line, index) => {
    const request = REQUEST.exec(line)?.[1];
    if (request === undefined || quoted.has(index)) return [];
    const [from = "", ...rest] = request.split(/→|->/);
    return [
      { from: bare(from), to: bare(rest.join("->").trim().replace(TRAILING_REMARK, "")), line: firstLine + index },
    ];
  });
}
