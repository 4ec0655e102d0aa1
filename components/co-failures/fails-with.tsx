import type { ReactNode } from "react";
import { type Filters, inCoFailureScope } from "@/lib/services/co-failures/find";
import { shortNameOf } from "@/lib/services/co-failures/heat-map";
import type { FailsWith as Partners } from "@/lib/services/co-failures/view-cluster";
import { resultTestPath } from "../health/test-name";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import { NameLink } from "../ui/text";
import { clusterPath } from "./paths";

export function FailsWith({ base, filters, of }: { base: string; filters: Filters; of: Partners | null }): ReactNode {
  if (!of) return null;
  const { test, cluster, count, firstTests } = of;
  const scope = inCoFailureScope("", filters);
  const links = (
    <span className="flex gap-3">
      <Link className="link" href={inCoFailureScope(`${base}/co-failures/pairs`, filters, { test: String(test) })}>
        Its pairs
      </Link>
      <Link className="link" href={clusterPath(base, cluster.member, scope)}>
        Its cluster
      </Link>
    </span>
  );
  return (
    <Section title="Fails with" action={links}>
      <p className="wrap-anywhere">
        {firstTests.map((other, index) => (
          <span key={other.id}>
            {index > 0 && " · "}
            <NameLink href={resultTestPath(base, other.id) + scope}>{shortNameOf(other)}</NameLink>
          </span>
        ))}
        {count > firstTests.length && ` and ${(count - firstTests.length).toLocaleString("en")} more`}
      </p>
    </Section>
  );
}
