import { unique } from "@/lib/engines/collections";
import { resolveSettings } from "@/lib/engines/config/resolve";
import { checkFiles } from "@/lib/engines/dispatch/files";
import { forecastOf } from "@/lib/engines/dispatch/forecast";
import { activeUnit, advance, begin } from "@/lib/engines/dispatch/machine";
import { CAUSE_LABELS, type Standing, type Unit } from "@/lib/engines/dispatch/model";
import { forecastNote, questionNotes, stepNotes, type Told } from "@/lib/engines/dispatch/notes";
import { rulesOf } from "@/lib/engines/dispatch/rules";
import { fingerprint } from "@/lib/engines/fingerprint";
import type { RunEvent } from "@/lib/engines/harness/apply/machine";
import { unitIdOf, unitsOf } from "@/lib/engines/harness/apply/units";
import { planWaves } from "@/lib/engines/task-plans/waves";
import { plural } from "@/lib/formats/text";
import { agentInRole } from "../../agents/settings";
import { previewOf } from "../../dispatch/draft";
import { NO_REVIEWER, reviewSecurity } from "../../dispatch/security";
import { settingsNote } from "../../dispatch/trace";
import { restoreEdit } from "../../proposals/applied";
import { layersFor } from "../../scan/fetch-sources";
import { agentOf, changeOf, itemsInWork, targetsOf } from "./change";
import { withChange } from "./checkout";
import { dispatch, itemsFor, obstacleToAgents } from "./dispatch";
import type { Work } from "./state";

export function itemsUnderWritten({ proposal, run, ledger }: Work): string {
  const items = itemsInWork(proposal, run).filter(({ tests }) =>
    ledger.written.some(({ path }) => path === tests[0].file),
  );
  return fingerprint(items.map((item) => [item.fingerprint, item.source]));
}

async function beginWaves({ ctx, base, ledger, notes }: Work, units: Unit[]): Promise<RunEvent> {
  const layers = await layersFor(ctx, base);
  const settings = resolveSettings(layers);
  const rules = { ...rulesOf(settings), canSkip: false };
  const { waves } = planWaves(units, settings.max_wave_tasks);
  const progress = begin(units, waves, rules);
  ledger.isTraced = true;
  notes.push(
    settingsNote(layers),
    { kind: "scores", summary: `Scored the items of ${plural(units.length, "file")}`, detail: { units } },
    forecastNote(forecastOf(units, waves, rules), waves),
    ...questionNotes(progress, 0),
  );
  return { type: "dispatched", progress };
}

/** An edit of an unapproved file is thrown away and fails conformance, so nobody is asked about it here. */
async function write(work: Work, { id, agent, files, setback }: Standing): Promise<Told> {
  const items = itemsFor(work, agent).filter((item) => unitIdOf(item) === id);
  const repair = setback && { attempt: 1, cause: CAUSE_LABELS[setback.cause], failure: setback.message, log: "" };
  const { kept, summary, logId } = await dispatch(work, agent, items, repair);
  return { type: "worked", check: { ...checkFiles(files, kept), stray: [] }, summary, logId };
}

async function review(work: Work, unit: Standing): Promise<Told> {
  if (!(await agentInRole(work.ctx, "review")))
    return { type: "asked", question: { kind: "obstacle", text: NO_REVIEWER } };
  await work.report(`Reviewing the security of ${unit.id}`);
  const edits = await changeOf(work);
  const reviewed = {
    unit,
    touched: unit.check?.touched ?? [],
    result: await previewOf(work.base, edits.map(restoreEdit)),
  };
  return withChange(work, edits, (session) => reviewSecurity(work.ctx, session, reviewed));
}

async function takePhase(work: Work, unit: Standing): Promise<Told> {
  if (unit.phase === "work") return write(work, unit);
  if (unit.phase === "security") return review(work, unit);
  return { type: "committed", commit: null, summary: "Kept, to be validated with the rest." };
}

/**
 * Winnow's own edits and the reviewer's are worked out from the items, so only agent commands have anything to do. They
 * go wave by wave, one phase a step, and start again if a repair has changed an item in a file that they wrote.
 */
export async function makeEdits(work: Work): Promise<RunEvent> {
  const { proposal, run, ledger } = work;
  const { waves: before } = run;
  if (!before && ledger.writtenOver === itemsUnderWritten(work)) return { type: "edited", agents: [] };
  const handed = itemsInWork(proposal, run).flatMap((item) => {
    const agent = agentOf(item);
    return agent ? { ...item, agent } : [];
  });
  const obstacle = handed.length > 0 && (await obstacleToAgents(work));
  if (obstacle) return obstacle;
  if (!before) {
    const targets = targetsOf(proposal);
    Object.assign(ledger, { written: ledger.written.filter(({ path }) => !targets.includes(path)), strays: [] });
    if (handed.length > 0) return beginWaves(work, unitsOf(handed));
  }
  const unit = before && activeUnit(before);
  if (!unit) {
    ledger.writtenOver = itemsUnderWritten(work);
    return { type: "edited", agents: unique(handed.map(({ agent }) => agent)) };
  }
  const told = await takePhase(work, unit);
  const progress = advance(before, told);
  work.notes.push(...stepNotes(before, told, progress));
  return { type: "dispatched", progress };
}
