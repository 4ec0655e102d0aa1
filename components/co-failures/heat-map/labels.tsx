import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Link } from "../../ui/link";
import { STATUSES } from "../../ui/status";
import type { Line } from "./grid";

interface LabelsProps {
  lines: Line[];
  /** Of a cell, in pixels. */
  size: number;
  current: number | undefined;
}

const keyOf = ({ block, test }: Line): string => `${block.member} ${test?.id}`;

interface RowLabelsProps extends LabelsProps {
  hasNames: boolean;
  pathOf(line: Line): string | undefined;
}

/** The map itself is the keyboard's way into a cluster, so this link is no stop for it. */
function ClusterLabel({ block: { number, explanation }, href }: { block: Line["block"]; href?: string }): ReactNode {
  return (
    <>
      {href ? (
        <Link href={href} tabIndex={-1} className="font-semibold hover:text-accent hover:underline">
          Cluster {number}
        </Link>
      ) : (
        <span className="font-semibold">Cluster {number}</span>
      )}
      <span className="ml-2 text-muted max-md:hidden">{STATUSES[explanation][0]}</span>
    </>
  );
}

export function RowLabels({ lines, size, current, hasNames, pathOf }: RowLabelsProps): ReactNode {
  return (
    <div
      aria-hidden
      className={clsx("sticky left-0 z-10 bg-page text-xs", hasNames ? "max-w-32 md:max-w-72" : "w-20 md:w-56")}
    >
      {lines.map((line, index) => {
        const { block, test } = line;
        if (test && !hasNames) return <div key={keyOf(line)} style={{ height: size }} />;
        return (
          <div
            key={keyOf(line)}
            style={{ height: size }}
            className={clsx(index === current ? "text-accent" : test && "text-muted")}
          >
            <p className={clsx("truncate px-2", hasNames ? "leading-5" : "pt-0.5 leading-4")}>
              {test?.name ?? <ClusterLabel block={block} href={pathOf(line)} />}
            </p>
          </div>
        );
      })}
    </div>
  );
}

export function ColumnLabels({ lines, size, current }: LabelsProps): ReactNode {
  return (
    <>
      <div className="sticky top-0 left-0 z-20 bg-page" />
      <div aria-hidden className="sticky top-0 z-10 flex items-end bg-page pt-2 text-xs">
        {lines.map((line, index) => (
          <p
            key={keyOf(line)}
            style={{ width: size }}
            className={clsx(
              "max-h-32 shrink-0 rotate-180 truncate leading-5 [writing-mode:vertical-rl]",
              index === current ? "text-accent" : "text-muted",
            )}
          >
            {line.test?.name}
          </p>
        ))}
      </div>
    </>
  );
}
