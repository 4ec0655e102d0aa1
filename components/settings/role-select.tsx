"use client";

import { type ReactNode, useOptimistic } from "react";
import { Options } from "../ui/field";
import { Outcome } from "../ui/outcome";
import { type ActionResult, useAction } from "../ui/use-action";
import { ROLE_OPTIONS } from "./roles";

export function RoleSelect({
  member,
  value,
  change,
}: {
  member: string;
  value: string;
  change(role: string): Promise<ActionResult>;
}): ReactNode {
  const { run, result } = useAction();
  const [shown, show] = useOptimistic(value);
  const choose = (role: string) => (): Promise<ActionResult> => {
    show(role);
    return change(role);
  };
  return (
    <>
      <select
        aria-label={`Role of ${member}`}
        className="control"
        value={shown}
        onChange={({ target }) => run(choose(target.value))}
      >
        <Options of={ROLE_OPTIONS} />
      </select>
      <Outcome result={result} />
    </>
  );
}
