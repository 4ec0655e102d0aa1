"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { unique } from "@/lib/engines/collections";
import { plural } from "@/lib/formats/text";
import type { ScopeChoices } from "@/lib/services/results/scope-choices";
import { useUrlState } from "../table/use-url-state";
import { Button } from "../ui/button";
import { Options } from "../ui/field";

const WINDOWS = [7, 30, 90, 365];
const nameOfBranch = (branch: string): string => ({ "": "Default branch", "*": "Every branch" })[branch] ?? branch;

/** Chooses the runs that a page is about. It goes among the page's actions. */
export function ScopeBar({ choices }: { choices: ScopeChoices }): ReactNode {
  const url = useUrlState();
  const { repositories, usualBranch, usualDays, until, runs, runsLeftOut, hasRuns } = choices;
  if (!hasRuns) return null;
  const branches = unique(["*", ...choices.branches, url.get("branch")]).filter((name) => name && name !== usualBranch);
  const windows = unique([...WINDOWS, usualDays, Number(url.get("days")) || usualDays]).sort((a, b) => a - b);
  return (
    <div className="flex flex-wrap items-center gap-2 max-sm:w-full max-sm:[&>select]:max-w-none max-sm:[&>select]:flex-[1_1_40%]">
      <span className="text-muted tabular-nums max-sm:order-last">
        {runsLeftOut > 0
          ? `The latest ${runs.toLocaleString("en")} of ${plural(runs + runsLeftOut, "run")}`
          : plural(runs, "run")}
      </span>
      {until && (
        <Button aria-label={`Stop looking back from run ${until}`} onClick={() => url.set({ until: "", page: "" })}>
          Up to run #{until} <X />
        </Button>
      )}
      {repositories.length > 1 && (
        <select
          aria-label="Repository"
          className="control max-w-44"
          value={url.get("repository")}
          onChange={(event) => url.set({ repository: event.target.value, page: "" })}
        >
          <option value="">Every repository</option>
          <Options of={Object.fromEntries(repositories.map((name) => [name, name]))} />
        </select>
      )}
      <select
        aria-label="Branch"
        className="control max-w-44"
        value={url.get("branch")}
        onChange={(event) => url.set({ branch: event.target.value, page: "" })}
      >
        <option value="">{nameOfBranch(usualBranch)}</option>
        <Options of={Object.fromEntries(branches.map((name) => [name, nameOfBranch(name)]))} />
      </select>
      <select
        aria-label="Period"
        className="control"
        value={url.get("days") || usualDays}
        onChange={({ target }) => url.set({ days: target.value === String(usualDays) ? "" : target.value, page: "" })}
      >
        <Options of={Object.fromEntries(windows.map((days) => [days, plural(days, "day")]))} />
        <option value="all">All history</option>
      </select>
    </div>
  );
}
