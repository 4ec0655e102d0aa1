import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { listQuery, pageOf, readPage } from "@/app/_server/api/paging";
import {
  showVerification,
  startedVerification,
  verification,
  verificationVerdict,
} from "@/app/_server/api/verification";
import { ServiceError } from "@/lib/services/errors";
import { listVerifications } from "@/lib/services/verification/list";
import { startVerification } from "@/lib/services/verification/start";
import { FIXERS, VERIFICATION_SOURCES, VERIFICATION_STATUSES } from "@/lib/services/verification/view-types";

const body = z.strictObject({
  request: z.string().describe("The Markdown, from `# QA REQUEST` on."),
  repository: z.string().optional().describe("Needed where the workspace has several code repositories."),
  branch: z.string().optional(),
  pull_request: z.union([z.int(), z.string()]).optional().describe("Its number or URL."),
  proposal: z.int().optional().describe("The number of one that was delivered."),
  fixer: z.enum(FIXERS).optional().describe("By default an agent command if one has the fix role, and else a person."),
  agent_probes: z.boolean().default(false).describe("Asks an agent command for more probes."),
});

export const GET = apiRoute(
  {
    id: "listVerifications",
    method: "GET",
    path: "/verifications",
    scopes: ["read"],
    summary: "List verifications, newest first",
    query: listQuery({
      repository: z.string().optional(),
      status: z.enum(VERIFICATION_STATUSES).optional(),
      verdict: verificationVerdict.optional(),
    }),
    reply: pageOf(verification),
  },
  (ctx, { query }) =>
    readPage(
      query,
      (table) => listVerifications(ctx, table),
      (row) => showVerification(ctx, row),
    ),
);

export const POST = apiRoute(
  {
    id: "startVerification",
    method: "POST",
    path: "/verifications",
    scopes: ["verify"],
    summary: "Verify a branch, a pull request or a delivered proposal",
    body,
    status: 202,
    reply: startedVerification,
    refusals: ["not_found", "blocked"],
  },
  (ctx, { body: given }) => {
    const [source, second] = VERIFICATION_SOURCES.filter((each) => given[each] !== undefined);
    if (!source || second) throw new ServiceError("invalid", "Give one of branch, pull_request and proposal.");
    return startVerification(ctx, {
      ...given,
      source,
      subject: String(given[source]),
      wantsProbes: given.agent_probes,
    });
  },
);
