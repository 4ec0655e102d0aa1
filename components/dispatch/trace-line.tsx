import type { ReactNode } from "react";
import { type SettingValue, settingText } from "@/lib/formats/config";
import type { CommandView } from "@/lib/services/diagnosis/view";
import type { TraceLine } from "@/lib/services/dispatch/view-types";
import { CommandDetail } from "../diagnosis/attempts";
import { Message } from "../health/run-parts";
import { Badge } from "../ui/badge";
import { Facts, Row, Rows, Section } from "../ui/section";
import { Code, Json } from "../ui/text";
import { Time } from "../ui/time";

type UsedSetting = { key: string; value: SettingValue; layer: string };

function UsedSettings({ settings }: { settings: UsedSetting[] }): ReactNode {
  return (
    <Rows>
      {settings.map(({ key, value, layer }) => (
        <Row key={key} end={<Badge tone={layer === "default" ? "neutral" : "accent"}>{layer}</Badge>}>
          <Code>
            <span className="text-muted">{key}:</span> {settingText(value)}
          </Code>
        </Row>
      ))}
    </Rows>
  );
}

export function TraceLineDetail({ line }: { line: TraceLine & { log: CommandView | null } }): ReactNode {
  const { kind, summary, unit, actor, at, detail, log } = line;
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
      {detail !== null && !log && (
        <Section title="Detail">
          {kind === "settings" ? <UsedSettings settings={detail as UsedSetting[]} /> : <Json value={detail} />}
        </Section>
      )}
    </>
  );
}
