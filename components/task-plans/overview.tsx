import { Pencil } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { plural } from "@/lib/formats/text";
import { TopRows } from "../harness/review/parts";
import { Row, Section } from "../ui/section";
import { Aside, Code } from "../ui/text";
import { Time } from "../ui/time";
import { Bands } from "./bands";
import { Gates } from "./gates";
import type { PlanProps, PlanReview } from "./parts";
import { DialogButton } from "./plan-dialog";
import { QuestionRow } from "./questions";
import { ReviewGraph } from "./review-graph";
import { SpecDialog } from "./spec-dialog";
import { Standing } from "./standing";
import { TextDialog } from "./text-dialog";

const RULING_WORDS = { bounce: "Went on after a second bounce", staleness: "Went on although the code had moved" };

function Changes({ shown: { rulings, amendments } }: { shown: PlanReview }): ReactNode {
  const rows = [
    ...rulings.map(({ about, by, at, reason }) => ({
      text: RULING_WORDS[about],
      detail: (
        <>
          {by}, <Time of={at} />
          {reason && `: ${reason}`}
        </>
      ),
    })),
    ...amendments.toReversed().map(({ by, summary }) => ({ text: summary, detail: by })),
  ];
  if (rows.length === 0) return null;
  return (
    <Section title="Changes and decisions">
      <TopRows>
        {rows.map(({ text, detail }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the same change can be made twice.
          <Row key={index}>
            {text}
            <Aside>{detail}</Aside>
          </Row>
        ))}
      </TopRows>
    </Section>
  );
}

export function PlanOverview(props: PlanProps): ReactNode {
  const { base, shown, openTask } = props;
  const { plan, schedule, settings } = shown;
  const graph = useRef<HTMLDivElement>(null);
  return (
    <>
      <div className="flex flex-wrap items-start gap-1.5">
        <div className="min-w-0 flex-1 basis-64">
          <h2 className="font-semibold text-base">The plan</h2>
          <p className="text-muted">
            <Code>{shown.path}</Code> in {shown.repository} ·{" "}
            <button type="button" className="link" onClick={() => graph.current?.scrollIntoView({ block: "center" })}>
              {plural(schedule.waves.length, "wave")}
            </button>
          </p>
        </div>
        <DialogButton shown={shown} label="Upload a spec…" dialog={(opened) => <SpecDialog {...opened} />} />
        <DialogButton
          shown={shown}
          label={
            <>
              <Pencil /> Edit the text
            </>
          }
          dialog={(opened) => <TextDialog {...opened} />}
        />
      </div>
      <Standing shown={shown} />
      <Gates {...props} />
      {plan.openQuestions.length > 0 && (
        <Section title="Open questions">
          <TopRows>
            {plan.openQuestions.map((question) => (
              <QuestionRow key={question.at.join()} shown={shown} question={question} />
            ))}
          </TopRows>
        </Section>
      )}
      <Section
        title="Waves"
        lead={`${plural(plan.tasks.length, "task")} in ${plural(schedule.waves.length, "wave")} of at most ${settings.max_wave_tasks}, each with its score. A line leads down to a task that waits.`}
      >
        <div ref={graph}>
          <ReviewGraph {...props} />
        </div>
      </Section>
      <Bands
        base={base}
        table={schedule.table}
        tasks={Object.entries(schedule.scores).map(([id, { score }]) => ({ id, score }))}
        openTask={openTask}
      />
      <Changes shown={shown} />
    </>
  );
}
