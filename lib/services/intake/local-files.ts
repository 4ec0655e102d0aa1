import { access, constants, stat } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { glob } from "tinyglobby";
import { tryGit } from "@/lib/adapters/git/run";
import { unique } from "@/lib/engines/collections";
import { ServiceError } from "../errors";

/** Runners leave logs and summaries beside their reports. */
const REPORTS = "**/*.{xml,json,jsonl,ndjson,info,lcov}{,.gz}";
const BESIDE_REPORTS = ["**/node_modules/**", "**/failsafe-summary.xml", "**/testng-{results,failed}.xml"];

async function filesOf(place: string): Promise<string[]> {
  const found = await stat(place).catch(() => null);
  if (!found)
    return glob(place, { expandDirectories: false, ignore: place.includes("node_modules") ? [] : BESIDE_REPORTS });
  if (!found.isDirectory()) return [place];
  const names = await glob(REPORTS, { cwd: place, ignore: BESIDE_REPORTS, caseSensitiveMatch: false });
  return names.map((name) => join(place, name));
}

/** Each file once, by its path from the working folder. A place is a file, a folder or a glob. */
export async function findReports(places: string[]): Promise<{ paths: string[]; unmatched: string[] }> {
  const lists = await Promise.all(places.map(filesOf));
  const paths = unique(lists.flatMap((list) => list.sort().map((path) => relative(".", resolve(path)))));
  const unmatched = places.filter((_, index) => lists[index]?.length === 0);
  if (paths.length === 0) throw new ServiceError("invalid", `No report matches ${unmatched.join(", ")}.`);
  await Promise.all(paths.map((path) => access(path, constants.R_OK)));
  return { paths, unmatched };
}

/** What git knows of the working folder, if anything. */
export async function describeCheckout(): Promise<{ commit?: string; branch?: string; root?: string }> {
  const ask = async (...args: string[]): Promise<string | undefined> => {
    const result = await tryGit(args, { cwd: process.cwd() }).catch(() => null);
    return result?.exitCode === 0 ? result.stdout.toString().trim() : undefined;
  };
  const [commit, branch, root] = await Promise.all([
    ask("rev-parse", "--verify", "--quiet", "HEAD"),
    ask("symbolic-ref", "--quiet", "HEAD"),
    ask("rev-parse", "--show-toplevel"),
  ]);
  return { commit, branch, root };
}
