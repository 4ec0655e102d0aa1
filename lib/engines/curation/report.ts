import type { ReportEntry } from "@/lib/formats/curation-report";
import type { CurationScope } from "@/lib/formats/events";
import { refOf, testKey } from "@/lib/formats/ids";
import { unique, uniqueBy } from "../collections";
import { OVERLAP } from "../review/proposal";
import { keptBy } from "./amendment";
import type { CurationItem, Evaluation } from "./evaluate";
import type { CandidateKind } from "./finding";
import type { Ground } from "./ground";
import { guardedTests } from "./refusals/rule";

export interface PassOutcome {
  scope: CurationScope;
  accepted: ReportEntry[];
  refused: ReportEntry[];
  regressionEventsConsulted: number;
}

/** Events have no scope for a relink, so a pass with one is mixed. */
export function scopeOf(kinds: CandidateKind[]): CurationScope {
  const [only, ...others] = unique(kinds);
  return only && only !== "relink" && others.length === 0 ? only : "mixed";
}

/** What a pass does and what it refused, a test at a time. An item that the reviewer rejected is in neither list. */
export function outcomeOfPass(
  items: (CurationItem & { note?: string })[],
  { outcomes }: Evaluation,
  ground: Ground,
): PassOutcome {
  const accepted: ReportEntry[] = [];
  const refused: ReportEntry[] = [];
  const consulted = new Set<string>();
  for (const { finding, decision, note } of items.filter((item) => item.decision !== "rejected")) {
    for (const { step, refusal } of outcomes.get(finding.fingerprint) ?? []) {
      for (const { feature } of guardedTests(step)) consulted.add(feature);
      const entry = { kind: step.kind, subject: refOf(step.subject), keep: keptBy(step) };
      if (refusal && refusal.code !== OVERLAP) refused.push({ ...entry, reason: refusal.reason });
      if (!refusal && decision === "accepted") accepted.push({ ...entry, reason: finding.reason, note });
    }
  }
  return {
    scope: scopeOf(accepted.map(({ kind }) => kind)),
    accepted,
    refused: uniqueBy(refused, ({ subject }) => testKey(subject)),
    regressionEventsConsulted: [...consulted].reduce((sum, id) => sum + ground.protectionOf(id).regressionEvents, 0),
  };
}
