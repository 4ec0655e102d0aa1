import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import type { ForgeCredential } from "@/lib/services/workspaces/credentials";
import { Button } from "../ui/button";
import { TextArea, TextField } from "../ui/field";
import { forgeOfDraft, type RepositoryDraft, storedOf } from "./repository-draft";

interface CredentialFieldProps {
  draft: RepositoryDraft;
  lender?: RepositoryDraft;
  onChange(credential: RepositoryDraft["credential"]): void;
}

const NO_TOKEN: ForgeCredential = { kind: "token", token: "" };
const NO_APP: ForgeCredential = { kind: "app", appId: "", privateKey: "" };
const STORED = {
  token: "A token is stored.",
  app: "A GitHub App's key is stored.",
  unreadable: "The stored credential cannot be decrypted. Replace it.",
};
const NEEDS = {
  github: "It needs to write contents, pull requests, issues and commit statuses.",
  gitea: "It needs the scopes write:repository, write:issue, read:user and read:organization.",
};
/** Keeps password managers from offering, or filling in, someone's own password. */
const PRIVATE = { autoComplete: "new-password", spellCheck: false, "data-1p-ignore": true, "data-lpignore": true };

function Status({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 sm:mt-6">
      <p className="flex items-center gap-1.5 text-muted">
        <KeyRound aria-hidden className="size-3.5 shrink-0" /> {text}
      </p>
      {children}
    </div>
  );
}

export function CredentialField({ draft, lender, onChange }: CredentialFieldProps): ReactNode {
  const { credential } = draft;
  const stored = storedOf(draft);
  const isGitHub = forgeOfDraft(draft) === "github";
  const choice = (label: string, next: RepositoryDraft["credential"]): ReactNode => (
    <Button onClick={() => onChange(next)}>{label}</Button>
  );

  if (credential === null)
    return <Status text="The credential is removed when you save.">{choice("Keep it", undefined)}</Status>;
  if (!credential && lender)
    return (
      <Status text={`Shares the ${lender.role} repository's credential.`}>{choice("Use another", NO_TOKEN)}</Status>
    );
  if (!credential && stored)
    return (
      <Status text={STORED[stored.kind]}>
        {choice("Replace", NO_TOKEN)}
        {choice("Remove", null)}
      </Status>
    );

  const typed = credential ?? NO_TOKEN;
  return (
    <div className="flex flex-wrap items-start gap-2">
      {typed.kind === "token" ? (
        <TextField
          label="Access token"
          hint={`${NEEDS[isGitHub ? "github" : "gitea"]} A public repository can be read without one.`}
          className="min-w-56 flex-1"
          type="password"
          value={typed.token}
          onChange={({ target }) => onChange({ ...typed, token: target.value })}
          {...PRIVATE}
        />
      ) : (
        <>
          <TextField
            label="App ID"
            className="w-24"
            value={typed.appId}
            onChange={({ target }) => onChange({ ...typed, appId: target.value })}
            {...PRIVATE}
          />
          <TextArea
            label="Private key"
            hint={`The App's .pem file. ${NEEDS.github}`}
            className="min-w-48 flex-1 [&>textarea]:max-h-20"
            value={typed.privateKey}
            onChange={({ target }) => onChange({ ...typed, privateKey: target.value })}
            {...PRIVATE}
          />
        </>
      )}
      <div className="flex basis-full gap-2 empty:hidden">
        {isGitHub && (typed.kind === "token" ? choice("Use a GitHub App", NO_APP) : choice("Use a token", NO_TOKEN))}
        {(lender || stored) && choice("Cancel", undefined)}
      </div>
    </div>
  );
}
