import type { VerificationRequest } from "@/lib/formats/verification/model";
import { groupBy } from "../collections";
import { isInTestTree } from "../harness/reviews/file-class";
import type { Depth } from "./code-shape";
import type { Impact } from "./model";
import { type Rewrite, signOfNewBehaviour } from "./new-behaviour";

/** What PLAN needs of a commit. */
export interface ImpactFacts {
  /** A file that is new, gone or unreadable has the depth `code`. */
  changes: { file: string; depth: Depth }[];
  /** The source files that could be parsed. */
  rewrites: Rewrite[];
  /** The repository's files that each source file imports. */
  imports: Map<string, string[]>;
}

const MOST_AFFECTED = 200;
const DOCUMENT =
  /\.(?:md|markdown|rst|adoc)$|(?:^|\/)(?:README|LICEN[CS]E|NOTICE|AUTHORS|CHANGELOG|CHANGES|CONTRIBUTING|CODEOWNERS)(?:\.txt)?$|^docs?\/.*\.(?:txt|png|jpe?g|gif|svg|pdf)$/i;
/** Markdown in these is what a program serves or sends. */
const SERVED = /(?:^|\/)(?:templates?|prompts?|content|public|static|pages|views)\//;
const CLAIM =
  /\binert\b|\b(?:pure|internal|only|just)(?: an?)? refactor|\brefactor\w* only\b|^refactor\w*[:(]|\b(?:no|without)(?: \w+){0,2} (?:behaviou?r(?:al)?|functional) changes?\b|\b(?:no|without)(?: \w+)? chang\w+ (?:(?:in|of|to|its|any) )?behaviou?r|\bbehaviou?r (?:is |stays |remains )?(?:unchanged|the same|preserved)|\bbehaviou?r.preserving/im;
const DENIAL = /\b(?:not|isn['’]t|non)[ -](?:(?:an?|just|only|pure) )*(?:inert|refactor)/i;

export const isDocument = (file: string): boolean => DOCUMENT.test(file) && !SERVED.test(file);

/** Each file that the starts lead to, nearest first, with the one that led to it. */
function spread(starts: string[], next: (file: string) => string[]): Map<string, string | null> {
  const reached = new Map<string, string | null>(starts.map((file) => [file, null]));
  for (const file of reached.keys()) for (const other of next(file)) if (!reached.has(other)) reached.set(other, file);
  return reached;
}

type Inertness = Pick<Impact, "isInert" | "reason" | "restsOnTests">;

/** A request's word alone is never enough, since the one who wrote the change often wrote the request. */
function inertnessOf(
  request: VerificationRequest,
  { changes, rewrites }: ImpactFacts,
  isTested: (file: string) => boolean,
): Inertness {
  const live = (reason: string): Inertness => ({ isInert: false, reason });
  if (changes.length === 0) return live("No changed file is known, so nothing shows that the change is inert.");
  const edited = changes.filter(({ file, depth }) => depth !== "layout" && !isDocument(file));
  const shipped = edited.filter(({ file }) => !isInTestTree(file));
  if (!shipped[0]) return { isInert: true, reason: "Only documents, tests, comments or formatting changed." };

  const prose = `${request.summary}\n${request.requirements}`;
  if (!CLAIM.test(prose) || DENIAL.test(prose))
    return live(`${shipped[0].file} changes what runs, and the request does not call this an inert refactor.`);
  const doubt = (reason: string): Inertness => live(`The request calls this an inert refactor, but ${reason}.`);
  const rewritten = edited.filter(({ depth }) => depth === "code").map(({ file }) => file);
  const test = rewritten.find(isInTestTree);
  if (test) return doubt(`${test} changed with it, so the tests cannot show that`);
  const untested = rewritten.find((file) => !isTested(file));
  if (untested) return doubt(`no test imports ${untested}`);
  const sign = signOfNewBehaviour(rewrites.filter(({ file }) => !isInTestTree(file)));
  if (sign) return doubt(sign);
  const ground = rewritten.length > 0 ? "unchanged tests import all the code that it rewrites" : "only names changed";
  return { isInert: true, restsOnTests: true, reason: `The request calls this an inert refactor, and ${ground}.` };
}

export function impactOf(request: VerificationRequest, facts: ImpactFacts): Impact {
  const { changes, imports } = facts;
  const edges = [...imports].flatMap(([from, used]) => used.map((to) => ({ from, to })));
  const importers = groupBy(edges, ({ to }) => to);
  const tested = spread([...imports.keys()].filter(isInTestTree), (file) => imports.get(file) ?? []);
  const reached = spread(
    changes.filter(({ depth }) => depth !== "layout").map(({ file }) => file),
    (file) => importers.get(file)?.map(({ from }) => from) ?? [],
  );
  const affected = [
    ...changes.map(({ file, depth }) => ({
      file,
      why: depth === "layout" ? "changed in comments or formatting" : "changed",
    })),
    ...[...reached].flatMap(([file, through]) => (through ? { file, why: `imports ${through}` } : [])),
  ];
  const uncovered = [...reached.keys()].filter((file) => imports.has(file) && !tested.has(file));
  return {
    affected: affected.slice(0, MOST_AFFECTED),
    uncovered: uncovered.slice(0, MOST_AFFECTED),
    ...inertnessOf(request, facts, (file) => tested.has(file)),
  };
}
