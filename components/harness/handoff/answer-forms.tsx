"use client";

import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { Answer } from "@/lib/engines/harness/apply/run";
import type { OpenQuestion } from "@/lib/services/harness/handoff/view";
import { ActionForm } from "../../ui/action-form";
import { SelectField } from "../../ui/field";
import type { ActionResult } from "../../ui/use-action";

const CodeEditor = dynamic(() => import("../../ui/code-editor"), { ssr: false });

export interface FormProps {
  asking: OpenQuestion;
  send(answer: Answer): Promise<ActionResult>;
}

const optionsOf = (values: string[]): Record<string, string> => Object.fromEntries(values.map((one) => [one, one]));

export function RepairForm({ asking: { editable }, send }: FormProps): ReactNode {
  const [sources, setSources] = useState<Record<string, string>>({});
  return (
    <ActionForm action={() => send({ choice: "edit", sources })} submit="Save and run again">
      {editable.map(({ fingerprint, title, file, source }) => (
        <CodeEditor
          key={fingerprint}
          label={title}
          path={file}
          initial={source}
          onChange={(text) => setSources((others) => ({ ...others, [fingerprint]: text }))}
        />
      ))}
    </ActionForm>
  );
}

function FixBy({
  asking: { agents },
  fixing,
  send,
}: FormProps & { fixing: NonNullable<OpenQuestion["fixing"]> }): ReactNode {
  const { file, text } = fixing;
  const [agent, setAgent] = useState("");
  const [source, setSource] = useState(text);
  return (
    <ActionForm
      action={() => send(agent ? { choice: "fix_by_agent", file, agent } : { choice: "fix_by_hand", file, source })}
      submit="Approve this file and fix it"
      blockedBy={!agent && source === text ? "Edit the file first." : null}
    >
      {agents.length > 0 && (
        <SelectField
          label="Who fixes it"
          options={{ "": "I will, here", ...optionsOf(agents) }}
          value={agent}
          onChange={({ target }) => setAgent(target.value)}
        />
      )}
      {!agent && <CodeEditor label={file} path={file} holds="file" initial={source} onChange={setSource} />}
    </ActionForm>
  );
}

export function FixForm(props: FormProps): ReactNode {
  const { fixable, fixing } = props.asking;
  const router = useRouter();
  if (fixable.length === 0) return <p className="text-muted">No production file matches the plan's scope limits.</p>;
  return (
    <div className="space-y-3">
      <SelectField
        label="The production file to fix"
        hint="The scope limits allow these. Only the one that you name may change."
        options={{ "": "Choose a file", ...optionsOf(fixable) }}
        value={fixing?.file ?? ""}
        onChange={({ target }) => router.replace(`?${new URLSearchParams({ file: target.value })}`, { scroll: false })}
      />
      {fixing && <FixBy key={fixing.file} fixing={fixing} {...props} />}
    </div>
  );
}
