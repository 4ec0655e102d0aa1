import type { ReactNode } from "react";
import type { Issue } from "@/lib/engines/verification/model";
import { isNitpick } from "@/lib/engines/verification/verdict";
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
  issues,
  within,
}: CycleScreen & { issues: Issue[]; within?: string }): ReactNode {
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
            {issue.scenario && issue.scenario !== within && (
              <>
                {" · "}
                <Link className="link" href={cyclePath(base, number, { scenario: issue.scenario })}>
                  {issue.scenario}
                </Link>
              </>
            )}
          </Aside>
        </Row>
      ))}
    </Rows>
  );
}
