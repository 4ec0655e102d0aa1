import type { Category } from "@/lib/formats/verification/model";
import { MENDED_REPAIRS } from "./service";

const CAUSES: Record<Category, { file: string; symbol: string; cause: string }> = {
  "failure-paths": {
    file: "repairs/reports.js",
    symbol: "findReport",
    cause: "It reads the fields of a report that was not found.",
  },
  boundary: { file: "repairs/form.js", symbol: "parse", cause: "Nothing catches the error from broken JSON." },
  injection: { file: "repairs/ticket.js", symbol: "ticketOf", cause: "The note goes into the page unescaped." },
  interruption: {
    file: "repairs/reports.js",
    symbol: "fileReport",
    cause: "The place that it holds is never released if the upload is dropped.",
  },
  "misleading-success": {
    file: "repairs/replies.js",
    symbol: "replyToError",
    cause: "A refused form is answered with 200.",
  },
  idempotency: {
    file: "repairs/reports.js",
    symbol: "fileReport",
    cause: "It does not look for the same report before it stores one.",
  },
};

const SCRIPT = `// The scripted agent's other talent: it knows the faults of the repairs service by heart, and mends a file at a time.
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const { causes, mended } = JSON.parse(readFileSync(new URL("scripted-repairs.json", import.meta.url), "utf8"));
const reason = "This script knows only the faults of the repairs service.";
const isFaulty = (file) => file in mended && existsSync(file) && readFileSync(file, "utf8") !== mended[file];

export function diagnose({ failures }) {
  const known = failures.find(({ scenario }) => isFaulty(causes[scenario.category]?.file));
  if (known) return { scenario: known.scenario.id, ...causes[known.scenario.category] };
  console.error(reason);
  process.exit(1);
}

export function fix({ diagnosis }) {
  if (!isFaulty(diagnosis?.file)) return { summary: reason, blocked: reason };
  writeFileSync(diagnosis.file, mended[diagnosis.file]);
  return { summary: "Mend " + diagnosis.file };
}
`;

const mended = Object.fromEntries(Object.values(CAUSES).map(({ file }) => [file, MENDED_REPAIRS[file]]));

export const REPAIRS_AGENT_FILES = {
  "tools/scripted-repairs.mjs": SCRIPT,
  "tools/scripted-repairs.json": `${JSON.stringify({ causes: CAUSES, mended }, null, 2)}\n`,
};
