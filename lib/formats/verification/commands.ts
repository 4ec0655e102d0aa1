import { Malformed } from "../task-plan/tree";
import type { Block } from "./block";
import { leadingCode, pathsIn, saysNone } from "./list-items";
import type { Entry } from "./outline";
import { whyNotEvidence } from "./places";

const SHELLS = /^(?:|sh|bash|zsh|shell|console)$/;
const LEAD_IN = /^(?:(?:run|execute):? +|[^`:|]{1,40}(?::(?:\*\*)?| \|) +(?:run +)?)(?=`)/i;
const PROGRAM =
  /^(?:\w+=\S* +)*(?:\.{0,2}\/?[\w.-]+\/\S+|npm|npx|pnpm|yarn|bun|deno|node|tsc|python3?|pytest|uv|poetry|tox|ruff|go|cargo|make|just|mvn|gradle|dotnet|bundle|rake|sh|bash|true|false)(?: |$)/;
const EVIDENCE_NOTE =
  /(?:\bevidence(?: path| file)?\b[*: ]*(?:(?:at|in|to) )?|(?:→|->|=>) *(?!\W*evidence\b[: ]))(.*)/is;

export function evidenceAt(path: string, line: number): string {
  const reason = whyNotEvidence(path);
  if (reason) throw new Malformed(line, `The evidence path ${path} ${reason}.`);
  return path;
}

/** A script's lines share their folder and variables, so only plain lines are run apart. */
function linesOf({ text, line }: Entry): Block["commands"] {
  const all = text.replace(/\\\n\s*/g, "").split("\n");
  const prompted = all.filter((each) => each.startsWith("$ ")).map((each) => each.slice(2));
  const lines = (prompted.length > 0 ? prompted : all).filter((each) => !/^\s*(?:#|$)/.test(each));
  const isScript = lines.some((each) => /^(?:cd|export|set|source|if|for|while|case)\b|^\w+=\S*$|<<|[|&{]$/.test(each));
  const commands = isScript && lines.length > 1 ? [`set -e\n${lines.join("\n")}`] : lines;
  return commands.map((command) => ({ line, value: { command: command.trim(), evidencePath: null } }));
}

/** The commands that an entry under Required Verification names. A list item must name one, or it would go unchecked. */
export function commandsIn(entry: Entry): Block["commands"] {
  const { kind, text, language, line } = entry;
  if (kind === "fence") return SHELLS.test(language) ? linesOf(entry) : [];
  const span = leadingCode(text.replace(LEAD_IN, ""));
  if (span && kind === "prose" && !PROGRAM.test(span.code)) return [];
  const [bare = ""] = text.split(/(?<! ) +(?:\(?evidence:|→|->|[—–] )/i);
  const { code, rest } = span ?? { code: PROGRAM.test(text) ? bare : "", rest: text.slice(bare.length) };
  if (code && (span || kind === "item")) {
    const [path] = pathsIn((EVIDENCE_NOTE.exec(rest)?.[1] ?? "").replace(/\)\.?$/, ""), false);
    const next = /^(?:,| and| then|, then|, and) +(?=`)/.exec(rest);
    if (next)
      return [
        { line, value: { command: code, evidencePath: null } },
        ...commandsIn({ ...entry, text: rest.slice(next[0].length) }),
      ];
    return [{ line, value: { command: code, evidencePath: path ? evidenceAt(path, line) : null } }];
  }
  if (kind === "prose" || saysNone(text) || /:\**$/.test(text)) return [];
  throw new Malformed(
    line,
    "No machine can check this item. Start it with a command in backticks, or make it a scenario.",
  );
}
