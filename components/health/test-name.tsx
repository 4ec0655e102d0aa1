import type { ReactNode } from "react";
import type { KnownTest } from "@/lib/engines/health/history";
import { shorten } from "@/lib/formats/text";
import { Badge } from "../ui/badge";
import { Aside, NameLink } from "../ui/text";

export const resultTestPath = (base: string, id: number): string => `${base}/tests/results/${id}`;

export function whereIs({ place, file, suite }: KnownTest): string {
  return [place?.file ?? file, ...(place?.suite ?? suite)].filter(Boolean).join(" › ");
}

/** A test's title, leading to its page, with its file and suite underneath. `query` keeps the scope, and starts with `?`. */
export function TestName({ base, test, query = "" }: { base: string; test: KnownTest; query?: string }): ReactNode {
  return (
    <span className="wrap-anywhere block">
      <NameLink href={resultTestPath(base, test.id) + query}>{test.title || "(no name)"}</NameLink>{" "}
      {test.variant && <Badge>{shorten(test.variant, 40)}</Badge>}
      <Aside>{whereIs(test)}</Aside>
    </span>
  );
}
