import { ShieldAlert } from "lucide-react";
import type { ReactNode } from "react";
import { unique } from "@/lib/engines/collections";
import type { PlanTask } from "@/lib/formats/task-plan/model";
import type { PlanItemDetail } from "@/lib/services/task-plans/view";
import { TopRows } from "../harness/review/parts";
import { Badge } from "../ui/badge";
import { Facts, Row, Section } from "../ui/section";
import { Aside, Code } from "../ui/text";
import { CommandButton } from "./command-button";
import type { PlanProps } from "./parts";
import { DialogButton } from "./plan-dialog";
import { ReviewGraph } from "./review-graph";
import { ScoreSum } from "./score-sum";
import { OverrideDialog } from "./small-forms";
import { TaskClaims } from "./task-claims";

function Files({ task: { declaredFiles, grounding } }: { task: PlanTask }): ReactNode {
  if (declaredFiles.length === 0) return null;
  return (
    <Section title="Declared files">
      <TopRows>
        {unique(declaredFiles).map((file) => {
          const entry = grounding?.find(({ path }) => path === file);
          return (
            <Row key={file} end={entry?.disposition && <Badge>{entry.disposition}</Badge>}>
              <Code>{file}</Code>
              {entry?.evidence && <Aside>{entry.evidence}</Aside>}
            </Row>
          );
        })}
      </TopRows>
    </Section>
  );
}

export function TaskEvidence({
  detail,
  ...props
}: PlanProps & { detail: PlanItemDetail & { type: "task" } }): ReactNode {
  const { shown } = props;
  const { task, score, agent, dependents } = detail;
  const risks = task.facets?.risks.map(({ at, class: name, cite }) => (
    <p key={at.join()}>
      <Badge tone="warn" icon={ShieldAlert}>
        {name}
      </Badge>{" "}
      <Code>{cite}</Code>
    </p>
  ));
  return (
    <>
      <Facts
        of={{
          Requirements: task.requirements?.join(", ") || "None",
          Risks: risks?.length ? <div className="space-y-1">{risks}</div> : "None",
        }}
      />
      <TaskClaims shown={shown} task={task} />
      <Files task={task} />
      {score && agent && (
        <>
          <Section
            title="Score"
            action={
              <div className="flex flex-wrap justify-end gap-1.5">
                {task.scoreOverride && (
                  <CommandButton
                    shown={shown}
                    variant="quiet"
                    command={{ type: "score", task: task.id, score: null, reason: "" }}
                  >
                    Remove the override
                  </CommandButton>
                )}
                <DialogButton
                  shown={shown}
                  variant="quiet"
                  label="Override…"
                  dialog={(opened) => <OverrideDialog {...opened} task={task} score={score} />}
                />
              </div>
            }
          >
            <ScoreSum of={score} reason={task.scoreOverride?.reason} agent={agent} />
          </Section>
          <Section
            title="Its place"
            lead={task.dependsOn.length + dependents.length === 0 && "It waits for no task, and none waits for it."}
          >
            <ReviewGraph {...props} around={task.id} />
          </Section>
        </>
      )}
    </>
  );
}
