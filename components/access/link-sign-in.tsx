"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { ButtonLink } from "../ui/button";
import { Outcome } from "../ui/outcome";
import { Spinner } from "../ui/spinner";
import { type ActionResult, useAction } from "../ui/use-action";

/** The link is spent by a script and not by loading the page, so a chat's preview of it does not use it up. */
export function LinkSignIn({ action }: { action(): Promise<ActionResult> }): ReactNode {
  const { run, result } = useAction();
  const hasStarted = useRef(false);
  useEffect(() => {
    if (!hasStarted.current) run(action);
    hasStarted.current = true;
  }, [run, action]);

  if (result?.ok !== false)
    return (
      <p role="status" className="flex items-center gap-2 text-muted">
        <Spinner /> Signing you in…
      </p>
    );
  return (
    <>
      <Outcome result={result} />
      <ButtonLink href="/">Continue without it</ButtonLink>
    </>
  );
}
