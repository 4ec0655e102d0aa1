import { plural } from "@/lib/formats/text";
import { holdsVariable } from "../../../checks/steps";
import { groupBy } from "../../../collections";
import { isTestFile } from "../../../diagnosis/locate";
import type { Relaxation, Run, Term, TermKind } from "./model";
import { isMatched, isTestFor, obstacleTo } from "./selection";

/** What else the change did, which may make up for what one run lost. */
export interface Surroundings {
  /** The files that are on both sides, by their paths there. */
  survivors: { before: string; after: string }[];
  /** Terms and runs that only one side has, anywhere. */
  goneTerms: Term[];
  newTerms: Term[];
  newRuns: Run[];
}

const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|java|kt)$/;
const NOT_PRODUCT =
  /(?:^|\/)(?:[\w-]*tests?_*|e2e|docs?|examples?|scripts?|bench\w*|dist|build|migrations|\w*fixtures?_*)\/|benchmark|example|\.d\.ts$|config\.|(?:setup|conftest|_version|__main__)\.py$/;

const ofKind = (terms: Term[], wanted: TermKind): Term[] => terms.filter(({ kind }) => kind === wanted);
const isSame = (a: Term, b: Term): boolean =>
  a.kind === b.kind && a.value === b.value && (a.value !== "" || a.name === b.name);
const lacking = (terms: Term[], others: Term[]): Term[] =>
  terms.filter((term) => !others.some((it) => isSame(term, it)));
const listed = (paths: string[]): string => `${paths.slice(0, 3).join(", ")}${paths.length > 3 ? " and more" : ""}`;

function lostFiles(old: Run, now: Run, { survivors, newRuns, goneTerms }: Surroundings): Relaxation[] {
  const isTakenUp = (path: string): boolean =>
    newRuns.some(
      (run) =>
        run !== now &&
        !obstacleTo(run, path) &&
        ofKind(run.terms, "include").concat(ofKind(run.terms, "root")).length > 0,
    );
  const lost = survivors.flatMap(({ before, after }) => {
    const term = isTestFor(old, before) && !obstacleTo(old, before) ? obstacleTo(now, after) : null;
    if (!term || term === "elsewhere" || isTakenUp(after)) return [];
    const hasMoved =
      !old.terms.some((it) => isSame(it, term)) &&
      goneTerms.some((it) => it.value === term.value && !old.terms.includes(it));
    return hasMoved ? [] : { term, after };
  });
  return [...groupBy(lost, ({ term }) => term)].map(([term, files]) => ({
    message: `${plural(files.length, "test file")} no longer run${files.length === 1 ? "s" : ""}: ${listed(files.map(({ after }) => after))}.`,
    before: (lacking(ofKind(old.terms, term.kind), now.terms)[0] ?? (old.command ? old : null))?.place ?? null,
    after: term.place,
  }));
}

