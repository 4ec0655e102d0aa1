"use server";

import { attemptIn, textOf } from "@/app/_server/actions";
import type { WorkspaceForm } from "@/components/settings/repositories-form";
import type { ActionResult } from "@/components/ui/use-action";
import { addMember, changeRole, removeMember, renewSignInLink } from "@/lib/services/access/members";
import { createToken, revokeToken } from "@/lib/services/access/tokens";
import { wantedPage } from "@/lib/services/access/wanted-page";
import { setSetting, unsetSetting } from "@/lib/services/config/settings";
import { revealWebhookSecret, rotateWebhookSecret } from "@/lib/services/incoming-webhook/secret";
import { changeRepositories } from "@/lib/services/workspaces/change-repositories";
import { type Inspection, inspectRepository } from "@/lib/services/workspaces/inspect-repository";
import type { RepositoryInput } from "@/lib/services/workspaces/locate";
import { removeWorkspace } from "@/lib/services/workspaces/remove";

const LINK_ADVICE = "Send them this link. It works once, within 24 hours, and is not shown again.";
const WEBHOOK_ADVICE = "Give this as the secret of each repository's webhook.";

export async function inspectChangeAction(
  slug: string,
  input: RepositoryInput,
  others: RepositoryInput[],
): Promise<ActionResult<Inspection>> {
  return attemptIn(slug, async (ctx) => ({ value: await inspectRepository(ctx, input, others) }));
}

export async function changeRepositoriesAction(slug: string, from: string, form: WorkspaceForm): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    await changeRepositories(ctx, form.repositories);
    const next = wantedPage(from);
    return next === "/" ? { message: "Saved. Winnow is scanning them." } : { goTo: next };
  });
}

export async function revealWebhookSecretAction(slug: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => ({ message: WEBHOOK_ADVICE, secret: await revealWebhookSecret(ctx) }));
}

export async function rotateWebhookSecretAction(slug: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => ({ message: WEBHOOK_ADVICE, secret: await rotateWebhookSecret(ctx) }));
}

export async function removeWorkspaceAction(slug: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    await removeWorkspace(ctx);
    return { goTo: "/" };
  });
}

export async function addMemberAction(slug: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    const { signInLink } = await addMember(ctx, Object.fromEntries(form));
    return signInLink
      ? { message: `Added. ${LINK_ADVICE}`, secret: signInLink }
      : { message: "Added. They already have an account, and sign in as usual." };
  });
}

export async function changeRoleAction(slug: string, userId: string, role: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => changeRole(ctx, userId, role));
}

export async function removeMemberAction(slug: string, userId: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => removeMember(ctx, userId));
}

export async function renewLinkAction(slug: string, userId: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => ({
    message: LINK_ADVICE,
    secret: (await renewSignInLink(ctx, userId)).signInLink,
  }));
}

export async function createTokenAction(slug: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    const { token } = await createToken(ctx, { name: textOf(form, "name"), scopes: form.getAll("scopes") });
    return {
      message: "Copy the token now: it is not shown again. The command line reads it from WINNOW_TOKEN.",
      secret: token,
    };
  });
}

export async function revokeTokenAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => revokeToken(ctx, id));
}

export async function setSettingAction(slug: string, key: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => void (await setSetting(ctx, key, textOf(form, "value"))));
}

export async function unsetSettingAction(slug: string, key: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => void (await unsetSetting(ctx, key)));
}
