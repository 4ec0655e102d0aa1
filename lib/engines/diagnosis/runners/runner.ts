import type { TestName } from "@/lib/formats/reports/report";
import { escapePattern } from "@/lib/formats/text";
import type { CodePlace } from "../../health/history";

/** The test as its reports name it. Its file is relative to the folder where the runner starts. */
export interface Subject extends TestName {
  place: Pick<CodePlace, "suite" | "title"> | null;
  source: string;
}

export type Source = Pick<Subject, "file" | "source">;

export interface Job {
  subject: Subject;
  /** An empty folder, for the report. */
  out: string;
}

export interface Invocation {
  args: string[];
  env?: Record<string, string>;
  /** To be written into the job's folder first, by name. */
  files?: Record<string, string>;
}

/** What Winnow knows of one test runner. Unless it says otherwise, its reports are the XML and JSON files in `out`. */
export interface Runner {
  name: string;
  /** What runs with the test: "file", "package" or "class". */
  groupName: string;
  /** The test files that it could run. */
  files: RegExp;
  /** What gives it away in a test file, in a command or a list of dependencies, and among a folder's files. */
  inSource?: RegExp;
  named: RegExp;
  configuration?: RegExp;
  /** How it is started. A copy in the project, at one of the `installed` paths, takes the program's place. */
  command: string[];
  installed?: string[];
  reportsOnOutput?: true;
  /** For one that cannot be told where to write: the folder, under the project's. */
  reportsIn?: string;
  /** Whether its own program is among the commands that validate a harness plan unasked. */
  isListed?: true;
  /** For a run of whole files: what makes it report, and what picks the files. With none, it runs them all. */
  reporting(out: string): Invocation;
  selecting(files: Source[]): string[];
  alone(job: Job): Invocation;
  group(job: Job): Invocation;
  /** `listing` is what the runner printed for the arguments of `list`. */
  shuffled(job: Job, seed: number, listing: string): Invocation;
  list?(subject: Subject): string[];
  /** Its own parallel mode, for one of which several copies would get in each other's way. */
  parallel?(job: Job): Invocation;
  /** What a reader of its results should know. */
  caveat?: string;
}

export const SCRIPTS = /\.[cm]?[jt]sx?$/;

export const byPath = (files: Source[]): string[] => files.map(({ file }) => `./${file}`);

export const importOf = (name: string): RegExp => new RegExp(`(?:from|require\\()\\s*["']${name}["']`);

/** For runners that match a pattern against a test's titles joined, whatever they join them with. */
export const titlesPattern = ({ suite, title }: Subject): string =>
  `(?:^|\\s)${[...suite, title].map((part) => escapePattern(part).replace(/\s+/g, "\\s+")).join("\\s(?:.*\\s)?")}`;
