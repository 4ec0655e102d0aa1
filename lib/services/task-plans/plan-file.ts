import { z } from "zod";
import { type CommitRef, listTree, readFiles } from "@/lib/adapters/git/commit-source";
import { messageOf, type Parsed } from "@/lib/formats/problem";
import { MOST_CHARACTERS } from "@/lib/formats/task-plan/field";
import type { TaskPlan } from "@/lib/formats/task-plan/model";
import { readTaskPlan } from "@/lib/formats/task-plan/read";
import { readSpec } from "@/lib/formats/task-plan/spec/read";
import { decodeText, encodeText, lineAt, plural } from "@/lib/formats/text";
import { ServiceError } from "../errors";
import { lineField } from "../fields";
import type { PlanBasis, PlanDocument } from "./basis";
import type { UploadedFile } from "./view";

const MOST_PROBLEMS = 5;
const NOT_TEXT = /[\0\p{Surrogate}]/u;

export const fileTextField = z.string().transform((text) => text.replace(/^\uFEFF/, ""));
export const uploadField = z.object({ name: lineField("A file's name", 200), text: fileTextField });

const notText = (name: string, text: string, at: number): ServiceError =>
  new ServiceError("invalid", `${name}, line ${lineAt(text, at)}: This is not Unicode text.`);

/** Bytes of another encoding would be committed as other characters. */
export function readUpload(name: string, bytes: Uint8Array): UploadedFile {
  const decoded = decodeText(bytes);
  if (!encodeText(decoded).equals(bytes)) throw notText(name, decoded.text, decoded.text.indexOf("\uFFFD"));
  return { name, text: decoded.text };
}

function requireText(name: string, text: string): void {
  if (text.length > MOST_CHARACTERS)
    throw new ServiceError("invalid", `${name} has more than ${plural(MOST_CHARACTERS, "character")}.`);
  const at = text.search(NOT_TEXT);
  if (at !== -1) throw notText(name, text, at);
}

/** Throws the line and the cause of what is malformed. */
function requireReadable<T>(name: string, text: string, reader: (text: string) => Parsed<T>): T {
  requireText(name, text);
  const read = reader(text);
  if (read.ok) return read.value;
  const shown = read.problems.slice(0, MOST_PROBLEMS).map(({ line, message }) => `${name}, line ${line}: ${message}`);
  const unshown = read.problems.length - shown.length;
  if (unshown > 0) shown.push(`And ${plural(unshown, "more problem")}.`);
  throw new ServiceError("invalid", shown.join("\n"));
}

export const requirePlan = (name: string, text: string): TaskPlan => requireReadable(name, text, readTaskPlan);

export function requireSpec({ name: path, text }: UploadedFile): PlanDocument["spec"] {
  requireReadable(path, text, () => readSpec(path, text));
  return { path, text };
}

/** An edit that the plan's layout cannot take is a refusal. */
export function requireEdited(edit: () => string): string {
  try {
    return edit();
  } catch (error) {
    throw new ServiceError("invalid", messageOf(error));
  }
}

/** The repository's copy of a plan, if it has one. */
export async function readPlanFile(ref: CommitRef, path: string): Promise<Pick<PlanBasis, "file" | "obstacle">> {
  const refuse = (cause: string) => ({ file: null, obstacle: `${path} cannot hold a plan: ${cause}` });
  const [entry] = await listTree(ref, [path]);
  if (!entry) return { file: null, obstacle: null };
  if (entry.obstacle) return refuse(entry.obstacle);
  if (entry.path !== path) return refuse(`${entry.path} is in the way`);
  const bytes = (await readFiles(ref, [path])).get(path) as Buffer;
  const file = decodeText(bytes);
  const isText = encodeText(file).equals(bytes) && !NOT_TEXT.test(file.text);
  return isText ? { file, obstacle: null } : refuse("it is not Unicode text");
}
