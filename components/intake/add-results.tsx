import type { ReactNode } from "react";
import { denial } from "@/lib/engines/review/permissions";
import type { WorkspaceContext } from "@/lib/services/context";
import { repositoryChoices } from "@/lib/services/intake/details";
import { usualRunner } from "@/lib/services/intake/usual-runner";
import { PullSection } from "../artifacts/pull-section";
import { ButtonLink } from "../ui/button";
import { Callout } from "../ui/callout";
import { Section } from "../ui/section";
import { CiGuide } from "./ci-guide";
import { ReportForm } from "./report-form";

/** Every way to get results in. */
export async function AddResults({ ctx, base }: { ctx: WorkspaceContext; base: string }): Promise<ReactNode> {
  const repositories = await repositoryChoices(ctx);
  const denied = denial(ctx.grant, "upload");
  return (
    <>
      {denied ? <Callout>{denied}</Callout> : <ReportForm base={base} repositories={repositories} />}
      <Section title="Send from CI">
        <CiGuide
          base={base}
          server={ctx.publicUrl}
          repositories={repositories}
          usualRunner={await usualRunner(ctx)}
          canMakeToken={!denial(ctx.grant, "administer")}
        />
      </Section>
      <PullSection ctx={ctx} />
      {!denied && (
        <Section title="Start with your past" lead="Import earlier runs from a CSV file with one row for each result.">
          <ButtonLink href={`${base}/runs/import`}>Import history</ButtonLink>
        </Section>
      )}
    </>
  );
}
