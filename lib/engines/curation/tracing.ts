import { type Citation, type Quotation, readCovers } from "@/lib/formats/covers";
import type { Criterion } from "@/lib/formats/criteria";
import { isPartOf } from "@/lib/formats/criterion-id";
import { proseKey } from "@/lib/formats/markdown";
import { specPath } from "@/lib/formats/paths";
import type { Problem } from "@/lib/formats/problem";
import { memoize, unique, uniqueBy } from "../collections";
import { type SuiteTest, suiteTest } from "./finding";
import type { FeatureSnapshot, Snapshot } from "./snapshot";

export interface FeatureCriteria {
  defined: Criterion[];
  struck: Criterion[];
  /** Whether enough was read to say that a criterion is gone. */
  isKnown: boolean;
}

/** `unknown` is a test whose criteria could not be read; it is never an orphan. */
export type TraceState = "traced" | "untraced" | "orphan" | "unknown";

export interface Trace {
  test: SuiteTest;
  state: TraceState;
  /** The defined criteria that the test covers. */
  covered: { feature: string; criterion: string }[];
  goneCitations: Citation[];
  goneQuotations: Quotation[];
}

const sectionsOf = (feature: FeatureSnapshot) => feature.documents.flatMap(({ content }) => content.section ?? []);

export const criteriaOf = memoize((feature: FeatureSnapshot): FeatureCriteria => {
  const sections = sectionsOf(feature);
  const defined = uniqueBy(
    sections.flatMap((section) => section.defined),
    (criterion) => criterion.id,
  );
  const struck = sections.flatMap((section) => section.struck);
  return { defined, struck, isKnown: defined.length + struck.length > 0 && !feature.hasUnreadDocument };
});

export function criteriaProblem(feature: FeatureSnapshot): Problem | null {
  if (!feature.plan || feature.hasUnreadDocument || criteriaOf(feature).isKnown) return null;
  const consequence = "so none of its tests can be called an orphan.";
  const document = feature.documents.find(({ content }) => content.section);
  if (document?.content.section) {
    const message = `No criterion such as "AC-1" is defined under Acceptance criteria for ${feature.id}, ${consequence}`;
    return { file: document.path, line: document.content.section.line, message };
  }
  const message = `${feature.id} has no "## Acceptance criteria" section, ${consequence}`;
  return { file: feature.documents[0]?.path ?? specPath(feature.id), line: 1, message };
}

/** A criterion that was split into parts still stands, and so does a part of one that was never split. */
function criteriaMatching(cited: string, { defined, struck }: FeatureCriteria): Criterion[] {
  const matches = defined.filter(({ id }) => id === cited || isPartOf(id, cited));
  if (matches.length > 0) return matches;
  const isSplit = (parent: string): boolean => [...defined, ...struck].some(({ id }) => isPartOf(id, parent));
  return defined.filter(({ id }) => isPartOf(cited, id) && !isSplit(id));
}

const sectionKeyOf = memoize((feature: FeatureSnapshot): string =>
  proseKey(
    sectionsOf(feature)
      .map((section) => section.text)
      .join("\n"),
  ),
);

export function traceTest(test: SuiteTest, featureOf: (id: string) => FeatureSnapshot | undefined): Trace {
  const { citations, quotations } = readCovers(test.entry.covers, test.feature);
  const trace: Trace = { test, state: "untraced", covered: [], goneCitations: [], goneQuotations: [] };
  let isStanding = false;
  let isUnknown = false;

  for (const claim of [...citations, ...quotations]) {
    const feature = featureOf(claim.feature);
    if (!feature || !criteriaOf(feature).isKnown) {
      isUnknown = true;
      continue;
    }
    let matches: Criterion[];
    if ("criterion" in claim) {
      matches = criteriaMatching(claim.criterion, criteriaOf(feature));
      if (matches.length === 0 && !claim.isAside) trace.goneCitations.push(claim);
    } else {
      const fragments = claim.text.split(/\[?(?:\.{3}|…)\]?/).map(proseKey);
      const isQuotedFrom = (key: string): boolean => fragments.every((fragment) => key.includes(fragment));
      matches = criteriaOf(feature).defined.filter(({ text }) => isQuotedFrom(proseKey(text)));
      if (isQuotedFrom(sectionKeyOf(feature))) isStanding = true;
      else trace.goneQuotations.push(claim);
    }
    for (const { id } of matches) trace.covered.push({ feature: feature.id, criterion: id });
  }

  if (isStanding || trace.covered.length > 0) trace.state = "traced";
  else if (isUnknown) trace.state = "unknown";
  else if (trace.goneCitations.length + trace.goneQuotations.length > 0) trace.state = "orphan";
  return trace;
}

export interface FeatureTraces {
  traces: Trace[];
  /** The other features that these tests cite. */
  cited: Map<string, FeatureSnapshot | undefined>;
}

const lastTraces = new WeakMap<FeatureSnapshot, FeatureTraces>();

/** Returns the same object for as long as the feature and those it cites are unchanged, so later steps can memoize on it. */
export function traceFeature(snapshot: Pick<Snapshot, "features">, feature: FeatureSnapshot): FeatureTraces {
  const last = lastTraces.get(feature);
  if (last && (last.cited.size === 0 || [...last.cited].every(([id, seen]) => snapshot.features.get(id) === seen))) {
    return last;
  }
  const cited: FeatureTraces["cited"] = new Map();
  const featureOf = (id: string): FeatureSnapshot | undefined => {
    if (id === feature.id) return feature;
    cited.set(id, snapshot.features.get(id));
    return cited.get(id);
  };
  const traces = (feature.plan?.content.tests ?? []).map((entry) => traceTest(suiteTest(feature.id, entry), featureOf));
  const result = { traces, cited };
  lastTraces.set(feature, result);
  return result;
}

export const brokenTraces = memoize(({ traces }: FeatureTraces): Trace[] =>
  traces.filter((trace) => trace.goneCitations.length + trace.goneQuotations.length > 0),
);

/** How a test's criteria are shown: bare within its own feature. */
export function coveredLabels({ test, covered }: Trace): string[] {
  const labels = covered.map(({ feature, criterion }) =>
    feature === test.feature ? criterion : `${feature} ${criterion}`,
  );
  return unique(labels);
}
