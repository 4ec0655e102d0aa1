import type { ReactNode } from "react";
import type { ReviewView } from "@/lib/services/proposals/view";
import { Advice } from "../ui/advice";
import { Callout } from "../ui/callout";

/** What will get in a delivery's way, said before anyone approves. */
export function Readiness({ view: { canPush, commandsBlock } }: { view: ReviewView }): ReactNode {
  const instead = canPush ? " Until then, Winnow pushes the branch and waits for your CI to pass it." : "";
  return (
    <>
      {commandsBlock && (
        <Callout tone="warn" title="Winnow cannot run these tests yet">
          <p>
            <Advice text={commandsBlock + instead} />
          </p>
        </Callout>
      )}
      {!canPush && (
        <Callout tone="warn" title="Winnow cannot push to this repository">
          <p>
            <Advice text="Take the change as a patch. For a pull request, give Winnow access in Settings → Repositories." />
          </p>
        </Callout>
      )}
    </>
  );
}
