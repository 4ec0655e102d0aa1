"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Inspection } from "@/lib/services/workspaces/inspect-repository";
import type { RepositoryInput } from "@/lib/services/workspaces/locate";
import { ActionForm } from "../ui/action-form";
import { Button } from "../ui/button";
import { TextField } from "../ui/field";
import type { ActionResult } from "../ui/use-action";
import { inputOf, lenderOf, type RepositoryDraft, withChange } from "./repository-draft";
import { RepositoryField } from "./repository-field";

export interface WorkspaceForm {
  name: string;
  repositories: RepositoryInput[];
}

interface RepositoriesFormProps {
  initial?: RepositoryDraft[];
  asksForName?: boolean;
  submit: string;
  inspect(repository: RepositoryInput, others: RepositoryInput[]): Promise<ActionResult<Inspection>>;
  save(form: WorkspaceForm): Promise<ActionResult>;
}

const blank = (role: RepositoryDraft["role"]): RepositoryDraft => ({ role, location: "", branch: "" });
const draftsOf = (stored: RepositoryDraft[]): RepositoryDraft[] => {
  const [code = blank("code"), ...moreCode] = stored.filter(({ role }) => role === "code");
  const specfuse = (["specs", "orchestration"] as const).map(
    (role) => stored.find((known) => known.role === role) ?? blank(role),
  );
  return [code, ...moreCode, ...specfuse];
};
const inputsOf = (drafts: RepositoryDraft[]): RepositoryInput[] =>
  drafts.filter(({ location }) => location.trim() !== "").map(inputOf);

export function RepositoriesForm({
  initial = [],
  asksForName,
  submit,
  inspect,
  save,
}: RepositoriesFormProps): ReactNode {
  const [name, setName] = useState("");
  const [repositories, setRepositories] = useState(() => draftsOf(initial));
  // Saving changes what is stored. Any other refresh of the page must leave what is being typed.
  const stored = JSON.stringify(initial);
  const [shown, setShown] = useState(stored);
  if (shown !== stored) {
    setShown(stored);
    setRepositories(draftsOf(initial));
  }

  async function saveAndForget(): Promise<ActionResult> {
    const result = await save({ name, repositories: inputsOf(repositories) });
    if (result.ok) setRepositories((drafts) => drafts.map((draft) => ({ ...draft, credential: undefined })));
    return result;
  }

  const fieldsFor = (isCode: boolean): ReactNode =>
    repositories.map(
      (repository, index) =>
        (repository.role === "code") === isCode && (
          <RepositoryField
            // biome-ignore lint/suspicious/noArrayIndexKey: rows are only ever added, and one is dropped by leaving it empty.
            key={index}
            draft={repository}
            lender={lenderOf(repositories, repository)}
            inspect={() => inspect(inputOf(repository), inputsOf(repositories.toSpliced(index, 1)))}
            onChange={(change) => setRepositories(withChange(repositories, index, change))}
          />
        ),
    );

  return (
    <ActionForm submit={submit} action={saveAndForget}>
      {asksForName && (
        <TextField
          label="Name"
          placeholder="Your product, or leave it to the repository's name"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      )}
      {fieldsFor(true)}
      <Button variant="quiet" className="-ml-2.5" onClick={() => setRepositories([...repositories, blank("code")])}>
        <Plus /> Add another code repository
      </Button>
      <p className="border-t pt-4 text-muted">
        With Specfuse, Winnow also curates your test plans. Otherwise leave these two empty.
      </p>
      {fieldsFor(false)}
    </ActionForm>
  );
}
