import type { Citation } from "@/lib/formats/covers";
import { shorten } from "@/lib/formats/text";
import { uniqueBy } from "../collections";
import { type CriterionMove, createFinding, type Finding, type MissingCriterion } from "./finding";
import { findMovedText } from "./relinks";
import { criterionKey, type Snapshot } from "./snapshot";
import { brokenTraces, criteriaOf, type Trace, traceFeature } from "./tracing";

function allBrokenTraces(snapshot: Pick<Snapshot, "features">): Trace[] {
  return [...snapshot.features.values()].flatMap((feature) => brokenTraces(traceFeature(snapshot, feature)));
}

const distinct = (citations: Citation[]): Citation[] =>
  uniqueBy(citations, ({ feature, criterion }) => criterionKey(feature, criterion));

/** The cited criteria that are gone, whose history is worth looking up. */
export function goneCriteria(snapshot: Pick<Snapshot, "features">): { feature: string; criterion: string }[] {
  return distinct(allBrokenTraces(snapshot).flatMap((trace) => trace.goneCitations));
}

function investigate(
  snapshot: Snapshot,
  { feature, criterion, paraphrase, span }: Citation,
): MissingCriterion | CriterionMove {
  const owner = snapshot.features.get(feature);
  const { defined = [], struck = [] } = owner ? criteriaOf(owner) : {};
  const removal = snapshot.removals.get(criterionKey(feature, criterion)) ?? null;
  const text = struck.find(({ id }) => id === criterion)?.text ?? removal?.text ?? null;
  const moved = span && findMovedText(text ? [text, paraphrase] : [paraphrase], defined);
  const missing = { feature, criterion, text, removal };
  return moved ? { ...missing, to: { id: moved.id, text: moved.text } } : missing;
}

function describeMissing({ feature, criterion, text }: MissingCriterion): string {
  return criterion
    ? `${criterion} is no longer defined in ${feature}`
    : `"${shorten(text ?? "", 120)}" is no longer among the criteria of ${feature}`;
}

/** A test whose criterion only changed its id is offered a relink, and is never an orphan. */
function findingOf(snapshot: Snapshot, { test, state, goneCitations, goneQuotations }: Trace): Finding | null {
  const gone = distinct(goneCitations).map((citation) => investigate(snapshot, citation));
  const moves = gone.filter((criterion) => "to" in criterion);
  if (moves.length > 0) {
    const reason = moves.map((move) => `${describeMissing(move)}, but its text stands under ${move.to.id}`).join("; ");
    const basis = moves.map(({ criterion, to }) => [criterion, to.id, to.text]);
    return createFinding({ kind: "relink", moves }, [test], reason, basis);
  }
  if (state !== "orphan") return null;
  const missing = [...gone, ...goneQuotations.map((quotation) => ({ ...quotation, criterion: null, removal: null }))];
  return createFinding({ kind: "retire_orphan", missing }, [test], missing.map(describeMissing).join("; "));
}

/** A trace is replaced whenever a file behind it changes, so only the history can outdate its finding. */
const lastFindings = new WeakMap<Trace, { removals: unknown[]; finding: Finding | null }>();

export function findOrphansAndRelinks(snapshot: Snapshot): Finding[] {
  return allBrokenTraces(snapshot).flatMap((trace) => {
    const removals = trace.goneCitations.map(({ feature, criterion }) =>
      snapshot.removals.get(criterionKey(feature, criterion)),
    );
    const last = lastFindings.get(trace);
    const finding = last?.removals.every((removal, index) => removal === removals[index])
      ? last.finding
      : findingOf(snapshot, trace);
    lastFindings.set(trace, { removals, finding });
    return finding ?? [];
  });
}
