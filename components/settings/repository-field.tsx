import { type ReactNode, useRef, useState } from "react";
import type { Inspection, RepositoryInput } from "@/lib/services/workspaces/inspect-repository";
import { Button } from "../ui/button";
import { Callout } from "../ui/callout";
import { TextField } from "../ui/field";
import { Code } from "../ui/text";
import { type ActionResult, UNREACHABLE } from "../ui/use-action";

export type Inspect = (input: RepositoryInput) => Promise<ActionResult<Inspection>>;

const ROLES = {
  specs: ["Specs repository", "Test plans and acceptance criteria, under product/."],
  orchestration: ["Orchestration repository", "Registries and event logs. Without it, regression protection is off."],
  code: ["Code repository", "Optional. Winnow reads its settings files."],
} as const;

function Finding({ result }: { result: ActionResult<Inspection> }): ReactNode {
  if (!result.ok || !result.value)
    return (
      <Callout tone="bad" role="alert">
        {result.message}
      </Callout>
    );
  const { found, warning, defaultBranch, commit } = result.value;
  return (
    <Callout tone={warning ? "warn" : "good"} role="status">
      <p>
        {found.length > 0 ? `Found ${found.join(", ")}` : "Readable"} on <Code>{defaultBranch}</Code> at{" "}
        <Code>{commit.slice(0, 7)}</Code>. {warning}
      </p>
    </Callout>
  );
}

export function RepositoryField({
  value,
  onChange,
  inspect,
}: {
  value: RepositoryInput;
  onChange(value: RepositoryInput): void;
  inspect: Inspect;
}): ReactNode {
  const [label, hint] = ROLES[value.role];
  const [tested, setTested] = useState<{ input: RepositoryInput; result: ActionResult<Inspection> | null } | null>(
    null,
  );
  const [initial] = useState(value);
  const latest = useRef(value);

  async function test(): Promise<void> {
    latest.current = value;
    setTested({ input: value, result: null });
    const result = await inspect(value).catch(() => UNREACHABLE);
    if (latest.current === value) setTested({ input: value, result });
  }

  const isCurrent = tested?.input === value;
  const isBlank = value.location.trim() === "";
  return (
    <fieldset aria-label={`${label} settings`} className="min-w-0 space-y-2">
      <div className="flex flex-wrap items-start gap-2">
        <TextField
          label={label}
          hint={hint}
          className="min-w-56 flex-1"
          placeholder="/srv/git/repository, or a git URL"
          spellCheck={false}
          onBlur={() => isBlank || isCurrent || value === initial || test()}
          value={value.location}
          onChange={({ target }) => onChange({ ...value, location: target.value })}
        />
        <TextField
          label="Branch"
          className="w-28"
          placeholder="Its default"
          spellCheck={false}
          value={value.branch}
          onChange={({ target }) => onChange({ ...value, branch: target.value })}
        />
        <Button className="mt-6" disabled={isBlank} isBusy={isCurrent && !tested.result} onClick={test}>
          Test
        </Button>
      </div>
      {isCurrent && tested.result && <Finding result={tested.result} />}
    </fieldset>
  );
}
