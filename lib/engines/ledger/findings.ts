import { uniqueBy } from "../collections";
import { fingerprint } from "../fingerprint";
import type { KnownTest } from "../health/history";
import type { CodeChange, Lapse } from "../identity/lapse";
import { governs } from "./configuration";
import { attributionOf, type Entry, OPEN, removalId, subjectOf, UNATTRIBUTED } from "./entry";
import type { Silence } from "./silences";

/** A commit that changed how tests are run. */
export interface ConfigurationChange extends CodeChange {
  files: string[];
}

/** Whether the code alone shows that the test no longer runs. */
export const isFinal = (lapse: Lapse): boolean => lapse.kind === "removed" || !lapse.isConditional;

function finding(test: KnownTest, fields: Pick<Entry, "kind" | "at" | "why" | "evidence"> & Partial<Entry>): Entry {
  const id = fingerprint("results", test.id, fields.evidence.commit ?? fields.at);
  return { id, source: "results", ...subjectOf(test), ...UNATTRIBUTED, ...OPEN, ...fields };
}

function lapseFinding(test: KnownTest, lapse: Lapse, noticedAt: Date): Entry {
  const { change } = lapse;
  const known = change
    ? { ...attributionOf(change), evidence: { commit: change.commit } }
    : { at: noticedAt, evidence: {} };
  if (lapse.kind === "removed") {
    const why = change ? `Removed from the code: ${change.subject}` : "Removed from the code, by an unknown commit.";
    const entry = finding({ ...test, place: lapse.place, variant: "" }, { ...known, kind: "retired", why });
    return change ? { ...entry, id: removalId(entry.file, entry.suite, entry.title, change.commit) } : entry;
  }
  const reason = lapse.reason ?? change?.subject;
  const why = `Marked ${lapse.marker}${reason ? `: ${reason}` : ", with no reason given."}`;
  return finding(isFinal(lapse) ? { ...test, variant: "" } : test, { ...known, kind: "skipped", why });
}

/** One for each test that the code has dropped or always skips, however many variants it has. */
export function lapseFindings(tests: KnownTest[], lapses: Map<number, Lapse>, now: Date): Entry[] {
  const findings = tests.flatMap((test) => {
    const lapse = lapses.get(test.id);
    return lapse && isFinal(lapse) ? lapseFinding(test, lapse, now) : [];
  });
  return uniqueBy(findings, ({ repository, file, suite, title }) => JSON.stringify([repository, file, suite, title]));
}

/** `lapse` is a marker that skips the test under some condition. Null if the silence may be only that of partial runs. */
export function silenceFinding(
  { test, isSkipped, isCertain, lastRun, firstRunWithout }: Silence,
  lapse: Lapse | undefined,
  changes: ConfigurationChange[],
): Entry | null {
  const at = new Date(firstRunWithout.startedAt);
  const evidence = { lastRun: lastRun.number, firstRunWithout: firstRunWithout.number };
  if (isSkipped && lapse) {
    // The marker may be much older than the day on which its condition came true.
    const isCause = Date.parse(lapse.change?.date ?? "") > lastRun.startedAt;
    const marked = lapseFinding(test, isCause ? lapse : { ...lapse, change: null }, at);
    return { ...marked, evidence: { ...marked.evidence, ...evidence } };
  }
  const { place } = test;
  const change = changes
    .map((one) => ({ ...one, files: one.files.filter((path) => place && governs(path, place.file)) }))
    .findLast(({ files }) => files.length > 0);
  if (!isSkipped && change) {
    const { commit, files, subject } = change;
    const why = `Still in the code, but not run since ${new Intl.ListFormat("en").format(files.slice(0, 3))} changed: ${subject}`;
    return finding(test, {
      ...attributionOf(change),
      at,
      kind: "excluded",
      why,
      evidence: { ...evidence, commit, files },
    });
  }
  if (!isCertain) return null;
  if (isSkipped)
    return finding(test, { kind: "skipped", at, evidence, why: "It used to run, and is now reported as skipped." });
  const why = place
    ? "Still in the code, but no longer reported. No change of configuration explains it."
    : "No longer reported, and Winnow cannot tell whether it is still in the code.";
  return finding(test, { kind: "vanished", at, evidence, why });
}
