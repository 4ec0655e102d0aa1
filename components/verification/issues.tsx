import type { ReactNode } from "react";
import type { Issue } from "@/lib/engines/verification/model";
import { baselineOf, isNitpick } from "@/lib/engines/verification/verdict";
import { Badge } from "../ui/badge";
import { InlineCode } from "../ui/inline-code";
import { Link } from "../ui/link";
import { Row, Rows } from "../ui/section";
import { Aside, Code } from "../ui/text";
import { cyclePath } from "./paths";
import type { CycleScreen } from "./screen";

function Severity({ issue }: { issue: Issue }): ReactNode {
  if (isNitpick(issue)) return <Badge>Nitpick</Badge>;
  return issue.severity === "CRITICAL" ? <Badge tone="bad">Critical</Badge> : <Badge tone="warn">Low</Badge>;
}

/** `within` is the scenario whose page this is, which needs no link. */
export function Issues({
  base,
  number,
  state,
  issues,
  within,
}: CycleScreen & { issues: Issue[]; within?: string }): ReactNode {
  const logs = new Map(baselineOf(state).map(({ command, evidence }) => [command, evidence[0]?.path]));
  const linkOf = ({ scenario, location }: Issue): ReactNode => {
    const evidence = logs.get(location);
    if (scenario ? scenario === within : !evidence) return null;
    return (
      <>
        {" · "}
        <Link className="link" href={cyclePath(base, number, scenario ? { scenario } : { evidence: evidence ?? "" })}>
          {scenario ?? "Its log"}
        </Link>
      </>
    );
  };
  return (
    <Rows>
      {issues.map((issue) => (
        <Row
          key={`${issue.scenario} ${issue.location} ${issue.message}`}
          end={
            <>
              <span className="text-muted text-xs tabular-nums">Confidence {issue.confidence}</span>
              <Severity issue={issue} />
            </>
          }
        >
          <InlineCode text={issue.message} />
          <Aside>
            <Code>{issue.location}</Code>
            {linkOf(issue)}
          </Aside>
        </Row>
      ))}
    </Rows>
  );
}
