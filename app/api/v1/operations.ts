import type { Operation } from "@/app/_server/api/operation";
import * as activity from "./activity/route";
import * as auditFiles from "./audits/[number]/files/route";
import * as audit from "./audits/[number]/route";
import * as audits from "./audits/route";
import * as candidates from "./candidates/route";
import * as setting from "./config/[key]/route";
import * as settings from "./config/route";
import * as deliveries from "./deliveries/route";
import * as emissions from "./emissions/route";
import * as exemptions from "./exemptions/route";
import * as findings from "./findings/route";
import * as gotchas from "./gotchas/route";
import * as harnessPlans from "./harness-plans/route";
import * as pass from "./passes/[number]/route";
import * as passes from "./passes/route";
import * as proposal from "./proposals/[number]/route";
import * as trace from "./proposals/[number]/trace/route";
import * as proposals from "./proposals/route";
import * as quarantine from "./quarantine/route";
import * as results from "./results/route";
import * as scan from "./scans/[id]/route";
import * as scans from "./scans/route";
import * as dispatch from "./task-plans/[number]/dispatch/route";
import * as forecast from "./task-plans/[number]/forecast/route";
import * as taskPlan from "./task-plans/[number]/route";
import * as taskPlans from "./task-plans/route";
import * as evidence from "./verifications/[number]/evidence/route";
import * as probes from "./verifications/[number]/probes/route";
import * as report from "./verifications/[number]/report/route";
import * as verification from "./verifications/[number]/route";
import * as verifications from "./verifications/route";
import * as workspace from "./workspace/route";

/** In the order of the OpenAPI document. */
export const OPERATIONS: Operation[] = [
  workspace,
  scans,
  scan,
  candidates,
  passes,
  pass,
  findings,
  harnessPlans,
  taskPlans,
  taskPlan,
  forecast,
  dispatch,
  gotchas,
  proposals,
  proposal,
  trace,
  deliveries,
  emissions,
  results,
  quarantine,
  audits,
  audit,
  auditFiles,
  exemptions,
  verifications,
  verification,
  probes,
  report,
  evidence,
  activity,
  settings,
  setting,
].flatMap((route) => Object.values(route).map(({ operation }) => operation));
