"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { RepositoryInput } from "@/lib/services/workspaces/inspect-repository";
import { ActionForm } from "../ui/action-form";
import { Button } from "../ui/button";
import { TextField } from "../ui/field";
import type { ActionResult } from "../ui/use-action";
import { type Inspect, RepositoryField } from "./repository-field";

export interface WorkspaceForm {
  name: string;
  repositories: RepositoryInput[];
}

interface RepositoriesFormProps {
  initial?: RepositoryInput[];
  asksForName?: boolean;
  submit: string;
  inspect: Inspect;
  save(form: WorkspaceForm): Promise<ActionResult>;
}

const blank = (role: RepositoryInput["role"]): RepositoryInput => ({ role, location: "", branch: "" });

export function RepositoriesForm({
  initial = [],
  asksForName,
  submit,
  inspect,
  save,
}: RepositoriesFormProps): ReactNode {
  const [name, setName] = useState("");
  const [repositories, setRepositories] = useState(() => [
    ...(["specs", "orchestration"] as const).map((role) => initial.find((known) => known.role === role) ?? blank(role)),
    ...initial.filter(({ role }) => role === "code"),
  ]);
  return (
    <ActionForm
      submit={submit}
      action={() => save({ name, repositories: repositories.filter(({ location }) => location.trim() !== "") })}
    >
      {asksForName && (
        <TextField
          label="Name"
          placeholder="Your product"
          value={name}
          onChange={({ target }) => setName(target.value)}
          required
        />
      )}
      {repositories.map((repository, index) => (
        <RepositoryField
          // biome-ignore lint/suspicious/noArrayIndexKey: rows are only ever added, and one is dropped by leaving it empty.
          key={index}
          value={repository}
          inspect={inspect}
          onChange={(changed) => setRepositories(repositories.with(index, changed))}
        />
      ))}
      <Button variant="quiet" className="-ml-2.5" onClick={() => setRepositories([...repositories, blank("code")])}>
        <Plus /> Add a code repository
      </Button>
    </ActionForm>
  );
}
