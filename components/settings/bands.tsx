import type { ReactNode } from "react";
import type { BandTable } from "@/lib/engines/task-plans/model";
import type { BandsView } from "@/lib/services/config/bands";
import { Badge } from "../ui/badge";
import { Link } from "../ui/link";
import { Row, Rows, Section } from "../ui/section";
import { Code } from "../ui/text";

const SOURCES: Record<BandTable["source"], string> = {
  default: "The default table applies.",
  override: "The table in rubric_bands_override applies.",
  preset: "The three-band preset applies, because opus5_only is on.",
};

export function Bands({ table, base }: { table: BandsView; base: string }): ReactNode {
  const fallback =
    table.source === "override"
      ? "Work in a band with no such command cannot be dispatched."
      : "Without one, the nearest band's command stands in, or else the first that can edit.";
  return (
    <Section
      title="Bands"
      lead={
        <>
          {SOURCES[table.source]} A task's score picks a band, and its work goes to the{" "}
          <Link className="link" href={`${base}/settings/agents`}>
            agent command
          </Link>{" "}
          of that name. {fallback}
        </>
      }
    >
      <Rows>
        {table.bands.map(({ min, max, agent, command }) => (
          <Row
            key={min}
            end={
              command !== agent && (
                <Badge tone={command ? "neutral" : "warn"}>{command ? `${command} stands in` : "No command"}</Badge>
              )
            }
          >
            <span className="inline-block w-20 tabular-nums">
              {min} to {max}
            </span>{" "}
            <Code>{agent}</Code>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
