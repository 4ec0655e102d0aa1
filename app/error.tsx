"use client";

import type { ReactNode } from "react";
import { Standalone } from "@/components/shell/standalone";
import { Button, buttonClass } from "@/components/ui/button";

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  const cause = error.digest
    ? `The server's log has the cause, under ${error.digest}.`
    : `The browser says: ${error.message}`;
  return (
    <Standalone title="This page could not be shown" lead={`Your decisions are saved. ${cause}`}>
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" onClick={() => window.location.reload()}>
          Try again
        </Button>
        <a href="/" className={buttonClass()}>
          Go to the overview
        </a>
      </div>
    </Standalone>
  );
}
