import type { ReactNode } from "react";
import { pullNowAction, turnOffPullAction, turnOnPullAction } from "@/app/w/[slug]/runs/add/pull-actions";
import { denial } from "@/lib/engines/review/permissions";
import { plural } from "@/lib/formats/text";
import { type ArtifactNote, listPulls, type PullView } from "@/lib/services/artifacts/view";
import type { WorkspaceContext } from "@/lib/services/context";
import { ActionButton } from "../ui/action-button";
import { ActionForm } from "../ui/action-form";
import { Badge } from "../ui/badge";
import { Callout } from "../ui/callout";
import { TextField } from "../ui/field";
import { Row, Rows, Section } from "../ui/section";
import { Aside } from "../ui/text";
import { Time } from "../ui/time";
import { KeepFresh } from "./keep-fresh";

const NOTE_LABELS: Record<string, string> = {
  skipped: "Skipped",
  taken: "Partly read",
  waiting: "Will be tried again",
};

function progressOf({ counts: { taken, skipped, waiting }, isListingOlder, pulledAt, error }: PullView): string {
  if (taken + skipped + waiting > 0) {
    const parts = [
      `${plural(taken, "artifact")} taken`,
      skipped && `${skipped} skipped`,
      waiting && `${waiting} to go`,
    ];
    return `${parts.filter(Boolean).join(", ")}${isListingOlder ? ", and looking for older ones" : ""}.`;
  }
  if (error) return "Nothing has been pulled.";
  return pulledAt && !isListingOlder
    ? "No artifact that GitHub still keeps has such a name."
    : "Looking for artifacts.";
}

function Notes({ notes }: { notes: ArtifactNote[] }): ReactNode {
  return (
    <Rows>
      {notes.map(({ id, name, url, status, note, createdAt }) => (
        <Row key={id} end={<Badge tone={status === "skipped" ? "neutral" : "warn"}>{NOTE_LABELS[status]}</Badge>}>
          <a className="link" href={url}>
            {name}
          </a>{" "}
          <span className="text-muted">
            <Time of={createdAt} />
          </span>
          <Aside>{note}</Aside>
        </Row>
      ))}
    </Rows>
  );
}

function Pull({ ctx, pull }: { ctx: WorkspaceContext; pull: PullView }): ReactNode {
  const { repository, isOn, isDue, pulledAt, error, notes } = pull;
  const { slug } = ctx.workspace;
  const notAdmin = denial(ctx.grant, "configure");
  return (
    <div className="space-y-3 rounded-lg border p-3">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="wrap-anywhere min-w-0 flex-1 basis-52">
          <h3 className="font-medium">
            {repository} <Badge tone={isOn ? "good" : "neutral"}>{isDue ? "Pulling" : isOn ? "On" : "Off"}</Badge>
          </h3>
          {isOn && (
            <p role="status" className="text-muted">
              {progressOf(pull)}{" "}
              {pulledAt && (
                <>
                  Last pulled <Time of={pulledAt} />.
                </>
              )}
            </p>
          )}
        </div>
        <div className="flex gap-2">
          {isOn && !denial(ctx.grant, "upload") && (
            <ActionButton action={pullNowAction.bind(null, slug, repository)}>Pull now</ActionButton>
          )}
          {isOn && !notAdmin && (
            <ActionButton variant="quiet" action={turnOffPullAction.bind(null, slug, repository)}>
              Turn off
            </ActionButton>
          )}
        </div>
      </div>
      {error && (
        <Callout tone="warn" title="The last pull stopped">
          <p>{error}</p>
        </Callout>
      )}
      <ActionForm
        action={turnOnPullAction.bind(null, slug, repository)}
        submit={isOn ? "Save and look again" : "Turn on"}
        variant={isOn ? "secondary" : "primary"}
        blockedBy={notAdmin}
      >
        <TextField
          name="pattern"
          label="Artifact names"
          hint="Patterns with commas between them. * stands for any text, and a leading ! leaves names out."
          defaultValue={pull.pattern}
          readOnly={!!notAdmin}
          required
        />
      </ActionForm>
      {isOn && notes.length > 0 && <Notes notes={notes} />}
      {isOn && <KeepFresh everyMs={isDue ? 2000 : 20_000} />}
    </div>
  );
}

export async function PullSection({ ctx }: { ctx: WorkspaceContext }): Promise<ReactNode> {
  const pulls = await listPulls(ctx);
  const lead =
    pulls.length > 0
      ? "Winnow fetches the reports that your workflows keep as artifacts, starting with the runs that GitHub still has."
      : "Connect a GitHub repository with a credential in Settings, and Winnow can fetch the reports that its workflows keep as artifacts, past runs included.";
  return (
    <Section title="Pull from GitHub Actions" lead={lead}>
      {pulls.map((pull) => (
        <Pull key={pull.repository} ctx={ctx} pull={pull} />
      ))}
    </Section>
  );
}
