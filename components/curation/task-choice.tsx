"use client";

import { type ReactNode, useState } from "react";
import type { TaskRow } from "@/lib/services/curation/list-tasks";
import { Badge } from "../ui/badge";
import { Choice, Fieldset, TextField } from "../ui/field";

const MOST_LISTED = 6;
const TYPED = "typed";
const STATES = {
  ready: "Ready",
  waiting: "Waits on other tasks",
  started: "Started elsewhere",
  completed: "Completed",
};

export function TaskChoice({ tasks, initial }: { tasks: TaskRow[]; initial: string }): ReactNode {
  const listed = tasks.slice(0, MOST_LISTED);
  const isListed = initial === "" || listed.some(({ id }) => id === initial);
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
      <div className="divide-y rounded-lg border *:px-3 *:py-2.5">
        {listed.map(({ id, title, issue, state }) => (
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
          hint={`Type the ID of a qa_curation task${tasks.length > MOST_LISTED ? `, or pick from ${tasks.length - MOST_LISTED} more` : ""}.`}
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
          list="open-tasks"
          autoComplete="off"
          className="max-w-sm pt-3"
          placeholder="FEAT-2026-0070/T05"
          defaultValue={isListed ? "" : initial}
          required
        />
      )}
      <datalist id="open-tasks">
        {tasks.map(({ id, title, state }) => (
          <option key={id} value={id}>
            {[STATES[state], title].filter(Boolean).join(": ")}
          </option>
        ))}
      </datalist>
    </Fieldset>
  );
}
