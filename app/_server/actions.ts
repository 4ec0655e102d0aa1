import type { ActionResult, ActionSuccess } from "@/components/ui/use-action";
import type { WorkspaceContext } from "@/lib/services/context";
import { isServiceError } from "@/lib/services/errors";
import { workspaceContext } from "./context";

// biome-ignore lint/suspicious/noConfusingVoidType: most actions have nothing to report but that they worked.
type Outcome<T> = Promise<ActionSuccess<T> | void>;

/** Next hides the message of anything thrown in production, so a refusal travels as a value. */
export async function attempt<T>(work: () => Outcome<T>): Promise<ActionResult<T>> {
  try {
    return { ok: true, ...(await work()) };
  } catch (error) {
    if (isServiceError(error)) return { ok: false, message: error.message };
    throw error;
  }
}

export function attemptIn<T>(slug: string, work: (ctx: WorkspaceContext) => Outcome<T>): Promise<ActionResult<T>> {
  return attempt(async () => work(await workspaceContext(slug)));
}

export const textOf = (form: FormData, name: string): string => String(form.get(name) ?? "");
