import { clsx } from "clsx";
import type { ReactNode } from "react";
import { unique } from "@/lib/engines/collections";
import { coverageOf, type MatrixCell, matrixOf, PRIORITIES } from "@/lib/engines/verification/matrix";
import type { CycleState } from "@/lib/engines/verification/model";
import { Badge, MarkBadge, TONES } from "../ui/badge";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import { NameLink } from "../ui/text";
import { CATEGORY_NAMES, PRIORITY_NAMES, RESULT_MARKS, roundName } from "./marks";
import { cyclePath } from "./paths";
import type { CycleScreen } from "./screen";

/** One round's own results, even if its fix was then reverted. */
export const atRound = (state: CycleState, round: number): CycleState => ({
  ...state,
  fixes: [],
  issues: [],
  exit: null,
  baseline: state.baseline.filter((check) => check.round === round),
  results: state.results.filter((result) => result.round === round),
});

function Cell({ base, number, cell }: CycleScreen & { cell: MatrixCell }): ReactNode {
  if (cell.entries.length === 0)
    return (
      <span className="block rounded border border-dashed py-0.5 text-center text-muted text-xs leading-[18px]">
        Empty
      </span>
    );
  return (
    <div className="flex flex-wrap gap-1">
      {cell.entries.map(({ scenario: { id }, result }) => {
        const [label, tone, Icon] = RESULT_MARKS[result?.status ?? "pending"];
        return (
          <Link
            key={id}
            href={cyclePath(base, number, { scenario: id, ...(result && { round: String(result.round) }) })}
            title={`${id}: ${label}`}
            aria-label={`${id}: ${label}`}
            className={clsx("grid size-6 place-items-center rounded ring-current hover:ring-1", TONES[tone])}
          >
            <Icon aria-hidden className="size-3.5" />
          </Link>
        );
      })}
    </div>
  );
}

function Rounds({ base, number, state, shown }: CycleScreen & { shown: number | null }): ReactNode {
  const rounds = unique(state.results.map(({ round }) => round));
  if (rounds.length < 2) return null;
  return (
    <nav aria-label="Rounds" className="flex flex-wrap gap-0.5 text-xs">
      {[...rounds, null].map((round) => (
        <Link
          key={round}
          scroll={false}
          href={cyclePath(base, number, round === null ? {} : { round: String(round) })}
          aria-current={round === shown ? "true" : undefined}
          className={clsx("rounded px-2 py-1", round === shown ? "bg-hover font-medium" : "text-muted hover:text-ink")}
        >
          {round === null ? "Now" : roundName(round)}
        </Link>
      ))}
    </nav>
  );
}

function Legend(): ReactNode {
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-3 gap-y-1 border-t px-3 py-2 text-muted text-xs">
      <li className="mr-auto">A square for each probe, by priority</li>
      {Object.values(RESULT_MARKS).map(([label, , Icon]) => (
        <li key={label} className="flex items-center gap-1">
          <Icon aria-hidden className="size-3" /> {label}
        </li>
      ))}
    </ul>
  );
}

/** `round` is null for the code as it stands. */
export function Grid({ round, ...screen }: CycleScreen & { round: number | null }): ReactNode {
  const { base, number, state } = screen;
  const shown = round === null ? state : atRound(state, round);
  return (
    <Section title="Six ways to break it" action={<Rounds {...screen} shown={round} />}>
      <div className="rounded-lg border">
        <table aria-label="Categories by priority" className="w-full table-fixed">
          <thead className="border-b text-left text-muted text-xs">
            <tr className="*:py-2 *:pr-3 *:font-medium">
              <th scope="col" className="w-[37%] pl-3 sm:w-[42%]">
                Category
              </th>
              {PRIORITIES.map((priority) => (
                <th key={priority} scope="col">
                  {PRIORITY_NAMES[priority]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody className="divide-y">
            {matrixOf(shown).map(({ category, status, byPriority }) => (
              <tr key={category} className="align-top *:py-2 *:pr-3">
                <th scope="row" className="pl-3 text-left">
                  <div className="flex min-h-6 flex-wrap items-center justify-between gap-x-2 gap-y-1">
                    <NameLink href={cyclePath(base, number, { tab: "scenarios", category })}>
                      {CATEGORY_NAMES[category]}
                    </NameLink>
                    {status === "empty" ? <Badge>Not covered</Badge> : <MarkBadge mark={RESULT_MARKS[status]} />}
                  </div>
                </th>
                {PRIORITIES.map((priority) => (
                  <td key={priority}>
                    <Cell {...screen} cell={byPriority[priority]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        <Legend />
      </div>
      {(state.exit || state.waitingFor) && <p className="wrap-anywhere text-muted text-xs">{coverageOf(shown)}</p>}
    </Section>
  );
}