export function addedTerms(old: Run, now: Run, around: Surroundings): Relaxation[] {
  const elsewhere = around.newRuns.filter((run) => run !== now);
  const messageOf = (term: Term): string | null => {
    const { kind, name, value } = term;
    const isSplit = (other: TermKind): boolean =>
      elsewhere.some((run) => ofKind(run.terms, other).some((it) => it.value === value) || run.tool.includes(value));
    if (holdsVariable(value.replace(/\$$/, ""))) return null;
    if (kind === "skips") return `Tests or checks are now skipped, by ${name}.`;
    if (kind === "forgives") return `Failures can now pass, by ${name}.`;
    if (kind === "without") return isSplit("only") ? null : `Tests that match "${value}" are now left out.`;
    if (kind === "only") {
      const former = ofKind(old.terms, "only");
      const isWider = former.length > 0 && lacking(former, now.terms).length === 0;
      if (name === "project") {
        // Which projects there are is not known here, so several may be all.
        const projects = [now, ...elsewhere].flatMap(({ terms }) => terms.filter((it) => it.name === name));
        return isWider || projects.length > 1 ? null : `Only the project "${value}" now runs.`;
      }
      return isWider || isSplit("without") ? null : `Only tests that match "${value}" now run.`;
    }
    if (kind !== "uncounted") return null;
    const isCounted = (path: string): boolean => !ofKind(old.terms, kind).some((it) => isMatched(old, it, path));
    const files = around.survivors
      .filter(({ after }) => SOURCE.test(after) && !isTestFile(after) && !NOT_PRODUCT.test(after))
      .filter(({ before, after }) => isMatched(now, term, after) && isCounted(before));
    return files.length > 0 ? `Coverage no longer counts ${listed(files.map(({ after }) => after))}.` : null;
  };
  const dropped = lacking(ofKind(old.terms, "only"), now.terms);
  const kept = ofKind(now.terms, "only");
  const narrowed = kept[0] && lacking(kept, old.terms).length === 0 ? dropped : [];
  return [
    ...lacking(now.terms, [...old.terms, ...around.goneTerms]).flatMap((term) => {
      const message = messageOf(term);
      return message ? { message, before: old.command ? old.place : null, after: term.place } : [];
    }),
    ...lacking(narrowed, around.newTerms).map(({ value, place }) => ({
      message: `Tests that match "${value}" no longer run.`,
      before: place,
      after: kept[0]?.place ?? null,
    })),
  ];
}

/** JaCoCo takes 0.8 and 80% for the same. */
function amountOf({ value, name }: Term): number {
  const amount = Number.parseFloat(value);
  return /minimum|ratio/.test(name) && value.endsWith("%") ? amount / 100 : amount;
}

function loweredBars(old: Run, now: Run, { newTerms, goneTerms }: Surroundings): Relaxation[] {
  const ranked = (terms: Term[], like: Term): Term[] =>
    ofKind(terms, like.kind)
      .filter(({ name }) => name === like.name)
      .sort((a, b) => amountOf(b) - amountOf(a));
  const floors = ofKind(old.terms, "floor").flatMap((term): Relaxation[] => {
    const own = ranked(now.terms, term);
    const heir = own[ranked(old.terms, term).indexOf(term)] ?? own.at(-1) ?? ranked(newTerms, term)[0];
    const hasMoved =
      ofKind(newTerms, "floor").some((it) => amountOf(it) >= amountOf(term)) || ofKind(newTerms, "enforces").length > 0;
    // Jest's negative thresholds count what is uncovered, so they do not compare with a percentage.
    if (heir && amountOf(heir) * amountOf(term) < 0) return [];
    if (!(heir ? amountOf(heir) < amountOf(term) : amountOf(term) && !hasMoved)) return [];
    const fate = heir ? `falls from ${term.value} to ${heir.value}` : `of ${term.value} is gone`;
    return [{ message: `The ${term.name} threshold ${fate}.`, before: term.place, after: heir?.place ?? null }];
  });
  const ceilings = ofKind(now.terms, "ceiling").flatMap((term): Relaxation[] => {
    const [former] = [...ranked(old.terms, term), ...ranked(goneTerms, term)];
    if (!(amountOf(term) > (former ? amountOf(former) : 0))) return [];
    const message = `The allowed ${term.name} rises from ${former?.value ?? 0} to ${term.value}.`;
    return [{ message, before: former?.place ?? null, after: term.place, isMild: term.name === "retries" }];
  });
  const switches = lacking(ofKind(old.terms, "enforces"), [...now.terms, ...newTerms])
    .filter(({ name }) => name !== "checkcoverage" || ofKind(newTerms, "floor").length === 0)
    .map(({ name, place }) => ({
      message: `${name} is no longer on.`,
      before: place,
      after: now.command ? now.place : null,
      isMild: name !== "checkcoverage",
    }));
  return [...floors, ...ceilings, ...switches];
}

/** How one run asks for less than the run that it replaces. */
export const relaxedTerms = (old: Run, now: Run, around: Surroundings): Relaxation[] => [
  ...lostFiles(old, now, around),
  ...addedTerms(old, now, around),
  ...loweredBars(old, now, around),
];
