import { z } from "zod";
import { PHASES } from "@/lib/engines/verification/model";
import type { WorkspaceContext } from "@/lib/services/context";
import { verificationUrl } from "@/lib/services/verification/store";
import {
  VERIFICATION_SOURCES,
  VERIFICATION_STATUSES,
  type VerificationRow,
} from "@/lib/services/verification/view-types";
import { time } from "./schemas";

export const byVerificationNumber = z.object({ number: z.string().describe("The verification's number.") });

export const verificationVerdict = z.enum(["APPROVE", "COMMENT", "REQUEST_CHANGES"]);

export const startedVerification = z.object({ number: z.int(), url: z.url() });

export const verification = startedVerification.extend({
  title: z.string(),
  repository: z.string(),
  source: z.enum(VERIFICATION_SOURCES),
  branch: z.string(),
  base: z.string().nullable(),
  head: z.string(),
  pull_request: z.object({ number: z.int(), url: z.string() }).nullable(),
  status: z.enum(VERIFICATION_STATUSES).describe("`needs_approval` and `waiting` need a person."),
  phase: z.enum(PHASES).nullable(),
  progress: z.string().nullable(),
  waiting_for: z.enum(["fix", "judgement"]).nullable(),
  error: z.string().nullable(),
  verdict: verificationVerdict.nullable().describe("Null unless the status is `done`."),
  updated_at: time,
});

export const showVerification = (ctx: WorkspaceContext, row: VerificationRow): z.input<typeof verification> => ({
  ...row,
  url: verificationUrl(ctx, row.number),
  pull_request: row.pullRequest,
  waiting_for: row.waitingFor,
  updated_at: row.updatedAt,
});
