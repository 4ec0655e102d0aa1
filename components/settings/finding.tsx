import type { ReactNode } from "react";
import { shortCommit } from "@/lib/formats/ids";
import type { Inspection } from "@/lib/services/workspaces/inspect-repository";
import { Callout } from "../ui/callout";
import { Code } from "../ui/text";
import type { ActionResult } from "../ui/use-action";

function accessOf({ role, forge, hasCredential, canPush }: Inspection): string {
  if (canPush && hasCredential) return "The credential can push.";
  if (canPush)
    return forge === "local" ? "" : "With no credential, pull requests are kept in Winnow, not on the forge.";
  const cause = hasCredential ? "The credential cannot push" : "Winnow cannot push there";
  const effect =
    role === "orchestration"
      ? "it will read events, but add none."
      : "you will get each change as a patch, not a pull request.";
  return `${cause}, so ${effect}${forge === "local" || hasCredential ? "" : " A token would change that."}`;
}

export function Finding({ result }: { result: ActionResult<Inspection> }): ReactNode {
  if (!result.ok || !result.value)
    return (
      <Callout tone="bad" role="alert">
        {result.message}
      </Callout>
    );
  const { found, warning, name, forge, defaultBranch, commit, canPush } = result.value;
  return (
    <Callout tone={warning || !canPush ? "warn" : "good"} role="status">
      <p>
        {found.length > 0 ? `Found ${found.join(", ")}` : "Readable"} {forge !== "local" && `in ${name} `}on{" "}
        <Code>{defaultBranch}</Code> at <Code>{shortCommit(commit)}</Code>. {warning} {accessOf(result.value)}
      </p>
    </Callout>
  );
}
