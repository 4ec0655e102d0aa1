"use client";

import type { ReactNode } from "react";
import { Advice } from "./advice";
import { Callout } from "./callout";
import { CopyButton } from "./copy-button";
import type { ActionResult } from "./use-action";

function Secret({ text }: { text: string }): ReactNode {
  return (
    <div className="flex gap-2">
      <input
        readOnly
        value={text}
        aria-label="Secret"
        onFocus={(event) => event.target.select()}
        className="control min-w-0 flex-1 font-mono text-xs"
      />
      <CopyButton text={text} />
    </div>
  );
}

/** What an action had to say, if anything. */
export function Outcome({ result }: { result: ActionResult<unknown> | null }): ReactNode {
  if (!result?.message) return null;
  return (
    <Callout tone={result.ok ? "good" : "bad"} role={result.ok ? "status" : "alert"}>
      <p>
        <Advice text={result.message} />
      </p>
      {result.ok && result.secret && <Secret text={result.secret} />}
    </Callout>
  );
}
