"use client";

import { type ReactNode, useState } from "react";
import type { TaskRow } from "@/lib/services/curation/list-tasks";
import { Badge } from "../ui/badge";
import { Choice, Fieldset, TextField } from "../ui/field";

const TYPED = "typed";
const STATES = {
  ready: "Ready",
  waiting: "Waits on other tasks",
  started: "Started elsewhere",
  completed: "Completed",
};

export function TaskChoice({ tasks, initial }: { tasks: TaskRow[]; initial: string }): ReactNode {
  const isListed = initial === "" || tasks.some(({ id }) => id === initial);
  const [chosen, setChosen] = useState(isListed ? initial : TYPED);
  const option = (value: string) => ({
    type: "radio",
    name: "task",
    value,
    checked: chosen === value,
    onChange: () => setChosen(value),
  });
  return (
    <Fieldset legend="Task">
      <div className="max-h-96 divide-y overflow-y-auto rounded-lg border *:px-3 *:py-2.5">
        {tasks.map(({ id, title, issue, state }) => (
          <Choice
            key={id}
            {...option(id)}
            hint={[title, issue].filter(Boolean).join(" · ")}
            label={
              <>
                <span className="mr-1 font-medium">{id}</span>{" "}
                <Badge tone={state === "ready" ? "good" : "neutral"}>{STATES[state]}</Badge>
              </>
            }
          />
        ))}
        <Choice
          {...option(TYPED)}
          label={<span className="font-medium">Another task</span>}
          hint="Type the ID of a qa_curation task."
        />
        <Choice
          {...option("")}
          label={<span className="font-medium">No task</span>}
          hint="You get the pull request, and the events stay in Winnow's activity."
        />
      </div>
      {chosen === TYPED && (
        <TextField
          label="Task ID"
          name="typedTask"
          className="max-w-sm pt-3"
          placeholder="FEAT-2026-0070/T05"
          defaultValue={isListed ? "" : initial}
          required
        />
      )}
    </Fieldset>
  );
}
