"use client";

import { clsx } from "clsx";
import type { ReactNode } from "react";
import { OUTCOMES } from "@/lib/engines/health/history";
import type { ClusterView } from "@/lib/services/co-failures/view-cluster";
import { MARKS } from "../health/strip";
import { TestName } from "../health/test-name";
import { Link } from "../ui/link";
import { Status } from "../ui/status";

interface AlignedStripsProps extends Pick<ClusterView, "members" | "runs"> {
  base: string;
  scope: string;
}

function Mark({ code }: { code: string }): ReactNode {
  const outcome = OUTCOMES[Number(code)];
  const [label, look] = outcome ? MARKS[outcome] : ["did not run", "h-4"];
  return <span role="img" aria-label={label} title={label} className={clsx("mx-auto block w-4 rounded-xs", look)} />;
}

/** A row for each test and a column for each run. A client component, so that thousands of marks are sent as digits. */
export function AlignedStrips({ base, scope, members, runs }: AlignedStripsProps): ReactNode {
  return (
    <>
      <section aria-label="Results by run" className="relative max-h-[32rem] overflow-auto rounded-lg border">
        <table className="w-full border-separate border-spacing-0">
          <thead className="sticky top-0 z-20 bg-panel text-muted text-xs">
            <tr className="align-bottom *:border-b *:font-medium">
              <th scope="col" className="sticky left-0 bg-panel px-3 py-2 text-left">
                Test
              </th>
              {runs.map(({ number, isOutage }) => (
                <th key={number} scope="col" className={clsx("w-6 p-0", isOutage && "bg-warn-soft text-warn")}>
                  <Link
                    href={`${base}/runs/${number}`}
                    className="block w-6 rotate-180 whitespace-nowrap px-2 text-left leading-6 [writing-mode:vertical-rl] hover:text-accent"
                  >
                    #{number}
                    {isOutage && " outage"}
                  </Link>
                </th>
              ))}
              <td className="w-full" />
            </tr>
          </thead>
          <tbody>
            {members.map((test) => (
              <tr key={test.id} className="*:border-b last:*:border-b-0">
                <th scope="row" className="sticky left-0 z-10 bg-page px-3 py-1 text-left font-normal">
                  <div className="w-max max-w-32 md:max-w-80">
                    <TestName base={base} test={test} query={scope} />
                    {test.isSuspect && <Status of="flaky_suspect" />}
                  </div>
                </th>
                {runs.map(({ number }, index) => (
                  <td key={number} className="p-0">
                    <Mark code={test.marks.charAt(index)} />
                  </td>
                ))}
                <td />
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <ul aria-label="Legend of results" className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
        {Object.values(MARKS).map(([label, look]) => (
          <li key={label} className="flex items-center gap-1.5">
            <span className={clsx("w-3 rounded-xs", look)} /> {label}
          </li>
        ))}
        <li>blank: did not run</li>
      </ul>
    </>
  );
}
