"use client";

import type { ReactNode } from "react";
import { Callout } from "../ui/callout";
import { Link } from "../ui/link";
import { usePulse } from "./pulse";

/** What a reader of candidates must know before trusting them. */
export function ScanNotices({ base }: { base: string }): ReactNode {
  const { pulse } = usePulse();
  const logs = pulse?.scan.last?.logs;
  return (
    <>
      {pulse?.scan.error && (
        <Callout tone="bad" title="The last scan failed">
          {pulse.scan.error} What is shown comes from the scan before it.
        </Callout>
      )}
      {pulse?.hasSpecs && logs?.state === "off" && (
        <Callout tone="warn" title="Regression protection is off">
          <p>
            With no orchestration repository, Winnow cannot see open regressions.{" "}
            <Link className="link" href={`${base}/settings`}>
              Add one in Settings
            </Link>
            .
          </p>
        </Callout>
      )}
      {logs?.state === "unavailable" && (
        <Callout tone="bad" title="Every removal is refused for now">
          <p>
            The event logs might hold an open regression, and {logs.cause}.{" "}
            <Link className="link" href={`${base}/problems`}>
              See the cause
            </Link>
            .
          </p>
        </Callout>
      )}
    </>
  );
}
