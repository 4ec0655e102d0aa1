export interface Place {
  file: string;
  line: number;
  text: string;
}

export type TermKind =
  /** Globs or folders of test files. A runner looks in its roots, for what it includes and does not exclude. */
  | "root"
  | "include"
  | "exclude"
  /** Filters on tests' names or tags. */
  | "only"
  | "without"
  /** Files that coverage does not count. */
  | "uncounted"
  /** The least and the most that passes. */
  | "floor"
  | "ceiling"
  /** Switches that skip tests, let failures pass, and make a check binding. */
  | "skips"
  | "forgives"
  | "enforces";

/** One thing that a command's option or a setting says. */
export interface Term {
  kind: TermKind;
  /** The same for every spelling of one setting. */
  name: string;
  value: string;
  isRegex?: boolean;
  /** For a setting that holds in only one of a runner's projects. */
  project?: string;
  place: Place;
}

/** From the best to the worst. A late run comes only after a merge, or for a release. */
const STANDINGS = ["binding", "late", "forgiven", "off"] as const;
export type Standing = (typeof STANDINGS)[number];

export const UNKNOWN_TOOL = "?";

/** A command that checks something, or a tool's settings. */
export interface Run {
  /** The job, script or target that holds it. */
  owner: string;
  /** A runner's name, or that of the script which it calls. */
  tool: string;
  /** Empty for settings. */
  command: string;
  /** False for lint and types. */
  isTest: boolean;
  folder: string;
  standing: Standing;
  terms: Term[];
  /** Those that a runner's settings spell out. Each selects its own files. */
  projects?: string[];
  place: Place;
}

/** Runs that are judged together, since a test may move from one to another: all of CI, or what one script starts. */
export type Gates = Map<string, Run[]>;

export interface Relaxation {
  message: string;
  before: Place | null;
  after: Place | null;
  /** Worth a note only, since every test still runs and must pass. */
  isMild?: boolean;
}

export const worseOf = (...standings: Standing[]): Standing =>
  STANDINGS.findLast((standing) => standings.includes(standing)) ?? "binding";

export const isWorse = (now: Standing, old: Standing): boolean => worseOf(now, old) !== old;

export const placeIn = ({ path, text }: { path: string; text: string }, line: number): Place => ({
  file: path,
  line,
  text: text.split("\n", line).at(-1)?.trim() ?? "",
});
