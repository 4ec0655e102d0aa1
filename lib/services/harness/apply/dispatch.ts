import type { CheckoutChange } from "@/lib/adapters/commands/changes";
import type { RunEvent } from "@/lib/engines/harness/apply/machine";
import type { EditWork } from "@/lib/formats/agents/packet";
import { plural } from "@/lib/formats/text";
import { runAgent } from "../../agents/run";
import { commandsBlock } from "../../commands/run";
import { commandSettingsOf } from "../../commands/settings";
import { takeGotchas } from "../../dispatch/gotchas";
import { ServiceError } from "../../errors";
import { basisOf, requestOf } from "../basis";
import type { HarnessItem } from "../items";
import { agentOf, changeOf, filesAllowed, itemsInWork } from "./change";
import { withChange } from "./checkout";
import type { Work } from "./state";

function strayOf({ path, kind, type, content }: CheckoutChange, allowed: string[]): string | null {
  if (!allowed.includes(path)) return `${kind} ${path}, which was not approved`;
  return kind === "deleted" || content
    ? null
    : `made ${path} ${type === "file" ? "too large" : "something other than a file"}`;
}

export const itemsFor = ({ proposal, run }: Work, agent: string): HarnessItem[] =>
  itemsInWork(proposal, run).filter((item) => agentOf(item) === agent);

export async function obstacleToAgents({ ctx, repository }: Work): Promise<RunEvent | null> {
  const block = commandsBlock(await commandSettingsOf(ctx, repository.name));
  if (!block) return null;
  return { type: "asked", question: { kind: "obstacle", text: `An agent command has work to do. ${block}` } };
}

interface Dispatched {
  /** The approved files that it changed. */
  kept: string[];
  /** In its own words, and for the trace. */
  said: string;
  summary: string;
  logId: string;
}

/** Every edit by an agent command goes through here. Its edits of any unapproved file are thrown away. */
export async function dispatch(
  work: Work,
  agent: string,
  items: HarnessItem[],
  repair: EditWork["repair"],
): Promise<Dispatched> {
  const { ctx, proposal, run, ledger } = work;
  const files = filesAllowed(items, { ...run, grants: run.grants.filter((grant) => grant.agent === agent) });
  const { goal, testCommand } = requestOf(proposal);
  const packet: EditWork = {
    ...{ kind: "edit", goal, files, repair, testCommand: testCommand || null },
    items: items.map(({ fingerprint: id, action, tests, category, reason, preserves, instructions }) => ({
      ...{ id, action, tests, category, reason, preserves, instructions },
    })),
  };
  await work.report(`${agent} is ${repair ? "repairing" : "writing"} the change`);
  const gotchas = await takeGotchas(
    ctx,
    work.repository.name,
    files.map(({ path }) => path),
  );
  const started = performance.now();
  const done = await withChange(work, await changeOf(work), (session) =>
    runAgent(ctx, session, agent, { ...packet, gotchas }),
  );
  ledger.trials.push({
    ...{ label: repair ? `Repair ${repair.attempt}` : "Edit", command: `The agent command ${agent}`, executed: null },
    ...{ verdict: done.ok ? "passed" : "failed", durationMs: performance.now() - started, logId: done.logId },
  });
  if (!done.ok) throw new ServiceError("blocked", done.error);

  // Adding to a helper needs no authority, and conformance sees that it was no more than that.
  const allowed = [...files, ...(basisOf(proposal)?.helpers ?? [])].map(({ path }) => path);
  const changes = done.changes.filter(({ kind }) => kind !== "mode");
  const kept = changes.filter((change) => !strayOf(change, allowed));
  for (const { path, content } of kept)
    ledger.written = [
      ...ledger.written.filter((file) => file.path !== path),
      { path, content: content?.toString("base64") ?? null },
    ];
  const touched = [...changes, ...ledger.written].map(({ path }) => path);
  const strays = [
    ...changes.flatMap((change) => strayOf(change, allowed) ?? []),
    ...done.report.files.flatMap((path) =>
      touched.includes(path) ? [] : `reported an edit of ${path}, and made none`,
    ),
  ];
  ledger.strays.push(...strays.map((text) => ({ agent, text: `${agent} ${text}.` })));

  for (const { id, status, reason = "" } of done.report.items) {
    if (!items.some((item) => item.fingerprint === id)) continue;
    const claim = { fingerprint: id, isDone: status === "done", reason: reason.trim() };
    ledger.claims = [...ledger.claims.filter((other) => other.fingerprint !== id), claim];
  }
  ledger.claimedBug = done.report.productionBug || ledger.claimedBug;
  const { summary: said } = done.report;
  const summary = [
    `${agent} edited ${plural(kept.length, "approved file")}.`,
    ...strays.map((text) => `It ${text}.`),
    said,
  ];
  return { kept: kept.map(({ path }) => path), said, summary: summary.join(" "), logId: done.logId };
}
