import { z } from "zod";
import { PROPOSAL_STATES } from "@/lib/engines/review/proposal";
import type { ScanView } from "@/lib/services/scan/read-scan";

export const time = z
  .date()
  .transform((date) => date.toISOString())
  .pipe(z.iso.datetime());

export const proposalState = z.enum(PROPOSAL_STATES);

export const byNumber = z.object({ number: z.string().describe("The proposal's number.") });

export const settingValue = z.union(
  [z.string(), z.number(), z.boolean(), z.array(z.unknown())],
  "A value is text, a number, true, false or a list.",
);

export const setting = z
  .object({
    key: z.string(),
    value: settingValue,
    layer: z.string().describe("Where the value comes from."),
    description: z.string(),
    allowed: z.string(),
  })
  .describe("A setting");

export const pass = z
  .object({
    number: z.int(),
    url: z.url(),
    task: z.string().nullable(),
    state: proposalState,
    state_reason: z.string().nullable(),
    items: z.int(),
    refused: z.int(),
  })
  .describe("A pass. Its state is `draft` until its items are ready.");

export const scan = z
  .object({
    id: z.string(),
    status: z.enum(["queued", "running", "done", "failed", "cancelled"]),
    progress: z.string().nullable(),
    error: z.string().nullable(),
    created_at: time,
    finished_at: time.nullable(),
    summary: z
      .object({
        plans: z.int(),
        tests: z.int(),
        uncovered_criteria: z.int(),
        candidates: z.int(),
        refused: z.int(),
        problems: z.int(),
        commits: z.record(z.string(), z.string().nullable()),
      })
      .nullable(),
  })
  .describe("A scan");

export const showScan = ({ createdAt, finishedAt, summary, ...view }: ScanView): z.input<typeof scan> => ({
  ...view,
  created_at: createdAt,
  finished_at: finishedAt,
  summary: summary && { ...summary, uncovered_criteria: summary.uncoveredCriteria },
});

export const namedText = z.strictObject({ name: z.string(), text: z.string() });
