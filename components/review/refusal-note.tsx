import type { ReactNode } from "react";
import { sentence } from "@/lib/formats/sentence";
import { Callout } from "../ui/callout";

export function RefusalNote({ title, reason, remedy }: { title: string; reason: string; remedy: string }): ReactNode {
  return (
    <Callout tone="bad" title={`Refused: ${title}`}>
      <p>{sentence(reason)}</p>
      <p>
        <span className="font-medium">What would lift it.</span> {remedy}
      </p>
    </Callout>
  );
}
