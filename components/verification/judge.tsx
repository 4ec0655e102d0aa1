"use client";

import { Check, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button";
import { TextField } from "../ui/field";
import { Outcome } from "../ui/outcome";
import { useAction } from "../ui/use-action";
import type { CycleActions } from "./actions";

interface JudgeProps extends Pick<CycleActions, "judge"> {
  scenario: string;
  /** The next scenario to judge, or the cycle. */
  next: string;
}

export function Judge({ scenario, next, judge }: JudgeProps): ReactNode {
  const [note, setNote] = useState("");
  const { run, isPending, result } = useAction();
  const say = (hasPassed: boolean) => (): void =>
    run(async () => {
      const outcome = await judge(scenario, hasPassed, note);
      return outcome.ok ? { ok: true, goTo: next } : outcome;
    });
  return (
    <section aria-label="Judgement" className="space-y-2 rounded-lg border bg-panel p-3">
      <h2 className="font-semibold">Does the evidence show what is expected?</h2>
      <div className="flex flex-wrap items-end gap-2">
        <TextField
          label="Note"
          placeholder="Optional"
          className="min-w-48 flex-1"
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
        <Button variant="primary" disabled={isPending} onClick={say(true)}>
          <Check /> It passed
        </Button>
        <Button variant="danger" disabled={isPending} onClick={say(false)}>
          <X /> It failed
        </Button>
      </div>
      <Outcome result={result} />
    </section>
  );
}
