import { endsBatch, forecastOf, mayBeReviewed } from "./forecast";
import type { DispatchEvent, Progress, Question, Rules, Setback, Standing, Unit } from "./model";

const ask = (progress: Progress, question: Question): Progress => ({
  ...progress,
  question,
  asked: progress.asked + 1,
});

export const activeUnit = ({ units }: Progress): Standing | undefined =>
  units.find(({ status }) => status === "active");

/** Changes the active unit. */
export const amend = (progress: Progress, changes: Partial<Standing>): Progress => ({
  ...progress,
  units: progress.units.map((unit) => (unit.status === "active" ? { ...unit, ...changes } : unit)),
});

/** Each unit that cannot start, with the skipped one that it depends on, however indirectly. */
export function heldUnits({ units, waves }: Progress): Map<string, string> {
  const byId = new Map(units.map((unit) => [unit.id, unit]));
  const held = new Map<string, string>();
  for (const id of waves.flat())
    for (const other of byId.get(id)?.dependsOn ?? []) {
      const cause = byId.get(other)?.status === "skipped" ? other : held.get(other);
      if (cause !== undefined) held.set(id, cause);
    }
  return held;
}

/** Takes up the next unit, unless a batch ends first. There is no pause when nothing is left to start. */
export function moveOn(progress: Progress): Progress {
  const { units, waves, rules } = progress;
  const held = heldUnits(progress);
  const open = new Set(units.flatMap(({ id, status }) => (status === "waiting" && !held.has(id) ? id : [])));
  const wave = waves.findIndex((ids) => ids.some((id) => open.has(id)));
  if (wave < 0) return progress;
  const hasEndedBatch = waves.slice(progress.wave, wave).some((_, step) => endsBatch(progress.wave + step + 1, rules));
  if (hasEndedBatch) return ask({ ...progress, wave }, { kind: "batch", wavesDone: wave, waves: waves.length });
  const next = waves[wave]?.find((id) => open.has(id));
  return { ...progress, wave, units: units.map((unit) => (unit.id === next ? { ...unit, status: "active" } : unit)) };
}

const waiting = (unit: Unit): Standing => ({
  ...unit,
  ...{ status: "waiting", phase: "work", tries: 0, setback: null, check: null, kept: [] },
  ...{ wantsReview: null, findings: null, commit: null },
});

/** Units that an earlier attempt finished stay finished, and count against no budget. */
export function begin(given: Unit[], waves: string[][], rules: Rules, earlier?: Progress): Progress {
  const done = new Map(earlier?.units.flatMap((unit) => (unit.status === "done" ? [[unit.id, unit]] : [])));
  const left = given.filter(({ id }) => !done.has(id));
  const wave = Math.max(
    0,
    waves.findIndex((ids) => ids.some((id) => !done.has(id))),
  );
  const progress: Progress = {
    ...{ rules, waves, wave, question: null, allowed: [] },
    units: given.map((unit) => done.get(unit.id) ?? waiting(unit)),
    asked: earlier?.asked ?? 0,
    dispatched: earlier?.dispatched ?? 0,
  };
  const { dispatches: forecast, budget, isOverBudget } = forecastOf(left, waves, rules);
  return isOverBudget ? ask(progress, { kind: "budget", forecast, budget }) : moveOn(progress);
}

function afterTests(progress: Progress, unit: Standing): Progress {
  const { rules } = progress;
  const isWanted = mayBeReviewed(unit, rules) && (rules.securityReview === "on" || unit.wantsReview);
  const next = amend(progress, { phase: isWanted === false ? "commit" : "security", setback: null });
  return isWanted === null ? ask(next, { kind: "security", unit: unit.id, score: unit.score }) : next;
}

export function afterFiles(progress: Progress, unit: Standing): Progress {
  if (unit.proof === "none") return afterTests(progress, unit);
  return amend(progress, { phase: unit.proof === "red-green" ? "red" : "green" });
}

const fail = (progress: Progress, { id }: Standing, setback: Setback): Progress =>
  ask(amend(progress, { setback }), { kind: "failed", unit: id, setback });

/** One that waits for an answer is moved by no event. */
export function advance(before: Progress, event: DispatchEvent): Progress {
  if (before.question) return before;
  if (event.type === "asked") return ask(before, event.question);
  const unit = activeUnit(before);
  if (!unit) return before;
  const isDispatch = unit.phase === "work" || unit.phase === "security";
  const tries = unit.tries + (unit.phase === "work" ? 1 : 0);
  const progress = amend({ ...before, dispatched: before.dispatched + (isDispatch ? 1 : 0) }, { tries });
  switch (event.type) {
    case "worked": {
      const checked = amend(progress, { check: event.check });
      const files = event.check.stray.filter((path) => !unit.kept.includes(path));
      return files.length > 0 ? ask(checked, { kind: "stray", unit: unit.id, files }) : afterFiles(checked, unit);
    }
    case "red":
      return amend(progress, { phase: "green" });
    case "green":
      return afterTests(progress, unit);
    case "missed":
      return tries < progress.rules.mostTries
        ? amend(progress, { phase: "work", setback: event.setback })
        : fail(progress, unit, event.setback);
    case "failed":
      return fail(progress, unit, event.setback);
    case "reviewed": {
      const next = amend(progress, { phase: "commit", findings: event.findings });
      const findings = event.findings.filter(({ severity }) => severity === "blocking");
      return findings.length > 0 ? ask(next, { kind: "findings", unit: unit.id, findings }) : next;
    }
    case "committed":
      return moveOn(amend(progress, { status: "done", commit: event.commit }));
  }
}
