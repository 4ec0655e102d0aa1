import type { ReactNode } from "react";
import { agentFor } from "@/lib/engines/task-plans/bands";
import type { BandTable, Score } from "@/lib/engines/task-plans/model";
import { type SettingKey, type SettingValue, settingText } from "@/lib/formats/config";
import type { CommandView } from "@/lib/services/diagnosis/view";
import type { TraceLine } from "@/lib/services/dispatch/view-types";
import { CommandDetail } from "../diagnosis/attempts";
import { Message } from "../health/run-parts";
import { SETTING_NAMES } from "../settings/setting-names";
import { ScoreSum } from "../task-plans/score-sum";
import { Badge } from "../ui/badge";
import { Data } from "../ui/data";
import { Facts, Row, Rows, Section } from "../ui/section";
import { Aside, Code } from "../ui/text";
import { Time } from "../ui/time";
import { ForecastBands } from "./forecast-bands";

type UsedSetting = { key: SettingKey; value: SettingValue; layer: string };

function UsedSettings({ settings }: { settings: UsedSetting[] }): ReactNode {
  return (
    <Rows>
      {settings.map(({ key, value, layer }) => (
        <Row key={key} end={<Badge tone={layer === "default" ? "neutral" : "accent"}>{layer}</Badge>}>
          {/* A trace outlives the settings that it recorded. */}
          {SETTING_NAMES[key]?.[1] ?? key}: <span className="font-medium">{settingText(value) || "none"}</span>
          <Aside>
            <Code>{key}</Code>
          </Aside>
        </Row>
      ))}
    </Rows>
  );
}

type PlanScores = { scores: Record<string, Score>; table: BandTable };

function Scores({ base, scores, table }: PlanScores & { base: string }): ReactNode {
  const tasks = Object.entries(scores).map(([id, sum]) => ({ id, ...sum }));
  return (
    <>
      <div className="grid items-start gap-4 sm:grid-cols-2">
        {tasks.map((task) => (
          <div key={task.id} id={`task-${task.id}`}>
            <Section title={task.id}>
              <ScoreSum of={task} agent={agentFor(task.score, table)} />
            </Section>
          </div>
        ))}
      </div>
      <ForecastBands base={base} table={table} tasks={tasks} />
    </>
  );
}

function Detail({ base, line: { kind, detail } }: { base: string; line: TraceLine }): ReactNode {
  // A harness plan's scores are no sums.
  if (kind === "scores" && "scores" in (detail as object)) return <Scores base={base} {...(detail as PlanScores)} />;
  return (
    <Section title="Detail">
      {kind === "settings" ? <UsedSettings settings={detail as UsedSetting[]} /> : <Data value={detail} />}
    </Section>
  );
}

export function TraceLineDetail({
  base,
  line,
}: {
  base: string;
  line: TraceLine & { log: CommandView | null };
}): ReactNode {
  const { summary, unit, actor, at, detail, log } = line;
  const [first, ...rest] = summary.split("\n");
  return (
    <>
      <Facts
        of={{
          What: first,
          Task: unit && <Code>{unit}</Code>,
          Who: actor,
          When: <Time of={at} />,
        }}
      />
      {rest.length > 0 && <Message text={rest.join("\n")} />}
      {log && (
        <Section title="Log">
          <CommandDetail command={log} />
        </Section>
      )}
      {detail !== null && !log && <Detail base={base} line={line} />}
    </>
  );
}
