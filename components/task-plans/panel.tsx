import type { ReactNode } from "react";
import { GATE_WORDS } from "@/lib/engines/task-plans/gate-words";
import type { ReviewItem } from "@/lib/services/proposals/view";
import { DispatchLink } from "../dispatch/link";
import { TopRows } from "../harness/review/parts";
import type { KindPanel } from "../review/kind-panel";
import { RefusalNote } from "../review/refusal-note";
import { Rows, Section } from "../ui/section";
import { Aside } from "../ui/text";
import { GateBadge } from "./gates";
import { keyOfMiss, MissRow } from "./misses";
import { PlanOverview } from "./overview";
import { detailOf, markOfMisses, overviewOf, planPropsOf } from "./parts";
import { DialogHost } from "./plan-dialog";
import { QuestionRow } from "./questions";
import { TaskEvidence } from "./task-evidence";
import { AmendItemDialog } from "./text-dialog";

function reasonOf(item: ReviewItem): string {
  const detail = detailOf(item);
  if (detail.type === "plan") return "What the gates found in the plan as a whole, and in its spec";
  if (detail.type === "question")
    return detail.question.proposedDefault && !detail.question.answer
      ? "Accepting it takes the proposed answer"
      : "An answer is written into the plan";
  if (item.state === "rejected") return "It is taken out of the plan";
  return detail.wave ? `In wave ${detail.wave}` : "No wave can take it, since it is in a cycle or behind one";
}

const Evidence: KindPanel["Evidence"] = ({ item, ...panel }) => {
  const props = planPropsOf(panel);
  const detail = detailOf(item);
  return (
    <DialogHost>
      {item.refusals.map(
        (refusal) =>
          refusal.code === "file" && <RefusalNote key={refusal.code} {...refusal} title="It cannot be committed" />,
      )}
      {detail.misses.length > 0 && (
        <Section title="Misses">
          <TopRows>
            {detail.misses.map((miss) => (
              <MissRow key={keyOfMiss(miss)} {...props} miss={miss} under="item" />
            ))}
          </TopRows>
        </Section>
      )}
      {detail.type === "task" && <TaskEvidence {...props} detail={detail} />}
      {detail.type === "question" && (
        <Rows>
          <QuestionRow shown={props.shown} question={detail.question} />
        </Rows>
      )}
    </DialogHost>
  );
};

const ListRow: KindPanel["ListRow"] = ({ item }) => {
  const detail = detailOf(item);
  const isTask = detail.type === "task";
  const hints = [
    isTask ? detail.wave && `Wave ${detail.wave}` : item.label,
    isTask && detail.score && `Score ${detail.score.score}`,
    markOfMisses(detail.misses)?.[0],
    item.needsNewLook && "changed",
  ];
  return (
    <>
      <span className="wrap-anywhere line-clamp-2 font-medium">{item.subject}</span>
      <Aside>{hints.filter(Boolean).join(" · ")}</Aside>
    </>
  );
};

const Verdicts: NonNullable<KindPanel["Aside"]> = ({ review: { view }, openOverview }): ReactNode =>
  !!view.overview && (
    <Section
      title="Verdicts"
      action={
        <button type="button" className="link text-xs" onClick={openOverview}>
          See the gates
        </button>
      }
    >
      <dl className="space-y-1">
        {overviewOf(view).gates.map((result) => (
          <div key={result.gate} className="flex items-center justify-between gap-3">
            <dt className="text-muted">{GATE_WORDS[result.gate].label}</dt>
            <dd>
              <GateBadge gate={result} />
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );

export const taskPlanPanel: KindPanel = {
  summarize: (item) => ({
    title: detailOf(item).type === "question" ? item.label : item.subject,
    reason: reasonOf(item),
  }),
  Evidence,
  ListRow,
  overview: {
    label: "Gates and waves",
    Page: (panel) => (
      <DialogHost>
        <PlanOverview {...planPropsOf(panel)} />
      </DialogHost>
    ),
    opensFirst: true,
  },
  Aside: (panel) => (
    <>
      <DispatchLink base={panel.base} view={panel.review.view} />
      <Verdicts {...panel} />
    </>
  ),
  AmendDialog: AmendItemDialog,
};
