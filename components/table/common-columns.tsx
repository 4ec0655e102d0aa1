import type { ReactNode } from "react";
import { Link } from "../ui/link";
import { Nothing } from "../ui/text";
import { Time } from "../ui/time";
import type { Column } from "./table";

export function timeColumn<Field extends string>(header: string, field: Field): Column<Record<Field, Date>> {
  return {
    header,
    isSortable: true,
    cell: (row) => (
      <span className="text-muted">
        <Time of={row[field]} />
      </span>
    ),
  };
}

export function proposalColumn(base: string): Column<{ proposalNumber: number | null }> {
  const cell = ({ proposalNumber: number }: { proposalNumber: number | null }): ReactNode =>
    number ? (
      <Link className="link" href={`${base}/proposals/${number}`}>
        #{number}
      </Link>
    ) : (
      <Nothing />
    );
  return { header: "Proposal", cell };
}
