import { CATEGORIES, type Category } from "@/lib/formats/verification/model";

/** Gives the text with the category's fault, if it is planted, and else the mended text. */
type Choose = (category: Category, faulty: string, mended: string) => string;

const STORE = `import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";

const FILE = "data/reports.json";

export const reports = existsSync(FILE) ? JSON.parse(readFileSync(FILE, "utf8")) : [];

export const nextId = () => Math.max(0, ...reports.map((report) => report.id)) + 1;

export function save() {
  mkdirSync("data", { recursive: true });
  writeFileSync(FILE + ".new", JSON.stringify(reports));
  renameSync(FILE + ".new", FILE);
}
`;

const replies = (choose: Choose): string => `export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const json = (status, value) => ({ status, type: "application/json", body: JSON.stringify(value) });

export function replyToError(error) {
  if (!(error instanceof Refusal)) return json(500, { error: "Something went wrong." });
${choose(
  "misleading-success",
  "  // The old rider app shows a message only from a 200.\n  return json(error.status === 422 ? 200 : error.status, { error: error.message });",
  "  return json(error.status, { error: error.message });",
)}
}
`;

const form = (choose: Choose): string => `import { text } from "node:stream/consumers";
import { Refusal } from "./replies.js";

const BIKES = ["LK-104", "LK-221", "LK-350"];

function parse(body) {
${choose(
  "boundary",
  "  return JSON.parse(body);",
  `  try {
    return JSON.parse(body);
  } catch {
    throw new Refusal(400, "The body is not JSON.");
  }`,
)}
}

export async function readForm(request) {
  const { bike, note } = parse(await text(request)) ?? {};
  if (!BIKES.includes(bike)) throw new Refusal(422, "No such bike.");
  if (typeof note !== "string" || note === "" || note.length > 500) {
    throw new Refusal(422, "A note has 1 to 500 characters.");
  }
  return { bike, note };
}
`;

const reports = (choose: Choose): string => `import { readForm } from "./form.js";
import { json, Refusal } from "./replies.js";
import { nextId, reports, save } from "./store.js";

export function findReport(id) {
  const report = reports.find((each) => String(each.id) === id);
${choose("failure-paths", "", '  if (!report) throw new Refusal(404, "No such report.");\n')}  return { id: report.id, bike: report.bike, note: report.note };
}

export async function fileReport(request) {
${choose(
  "interruption",
  `  // Holds the report's place in the queue while the form uploads.
  const report = { id: nextId() };
  const release = () => reports.splice(reports.indexOf(report), 1);
  reports.push(report);
  const form = await readForm(request).catch((error) => {
    if (request.complete) release();
    throw error;
  });
  release();`,
  "  const form = await readForm(request);\n  const report = { id: nextId() };",
)}
${choose(
  "idempotency",
  "",
  `  const earlier = reports.find(({ bike, note }) => bike === form.bike && note === form.note);
  if (earlier) return json(200, earlier);
`,
)}  reports.push(Object.assign(report, form));
  save();
  return json(201, report);
}
`;

const ticket = (choose: Choose): string => `${choose(
  "injection",
  "",
  'const escaped = (text) => text.replace(/[&<>"\']/g, (sign) => "&#" + sign.charCodeAt(0) + ";");\n\n',
)}/** The page that a mechanic prints. */
export function ticketOf({ id, bike, note }) {
  const body = \`<!doctype html><title>Repair \${id}</title><h1>\${bike}</h1><p>\${${choose("injection", "note", "escaped(note)")}}</p>\`;
  return { status: 200, type: "text/html; charset=utf-8", body };
}
`;

const SERVER = `import { createServer } from "node:http";
import { json, Refusal, replyToError } from "./replies.js";
import { fileReport, findReport } from "./reports.js";
import { reports } from "./store.js";
import { ticketOf } from "./ticket.js";

async function route(request) {
  const [path] = request.url.split("?");
  if (path === "/health") return json(200, { ok: true });
  if (request.headers.authorization !== "Bearer demo-rider") throw new Refusal(401, "Sign in first.");
  const [isKnown, id, ticket] = path.match(/^\\/reports(?:\\/([^/]+)(\\/ticket)?)?$/) ?? [];
  if (!isKnown) throw new Refusal(404, "No such page.");
  if (request.method === "POST" && !id) return fileReport(request);
  if (request.method !== "GET") throw new Refusal(405, "That method is not allowed here.");
  if (!id) return json(200, reports);
  return ticket ? ticketOf(findReport(id)) : json(200, findReport(id));
}

createServer(async (request, response) => {
  const { status, type, body } = await route(request).catch(replyToError);
  response.writeHead(status, { "content-type": type }).end(body);
}).listen(process.env.PORT, "127.0.0.1");
`;

/** Larkspur's service for repair reports, by path, with one fault planted in each category given. It writes to `data/`. */
function repairsService(faults: readonly Category[]): Record<string, string> {
  const choose: Choose = (category, faulty, mended) => (faults.includes(category) ? faulty : mended);
  return {
    "repairs/package.json": '{ "name": "larkspur-repairs", "private": true, "type": "module" }\n',
    "repairs/server.js": SERVER,
    "repairs/store.js": STORE,
    "repairs/replies.js": replies(choose),
    "repairs/form.js": form(choose),
    "repairs/reports.js": reports(choose),
    "repairs/ticket.js": ticket(choose),
  };
}

export const FAULTY_REPAIRS: Record<string, string> = repairsService(CATEGORIES);
export const MENDED_REPAIRS: Record<string, string> = repairsService([]);
