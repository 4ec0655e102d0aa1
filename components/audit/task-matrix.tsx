import type { ReactNode } from "react";
import { FLAG_LABELS } from "@/lib/engines/audit/flags/finding";
import { stands } from "@/lib/engines/audit/judge/findings";
import { unique, uniqueBy } from "@/lib/engines/collections";
import type { Task } from "@/lib/formats/compozy/task";
import { plural } from "@/lib/formats/text";
import { type TaskMatrixRow, taskMatrix } from "@/lib/services/audit/matrices";
import { Table } from "../table/table";
import { Badge } from "../ui/badge";
import { Section } from "../ui/section";
import { Aside, NameLink, Nothing } from "../ui/text";
import { CoverageStrip } from "./coverage-strip";
import { auditPath } from "./paths";
import type { AuditScreen } from "./screen";
import { Guess, VERDICTS, Verdict, verdictOptions } from "./verdicts";

export function Priority({ task: { priority, prioritySource } }: { task: Task }): ReactNode {
  return (
    <>
      {priority} {prioritySource.isAssumed && <Guess why={prioritySource.reason}>assumed</Guess>}
    </>
  );
}

function Flags({ flags }: TaskMatrixRow): ReactNode {
  const standing = uniqueBy(flags.filter(stands), ({ flag }) => flag);
  if (standing.length === 0) return <Nothing />;
  return (
    <span className="flex flex-wrap gap-1 sm:w-32">
      {standing.map(({ flag, verdict }) => (
        <span key={flag} title={`${FLAG_LABELS[flag]}: ${verdict}`}>
          <Badge tone={VERDICTS[verdict][1]} icon={VERDICTS[verdict][2]}>
            {flag}
          </Badge>
        </span>
      ))}
    </span>
  );
}

export async function TaskMatrix({ base, number, query, judgement }: AuditScreen): Promise<ReactNode> {
  const statuses = unique(judgement.tasks.flatMap(({ task }) => task.status || []));
  const verdicts = verdictOptions("REOPEN", "FAIL", "PARTIAL", "BLOCKED", "PASS");
  return (
    <Section title="Tasks">
      <Table
        base={base}
        name="audit-tasks"
        label="Tasks"
        fixedFilters={{ audit: String(number) }}
        page={await taskMatrix(judgement, query)}
        idOf={({ task }) => task.path}
        empty={null}
        filters={[
          { name: "verdict", label: "Verdict", any: "Any verdict", options: verdicts },
          {
            name: "status",
            label: "Declared status",
            any: "Any status",
            options: Object.fromEntries(statuses.map((status) => [status, status])),
          },
        ]}
        columns={{
          task: {
            header: "Task",
            isSortable: true,
            isWide: true,
            cell: ({ slug, task }) => (
              <>
                <NameLink href={auditPath(base, number, { task: task.path })}>{task.title || task.name}</NameLink>
                <Aside>{[`${slug}/${task.name}`, task.type, task.complexity].filter(Boolean).join(" · ")}</Aside>
                {task.dependencies.length > 0 && <Aside>After {task.dependencies.join(", ")}</Aside>}
              </>
            ),
          },
          verdict: {
            header: "Verdict",
            isSortable: true,
            cell: ({ verdict, action }) => (
              <>
                <Verdict of={verdict} />
                {verdict !== "PASS" && verdict !== "REOPEN" && <Aside>{action}</Aside>}
              </>
            ),
          },
          status: { header: "Declared", isSortable: true, cell: ({ task }) => task.status || <Nothing /> },
          priority: { header: "Priority", isSortable: true, cell: ({ task }) => <Priority task={task} /> },
          criteria: { header: "Criteria", cell: ({ rows }) => <CoverageStrip rows={rows} /> },
          flags: { header: "Red flags", cell: (row) => <Flags {...row} /> },
          evidence: {
            header: "Evidence",
            cell: ({ commits, verification }) => (
              <>
                {plural(commits.length, "commit")}
                <Aside>{verification}</Aside>
              </>
            ),
          },
          bugs: {
            header: "Bugs",
            cell: ({ bugs }) =>
              bugs.length > 0 ? (
                <NameLink href={auditPath(base, number, { tab: "bugs" })}>{bugs.length}</NameLink>
              ) : (
                <Nothing />
              ),
            isNumeric: true,
          },
        }}
      />
    </Section>
  );
}
