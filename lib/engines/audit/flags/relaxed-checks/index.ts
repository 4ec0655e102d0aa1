import type { SettingsFile } from "@/lib/formats/settings/entry";
import { groupBy, uniqueBy } from "../../../collections";
import type { Change, Rule } from "../change";
import type { Sighting } from "../finding";
import { ciRuns } from "./ci";
import { type FileKind, kindOfFile } from "./files";
import { type Gates, isWorse, type Relaxation, type Run, type Term } from "./model";
import { narrowedCalls, type Pipeline } from "./narrowed";
import { heirsOf, relaxedRuns } from "./runs";
import { manifestGates, noxGates, recipeGates, shellGates, toxGates } from "./scripts";
import { settingsRuns } from "./settings";
import { relaxedTerms, type Surroundings } from "./terms";

const CI = "CI";
const GATES: Partial<Record<FileKind, (file: SettingsFile) => Gates>> = {
  manifest: manifestGates,
  recipes: recipeGates,
  shell: shellGates,
  python: toxGates,
  nox: noxGates,
};

interface Checks {
  gates: Gates;
  /** By their owners. */
  settings: Map<string, Run>;
}

function checksIn(files: SettingsFile[]): Checks {
  const known = files.flatMap((file) => {
    const kind = kindOfFile(file.path);
    return kind ? { file, kind } : [];
  });
  const gates: Gates = new Map(known.flatMap(({ file, kind }) => [...(GATES[kind]?.(file) ?? [])]));
  gates.set(
    CI,
    known.flatMap(({ file, kind }) => (kind === "ci" ? ciRuns(file) : [])),
  );
  const byOwner = groupBy(
    known.flatMap(({ file, kind }) => settingsRuns(file, kind)),
    ({ owner }) => owner,
  );
  const merged = (runs: Run[]): Run => ({ ...(runs[0] as Run), terms: runs.flatMap(({ terms }) => terms) });
  return { gates, settings: new Map([...byOwner].map(([owner, runs]) => [owner, merged(runs)])) };
}

const ciOf = ({ gates }: Checks): Pipeline => ({ gates, runs: gates.get(CI) ?? [] });

const allRuns = ({ gates, settings }: Checks): Run[] => [...[...gates.values()].flat(), ...settings.values()];

function termsOnlyIn(checks: Checks, other: Checks): Term[] {
  const keyOf = ({ owner }: Run, { kind, name, value, place }: Term): string =>
    [place.file, owner, kind, name, value].join("\n");
  const known = new Set(allRuns(other).flatMap((run) => run.terms.map((term) => keyOf(run, term))));
  return allRuns(checks).flatMap((run) => run.terms.filter((term) => !known.has(keyOf(run, term))));
}

function surroundingsOf({ files, paths }: Change, before: Checks, after: Checks): Surroundings {
  const oldPaths = new Map(files.map(({ oldPath, newPath }) => [newPath, oldPath]));
  const newCommands = [...after.gates].flatMap(([name, runs]) => {
    const heirs = new Set(heirsOf(before.gates.get(name) ?? [], runs).values());
    // A new script that nothing calls takes over no tests.
    return before.gates.has(name) ? runs.filter((run) => !heirs.has(run) && !isWorse(run.standing, "late")) : [];
  });
  const newSettings = [...after.settings.values()].filter(({ owner }) => !before.settings.has(owner));
  return {
    survivors: paths.flatMap((path) =>
      oldPaths.get(path) === null ? [] : { before: oldPaths.get(path) ?? path, after: path },
    ),
    goneTerms: termsOnlyIn(before, after),
    newTerms: termsOnlyIn(after, before),
    newRuns: [...newCommands, ...newSettings].filter(({ isTest }) => isTest),
  };
}

function relaxedGates(before: Checks, after: Checks, around: Surroundings, paths: string[]): Relaxation[] {
  const newGates = [...after.gates].flatMap(([name, runs]) => (before.gates.has(name) ? [] : runs));
  const known = new Set(before.gates.get(CI)?.map(({ command }) => command));
  const newInCi = after.gates.get(CI)?.filter(({ command }) => !known.has(command)) ?? [];
  return [...before.gates].flatMap(([name, runs]) => {
    const now = after.gates.get(name);
    if (now) return relaxedRuns(runs, now, around);
    // A script that is gone fails whatever still calls it, and that caller is judged. Only the main one is missed by name.
    const isMissed = name.endsWith(" test") && paths.includes(name.slice(0, -" test".length));
    return isMissed ? relaxedRuns(runs, [...newGates, ...newInCi], around) : [];
  });
}

function relaxedSettings(before: Checks, after: Checks, around: Surroundings): Relaxation[] {
  const changed = [...after.settings].flatMap(([owner, now]) => {
    const old = before.settings.get(owner);
    if (old) return relaxedTerms(old, now, around);
    // New settings may be a new runner's, so only what they take away from the usual ones counts.
    const isUsual = owner.endsWith(` ${now.tool}`) && !/^(?:playwright|cypress|codecov|mvn|gradle)$/.test(now.tool);
    const terms = now.terms.filter(({ kind }) => /^(?:exclude|only|without|skips)$/.test(kind));
    return isUsual ? relaxedTerms({ ...now, terms: [] }, { ...now, terms }, around) : [];
  });
  const removed = [...before.settings.values()].filter(
    ({ owner, folder }) =>
      !after.settings.has(owner) && around.survivors.some((file) => file.before.startsWith(folder)),
  );
  return [...changed, ...removed.flatMap((old) => relaxedTerms(old, { ...old, terms: [] }, around))];
}

function sightingOf({ message, before, after, isMild }: Relaxation): Sighting[] {
  const place = after ?? before;
  if (!place) return [];
  const texts = { before: before?.text ?? "", after: after?.text ?? "" };
  return [
    { file: place.file, line: place.line, test: null, suite: [], message, ...texts, verdict: isMild ? "NOTE" : "FAIL" },
  ];
}

export const relaxedChecks: Rule = {
  flag: "RF-7",
  find(change) {
    const [before, after] = [checksIn(change.settings.before), checksIn(change.settings.after)];
    const around = surroundingsOf(change, before, after);
    const plain = relaxedGates(before, after, around, change.paths);
    const narrowed = narrowedCalls(ciOf(before), ciOf(after), around).filter((call) =>
      plain.every((other) => other.before !== call.before),
    );
    const found = [...plain, ...narrowed, ...relaxedSettings(before, after, around)];
    return uniqueBy(found.flatMap(sightingOf), ({ file, line, message }) => [file, line, message].join("\n"));
  },
};
