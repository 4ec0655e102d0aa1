"use client";

import type { ReactNode } from "react";
import { Standalone } from "@/components/shell/standalone";
import { Button } from "@/components/ui/button";

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  const reference = error.digest ? ` The server's log has the cause, under ${error.digest}.` : "";
  return (
    <Standalone title="This page could not be shown" lead={`Your decisions are saved.${reference}`}>
      <Button onClick={() => window.location.reload()}>Try again</Button>
    </Standalone>
  );
}
