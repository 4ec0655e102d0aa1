import { wordingOf } from "@/lib/engines/dispatch/questions";
import type { WorkspaceContext } from "../context";
import { checkpointOf } from "./store";

export interface WaitingDispatch {
  number: number;
  title: string;
  question: string;
  isPause: boolean;
}

export const WAITING_DISPATCH = { state: { not: "declined" }, dispatch: { status: "blocked" } };

export async function listWaitingDispatches({ db, workspace }: WorkspaceContext): Promise<WaitingDispatch[]> {
  const proposals = await db.proposal.findMany({
    where: { workspaceId: workspace.id, ...WAITING_DISPATCH },
    select: { number: true, title: true, dispatch: true },
    orderBy: { number: "asc" },
  });
  return proposals.flatMap(({ number, title, dispatch }) => {
    const question = dispatch && checkpointOf(dispatch).progress.question;
    return question ? { number, title, question: wordingOf(question), isPause: question.kind === "batch" } : [];
  });
}
