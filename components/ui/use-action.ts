import { useRouter } from "next/navigation";
import { useState, useTransition } from "react";
import { usePulse } from "../shell/pulse";

export interface ActionSuccess<T> {
  value?: T;
  message?: string;
  /** A secret to show once, for copying. */
  secret?: string;
  goTo?: string;
}

export type ActionResult<T = never> = ({ ok: true } & ActionSuccess<T>) | { ok: false; message: string };

export const UNREACHABLE = {
  ok: false,
  message: "Winnow did not answer, so this may not have been saved. Reload the page to see.",
} as const;

/** The server refuses a request that is past a limit before the action runs, so that arrives as an error. */
const failureOf = ({ message }: Error): ActionResult =>
  message.startsWith("The request is over the limit") ? { ok: false, message } : UNREACHABLE;

export interface ActionRunner<T> {
  run(action: () => Promise<ActionResult<T>>, then?: (result: ActionResult<T>) => void): void;
  isPending: boolean;
  result: ActionResult<T> | null;
}

/** Runs a server action, then shows its effect: the page that it names, or this one afresh. */
export function useAction<T = never>(): ActionRunner<T> {
  const router = useRouter();
  const { poke } = usePulse();
  const [isPending, startTransition] = useTransition();
  const [result, setResult] = useState<ActionResult<T> | null>(null);

  const run: ActionRunner<T>["run"] = (action, then) => {
    setResult(null);
    startTransition(async () => {
      const outcome: ActionResult<T> = await action().catch(failureOf);
      setResult(outcome);
      then?.(outcome);
      startTransition(() => {
        if (outcome.ok && outcome.goTo) router.push(outcome.goTo);
        else if (outcome.ok) router.refresh();
      });
      poke();
    });
  };
  return { run, isPending, result };
}
