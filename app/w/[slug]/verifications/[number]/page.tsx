import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { Page } from "@/components/ui/page";
import { Tabs } from "@/components/ui/tabs";
import { Report, Request } from "@/components/verification/documents";
import { Evidence, EvidenceList } from "@/components/verification/evidence";
import { CycleButtons, Subject } from "@/components/verification/header";
import { CycleNotice } from "@/components/verification/notices";
import { cyclePath } from "@/components/verification/paths";
import { ScenarioTable } from "@/components/verification/scenario-table";
import { Standing } from "@/components/verification/standing";
import { Summary } from "@/components/verification/summary";
import { denial } from "@/lib/engines/review/permissions";
import { isFinished } from "@/lib/engines/verification/machine";
import { evidenceOf } from "@/lib/engines/verification/report";
import { shorten } from "@/lib/formats/text";
import { readEvidence } from "@/lib/services/verification/evidence";
import { viewVerification } from "@/lib/services/verification/view";
import { cycleActions } from "../bound-actions";
import { scenarioPage } from "./scenario-page";

export const metadata: Metadata = { title: "Verification" };

export default workspacePage<{ number: string }>(async ({ ctx, slug, base, params, searchParams, query }) => {
  const cycle = await viewVerification(ctx, params.number);
  const { number, title, state, status } = cycle;
  const steering = { base, cycle, actions: denial(ctx.grant, "draft") ? null : cycleActions(slug, number) };
  const screen = state && { base, number, state };
  // Not from the table's query, which cuts a long value short.
  const { scenario, evidence } = searchParams;
  const round = state?.results.find((result) => String(result.round) === query.filters.round)?.round ?? null;

  if (state && typeof scenario === "string") return scenarioPage(ctx, { ...steering, state }, { id: scenario, round });
  if (screen && typeof evidence === "string")
    return (
      <Page parent={{ label: shorten(title, 60), href: cyclePath(base, number, { tab: "evidence" }) }} title="Evidence">
        <Evidence {...screen} file={{ path: evidence, ...(await readEvidence(ctx, number, evidence)) }} />
      </Page>
    );

  const names = [
    ...(state ? ["Summary", "Scenarios", "Evidence"] : []),
    ...(state && isFinished(state) ? ["Report"] : []),
    "Request",
  ];
  const tabs = names.map((name, index) => [name, cyclePath(base, number, index ? { tab: name.toLowerCase() } : {})]);
  const current = names.find((name) => name.toLowerCase() === query.filters.tab) ?? (state ? "Summary" : "Request");
  return (
    <Page
      parent={{ label: "Verifications", href: `${base}/verifications` }}
      title={title}
      badge={<Standing cycle={cycle} />}
      lead={<Subject {...steering} />}
      actions={<CycleButtons {...steering} />}
    >
      <CycleNotice {...steering} approvalDenial={denial(ctx.grant, "administer")} />
      <Tabs label="Parts of the verification" tabs={Object.fromEntries(tabs)} current={current} />
      {screen && current === "Summary" && (
        <Summary {...screen} round={round} isActive={status === "running" || status === "queued"} />
      )}
      {screen && current === "Scenarios" && <ScenarioTable {...screen} query={query} />}
      {screen && current === "Evidence" && <EvidenceList {...screen} files={evidenceOf(screen.state)} />}
      {screen && current === "Report" && <Report {...screen} />}
      {current === "Request" && <Request text={cycle.request} />}
    </Page>
  );
});
