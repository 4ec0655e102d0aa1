"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { Callout } from "./callout";
import type { ActionResult } from "./use-action";

function Secret({ text }: { text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  // Browsers offer the clipboard only to pages on HTTPS or localhost.
  const canCopy = window.isSecureContext;
  return (
    <div className="flex gap-2">
      <input
        readOnly
        value={text}
        aria-label="Secret"
        onFocus={(event) => event.target.select()}
        className="control min-w-0 flex-1 font-mono text-xs"
      />
      {canCopy && (
        <Button onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}>
          {isCopied ? <Check /> : <Copy />} {isCopied ? "Copied" : "Copy"}
        </Button>
      )}
    </div>
  );
}

/** What an action had to say, if anything. */
export function Outcome({ result }: { result: ActionResult<unknown> | null }): ReactNode {
  if (!result?.message) return null;
  return (
    <Callout tone={result.ok ? "good" : "bad"} role={result.ok ? "status" : "alert"}>
      <p>{result.message}</p>
      {result.ok && result.secret && <Secret text={result.secret} />}
    </Callout>
  );
}
