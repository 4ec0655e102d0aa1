import type { ReactNode } from "react";
import { shortCommit } from "@/lib/formats/ids";
import type { Inspection } from "@/lib/services/workspaces/inspect-repository";
import { Callout } from "../ui/callout";
import { Code } from "../ui/text";
import type { ActionResult } from "../ui/use-action";

const WITHOUT_CREDENTIAL = {
  specs:
    "With no credential, Winnow can push only if this server's own account can, and keeps pull requests on its local forge.",
  orchestration: "With no credential, Winnow can add events only if this server's own account can push.",
};
const READ_ONLY = {
  specs: "The credential cannot push, so Winnow can scan but not open pull requests.",
  orchestration: "The credential cannot push, so Winnow can read events but not add any.",
};

/** What Winnow will not be able to do there. It writes nothing to a code repository. */
function limitOf({ role, forge, canPush }: Inspection): string | null {
  if (forge === "local" || role === "code" || canPush) return null;
  return (canPush === null ? WITHOUT_CREDENTIAL : READ_ONLY)[role];
}

export function Finding({ result }: { result: ActionResult<Inspection> }): ReactNode {
  if (!result.ok || !result.value)
    return (
      <Callout tone="bad" role="alert">
        {result.message}
      </Callout>
    );
  const { found, warning, name, forge, defaultBranch, commit, canPush } = result.value;
  const limit = limitOf(result.value);
  return (
    <Callout tone={warning || limit ? "warn" : "good"} role="status">
      <p>
        {found.length > 0 ? `Found ${found.join(", ")}` : "Readable"} {forge !== "local" && `in ${name} `}on{" "}
        <Code>{defaultBranch}</Code> at <Code>{shortCommit(commit)}</Code>. {warning}{" "}
        {canPush ? "The credential can push." : limit}
      </p>
    </Callout>
  );
}
