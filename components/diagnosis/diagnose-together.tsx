import type { ReactNode } from "react";
import type { KnownTest } from "@/lib/engines/health/history";
import type { WorkspaceContext } from "@/lib/services/context";
import { MOST_AT_ONCE } from "@/lib/services/diagnosis/start";
import { diagnosisBlock } from "@/lib/services/diagnosis/subject";
import { ActionButton } from "../ui/action-button";
import type { ActionResult } from "../ui/use-action";

interface DiagnoseTogetherProps {
  ctx: WorkspaceContext;
  /** Of one repository. */
  tests: KnownTest[];
  action(slug: string, tests: number[]): Promise<ActionResult>;
}

export async function DiagnoseTogether({ ctx, tests, action }: DiagnoseTogetherProps): Promise<ReactNode> {
  if (!tests[0]) return null;
  const ids = tests.slice(0, MOST_AT_ONCE).map(({ id }) => id);
  return (
    <ActionButton
      variant="primary"
      action={action.bind(null, ctx.workspace.slug, ids)}
      blockedBy={await diagnosisBlock(ctx, tests[0])}
    >
      {ids.length < tests.length ? `Diagnose the first ${ids.length} together` : "Diagnose together"}
    </ActionButton>
  );
}
