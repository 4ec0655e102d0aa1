import type { ReactNode } from "react";
import type { Finding } from "@/lib/engines/dispatch/model";
import { Badge } from "../ui/badge";
import { Code } from "../ui/text";

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  if (findings.length === 0) return <p className="text-muted">It found nothing.</p>;
  return (
    <ul className="space-y-3">
      {findings.map(({ severity, text, quote, isVerified }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two findings may read the same, and none ever moves
        <li key={index} className="wrap-anywhere space-y-1">
          <p>
            {severity === "blocking" ? <Badge tone="bad">Blocking</Badge> : <Badge>Note</Badge>} {text}
          </p>
          {quote && isVerified ? (
            <p className="border-l-2 pl-2">
              <span className="block text-muted text-xs">
                {quote.file}:{quote.line}
              </span>
              <Code>{quote.text}</Code>
            </p>
          ) : (
            <p className="text-muted text-xs">
              Unverified: {quote ? `its quotation is not at ${quote.file}:${quote.line}.` : "it quotes no line."}
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
