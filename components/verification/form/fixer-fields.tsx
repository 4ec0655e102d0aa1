import type { ReactNode } from "react";
import { unique } from "@/lib/engines/collections";
import { MOST_FIXES } from "@/lib/engines/verification/loop";
import { FIXERS, type Fixer, type VerificationChoice } from "@/lib/services/verification/view-types";
import { Choice, Fieldset } from "../../ui/field";
import type { Editing } from "./editing";
import { Part } from "./part";

export interface Staffing {
  fixer: Fixer;
  wantsProbes: boolean;
}

type Agents = VerificationChoice["agents"];

export const hasFixingAgents = ({ diagnose, fix }: Agents): boolean => !!diagnose && !!fix;

export function FixerFields({ agents, value, onChange }: Editing<Staffing> & { agents: Agents }): ReactNode {
  const fixers: Record<Fixer, [label: string, hint: string]> = {
    agent: [
      "An agent command",
      hasFixingAgents(agents)
        ? `Diagnosed and fixed by ${unique([agents.diagnose, agents.fix]).join(" and ")}.`
        : "An admin can give one the diagnose and fix roles in Settings.",
    ],
    person: ["A person", "The cycle waits for a commit on its branch."],
    nobody: ["Nobody", "It gives its verdict after one pass."],
  };
  return (
    <Part title="Fixes" lead={`At most ${MOST_FIXES}, on a branch of the cycle's own.`}>
      <Fieldset legend="Who fixes a failure">
        <div className="grid gap-x-3 sm:grid-cols-3">
          {FIXERS.map((fixer) => (
            <Choice
              key={fixer}
              type="radio"
              name="fixer"
              label={fixers[fixer][0]}
              hint={fixers[fixer][1]}
              disabled={fixer === "agent" && !hasFixingAgents(agents)}
              checked={fixer === value.fixer}
              onChange={() => onChange({ ...value, fixer })}
            />
          ))}
        </div>
      </Fieldset>
      {agents.probe && (
        <Choice
          type="checkbox"
          label={`Ask ${agents.probe} for more probes`}
          checked={value.wantsProbes}
          onChange={({ target }) => onChange({ ...value, wantsProbes: target.checked })}
        />
      )}
    </Part>
  );
}
