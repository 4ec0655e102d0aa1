import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { BandTable } from "@/lib/engines/task-plans/model";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import { Code, Nothing } from "../ui/text";
import { TaskLinks } from "./task-links";

const SOURCES: Record<BandTable["source"], ReactNode> = {
  default: "The default table applied.",
  override: (
    <>
      The table in <Code>rubric_bands_override</Code> applied.
    </>
  ),
  preset: (
    <>
      The three-band preset applied, since <Code>opus5_only</Code> is on. It outranks any other table.
    </>
  ),
};

interface BandsProps {
  base: string;
  table: BandTable;
  /** `agent` is the command that a task goes to, once that is settled. */
  tasks: { id: string; score: number; agent?: string }[];
  openTask(id: string): void;
}

export function Bands({ base, table, tasks, openTask }: BandsProps): ReactNode {
  return (
    <Section
      title="Bands"
      lead={SOURCES[table.source]}
      action={
        <Link className="link text-xs" href={`${base}/settings/configuration`}>
          Configuration
        </Link>
      }
    >
      <div className="overflow-hidden rounded-lg border">
        <table className="w-full text-left [&_td,&_th]:px-3 [&_td,&_th]:py-1.5">
          <thead className="bg-panel text-muted text-xs [&_th]:font-medium">
            <tr>
              <th className="w-20">Score</th>
              <th className="w-1/2">Agent command</th>
              <th>Tasks</th>
            </tr>
          </thead>
          <tbody>
            {table.bands.map(({ min, max, agent }) => {
              const own = tasks.filter(({ score }) => score >= min && score <= max);
              const [ids, command = agent] = [own.map(({ id }) => id), own[0]?.agent];
              return (
                <tr key={min} className={clsx("border-t", ids.length === 0 && "text-muted")}>
                  <td className="whitespace-nowrap tabular-nums">
                    {min}–{max}
                  </td>
                  <td>
                    <Code>{agent}</Code>
                    {command !== agent && (
                      <span className="text-muted text-xs"> has no command, so {command} stands in</span>
                    )}
                  </td>
                  <td>{ids.length > 0 ? <TaskLinks ids={ids} openTask={openTask} /> : <Nothing />}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
