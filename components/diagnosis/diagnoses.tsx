import type { ReactNode } from "react";
import { denial } from "@/lib/engines/review/permissions";
import type { WorkspaceContext } from "@/lib/services/context";
import { getTestDiagnoses } from "@/lib/services/diagnosis/view";
import type { ResultTestView } from "@/lib/services/results/view-test";
import { ActionButton } from "../ui/action-button";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import { Time } from "../ui/time";
import type { DiagnosisActions } from "./actions";
import { CausePanel } from "./cause";
import { DiagnosisCard } from "./diagnosis-card";
import { diagnosisPath } from "./outcomes";

interface DiagnosesProps {
  ctx: WorkspaceContext;
  base: string;
  test: ResultTestView;
  actions: DiagnosisActions;
}

export async function Diagnoses({ ctx, base, test, actions }: DiagnosesProps): Promise<ReactNode> {
  const { blockedBy, latest, earlier, suggestion, picked } = await getTestDiagnoses(ctx, test.id);
  const hasFailed = test.failures > 0 || latest !== null || picked !== null;
  if (test.origin === "plan" && !hasFailed) return null;
  const pick = denial(ctx.grant, "review") ? null : actions.pickCause(test.id);
  return (
    <div id="diagnosis" className="scroll-mt-4">
      <Section
        title="Diagnosis"
        lead={
          !latest &&
          "Winnow runs the test alone, then with its group in random order, then in parallel, to see what makes it fail."
        }
      >
        {latest && <DiagnosisCard ctx={ctx} base={base} diagnosis={latest} actions={actions} />}
        {!latest?.isActive && (
          <div className="flex flex-wrap items-baseline gap-x-3 gap-y-1 py-1">
            <ActionButton action={actions.diagnose(test.id)} blockedBy={blockedBy}>
              {latest ? "Diagnose again" : "Diagnose"}
            </ActionButton>
            {earlier.length > 0 && <span className="text-muted text-xs">Earlier:</span>}
            {earlier.map(({ id, createdAt }) => (
              <Link key={id} className="link text-xs" href={diagnosisPath(base, id)}>
                <Time of={createdAt} />
              </Link>
            ))}
          </div>
        )}
        {hasFailed && <CausePanel picked={picked} suggestion={suggestion} pick={pick} />}
      </Section>
    </div>
  );
}
