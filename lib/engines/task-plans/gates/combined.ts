import { proseKey } from "@/lib/formats/markdown";
import { requirementKey } from "@/lib/formats/task-plan/references";
import type { Requirement, SpecDocument } from "@/lib/formats/task-plan/spec/model";
import { type Finding, inFile } from "./outcome";
import type { Survey } from "./survey";

/** A source goes by its letter, its name, or any part of its path: `B`, `billing`, `specs/billing.md`. */
function labelsOf(name: string, place: number): string[] {
  const parts = name.split("/").flatMap((part) => [part, part.replace(/\.\w+$/, "")]);
  return [name, ...parts, ...parts.flatMap((part) => part.split(/[-_.]/)), String.fromCharCode(97 + place)].map(
    (label) => label.toLowerCase(),
  );
}

/** The one source that a label fits. A name outranks a letter. */
function placeOf(label: string, labels: string[][]): number {
  const fitting = (end?: number): number[] =>
    labels.flatMap((own, place) => (own.slice(0, end).includes(label.toLowerCase()) ? place : []));
  const [byName, byAny] = [fitting(-1), fitting()];
  return (byName.length === 1 ? byName[0] : byAny.length === 1 ? byAny[0] : undefined) ?? -1;
}

function lostRequirements(spec: SpecDocument, { report, sources }: Survey): Finding[] {
  const named = spec.combination.sources;
  const labels = named.map(({ text }, place) => labelsOf(text, place));
  const mentions = [spec, report].flatMap((document) => document?.combination.carried ?? []);
  const traced = mentions.map(({ source, id }) => ({ place: placeOf(source, labels), key: requirementKey(id) }));
  const carried = new Set(traced.map(({ place, key }) => `${place} ${key}`));
  const statements = new Set(spec.requirements.map(({ statement }) => proseKey(statement)));
  const ids = new Set(spec.requirements.map(({ id }) => requirementKey(id)));
  const sourceIds = sources.flatMap((source) => source?.requirements.map(({ id }) => requirementKey(id)) ?? []);

  function isKept({ id, statement }: Requirement, place: number): boolean {
    const key = requirementKey(id);
    if (carried.has(`${place} ${key}`) || (statement && statements.has(proseKey(statement)))) return true;
    // An id that only one source has can stand for it, unless the combination renumbers.
    const isOwn = sourceIds.indexOf(key) === sourceIds.lastIndexOf(key);
    return isOwn && (carried.has(`-1 ${key}`) || (ids.has(key) && traced.every((each) => each.place === -1)));
  }

  return named.flatMap(({ text, line }, place) =>
    (sources[place]?.requirements ?? [])
      .filter((requirement) => !isKept(requirement, place))
      .map(({ id, statement }) => inFile(spec.path, line, `The combined spec loses ${id} of ${text} (${statement}).`)),
  );
}

export function checkCombined(spec: SpecDocument, survey: Survey): Finding[] {
  const lost = lostRequirements(spec, survey);
  const { shortfall, openConflicts } = spec.combination;
  const known = new Set(openConflicts.map(({ text }) => text));
  const open = (path: string, { line, text }: (typeof openConflicts)[number]): Finding =>
    inFile(path, line, `The combined spec leaves a conflict open: ${text}.`);
  const { report } = survey;
  return [
    ...lost,
    ...(shortfall && lost.length === 0
      ? [
          inFile(
            spec.path,
            shortfall.line,
            `The combined spec loses source requirements: coverage_pct is ${shortfall.text}.`,
          ),
        ]
      : []),
    ...openConflicts.map((conflict) => open(spec.path, conflict)),
    ...(report?.combination.openConflicts
      .filter(({ text }) => !known.has(text))
      .map((conflict) => open(report.path, conflict)) ?? []),
  ];
}
