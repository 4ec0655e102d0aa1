"use server";

import type { WorkspaceForm } from "@/components/settings/repositories-form";
import type { ActionResult } from "@/components/ui/use-action";
import { resetDemo } from "@/lib/services/demo/lifecycle";
import { connectWorkspace } from "@/lib/services/workspaces/connect";
import { type Inspection, inspectRepository } from "@/lib/services/workspaces/inspect-repository";
import type { RepositoryInput } from "@/lib/services/workspaces/locate";
import { attempt } from "../_server/actions";
import { userContext } from "../_server/context";

export async function inspectRepositoryAction(
  input: RepositoryInput,
  others: RepositoryInput[],
): Promise<ActionResult<Inspection>> {
  return attempt(async () => ({ value: await inspectRepository(await userContext(), input, others) }));
}

export async function connectWorkspaceAction(input: WorkspaceForm): Promise<ActionResult> {
  return attempt(async () => ({ goTo: `/w/${(await connectWorkspace(await userContext(), input)).slug}` }));
}

export async function resetDemoAction(): Promise<ActionResult> {
  return attempt(async () => ({ goTo: `/w/${(await resetDemo(await userContext())).slug}` }));
}
