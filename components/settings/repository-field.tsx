import { type ReactNode, useRef, useState } from "react";
import { type ForgeName, guessForge, isOnHost } from "@/lib/formats/repository-address";
import type { Inspection } from "@/lib/services/workspaces/inspect-repository";
import { Button } from "../ui/button";
import { SelectField, TextField } from "../ui/field";
import { type ActionResult, UNREACHABLE } from "../ui/use-action";
import { CredentialField } from "./credential-field";
import { Finding } from "./finding";
import { FORGES } from "./forges";
import { forgeOfDraft, type RepositoryDraft, siteOfDraft, storedOf } from "./repository-draft";

interface RepositoryFieldProps {
  draft: RepositoryDraft;
  /** The row whose credential it shares. */
  lender?: RepositoryDraft;
  onChange(change: Partial<RepositoryDraft>): void;
  inspect(): Promise<ActionResult<Inspection>>;
}

/** A finding holds only for the row, and the shared credential, that were tested. */
interface Test {
  draft: RepositoryDraft;
  lent: RepositoryDraft["credential"];
  result: ActionResult<Inspection> | null;
}

const ROLES = {
  specs: ["Specs repository", "Test plans and acceptance criteria, under product/."],
  orchestration: ["Orchestration repository", "Registries and event logs. Without it, regression protection is off."],
  code: ["Code repository", "The one with your tests. This is all that most teams need."],
} as const;

export function RepositoryField({ draft, lender, onChange, inspect }: RepositoryFieldProps): ReactNode {
  const [label, hint] = ROLES[draft.role];
  const [tested, setTested] = useState<Test | null>(null);
  const [isEdited, setEdited] = useState(false);
  const latest = useRef<Test>(null);

  async function test(): Promise<void> {
    const started = { draft, lent: lender?.credential, result: null };
    latest.current = started;
    setTested(started);
    const result = await inspect().catch(() => UNREACHABLE);
    if (latest.current === started) setTested({ ...started, result });
  }

  const location = draft.location.trim();
  const isCurrent = tested?.draft === draft && tested.lent === lender?.credential;
  const isHosted = isOnHost(location);
  // Otherwise a private repository would fail before its credential could be typed.
  const isReady = location !== "" && (!isHosted || !!storedOf(draft) || !!lender?.credential);
  const isGitHubCom = guessForge(location) === "github";
  return (
    <fieldset aria-label={`${label} settings`} className="min-w-0 space-y-2">
      <div className="flex flex-wrap items-start gap-2">
        <TextField
          label={label}
          hint={hint}
          className="flex-1 max-sm:basis-full"
          placeholder="https://github.com/owner/name, or a path"
          spellCheck={false}
          onBlur={() => isEdited && isReady && !isCurrent && test()}
          value={draft.location}
          onChange={({ target }) => {
            setEdited(true);
            onChange({ location: target.value });
          }}
        />
        <TextField
          label="Branch"
          className="w-28 max-sm:flex-1"
          placeholder="Its default"
          spellCheck={false}
          value={draft.branch}
          onChange={({ target }) => onChange({ branch: target.value })}
        />
        <Button className="mt-6" disabled={location === ""} isBusy={isCurrent && !tested.result} onClick={test}>
          Test
        </Button>
      </div>
      {isHosted && (
        <div className="flex flex-wrap items-start gap-2 border-l-2 pl-3">
          <SelectField
            label="Forge"
            className="w-40"
            options={
              isGitHubCom ? { local: FORGES.local, github: FORGES.github } : { ...FORGES, github: "GitHub Enterprise" }
            }
            value={forgeOfDraft(draft)}
            onChange={({ target }) => onChange({ forge: target.value as ForgeName })}
          />
          {siteOfDraft(draft) ? (
            <div className="min-w-56 flex-1">
              <CredentialField draft={draft} lender={lender} onChange={(credential) => onChange({ credential })} />
            </div>
          ) : (
            <p className="min-w-56 flex-1 self-end text-muted text-xs">
              Choose its forge to give a token and get pull requests there. Plain git uses the server's own git access.
            </p>
          )}
        </div>
      )}
      {isCurrent && tested.result && <Finding result={tested.result} />}
    </fieldset>
  );
}
