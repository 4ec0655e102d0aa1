import { plainPath } from "@/lib/formats/task-plan/references";
import { canMatchSamePath, isGlob, patternsOf } from "../task-plans/glob";
import type { FileCheck, Standing } from "./model";

/** The path is a real file's, so a wildcard in it is only a character. An entry that is no glob may be a folder. */
function covers(written: string, path: string): boolean {
  const entry = plainPath(written.trim());
  if (`${path}/`.startsWith(entry.replace(/\/?$/, "/"))) return true;
  const literal = path.split("/").map((name) => [...name]);
  return isGlob(entry) && canMatchSamePath(patternsOf(entry.replace(/\/$/, "/**")), [literal]);
}

export const isDeclared = (declared: string[], path: string): boolean => declared.some((entry) => covers(entry, path));

export const mayTouch = ({ files, kept }: Standing, path: string): boolean =>
  kept.includes(path) || isDeclared(files, path);

export const checkFiles = (declared: string[], touched: string[]): FileCheck => ({
  touched,
  stray: touched.filter((path) => !isDeclared(declared, path)),
  unused: declared.filter((entry) => !touched.some((path) => covers(entry, path))),
});
