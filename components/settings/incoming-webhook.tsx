import type { ReactNode } from "react";
import type { IncomingWebhookView } from "@/lib/services/incoming-webhook/secret";
import { ActionButton } from "../ui/action-button";
import { Callout } from "../ui/callout";
import { Facts, Section } from "../ui/section";
import { Code } from "../ui/text";
import { Time } from "../ui/time";
import type { ActionResult } from "../ui/use-action";

interface IncomingWebhookProps {
  webhook: IncomingWebhookView;
  reveal(): Promise<ActionResult>;
  rotate(): Promise<ActionResult>;
}

const ROTATING = {
  title: "Rotate the secret?",
  consequence: "Winnow refuses deliveries until each repository's webhook has the new one. Polling goes on meanwhile.",
};

export function IncomingWebhook({ webhook: { url, secret, last }, reveal, rotate }: IncomingWebhookProps): ReactNode {
  const isStored = secret === "stored";
  return (
    <Section
      title="Incoming webhook"
      lead="Add it to each repository on its forge, and Winnow hears of pushes and merges at once. Without it, Winnow polls."
    >
      <Facts
        of={{
          URL: <Code>{url}</Code>,
          Events: "Pushes and pull requests, as JSON",
          "Last delivery": last ? (
            <>
              <Code>{last.event}</Code>, <Time of={last.at} />
            </>
          ) : (
            "None yet"
          ),
        }}
      />
      {secret === "unreadable" && (
        <Callout tone="bad">Its secret cannot be decrypted, so every delivery is refused. Make a new one.</Callout>
      )}
      <div className="flex flex-wrap gap-2">
        {isStored && (
          <ActionButton action={reveal} reportsInDialog>
            Show the secret
          </ActionButton>
        )}
        <ActionButton action={rotate} confirm={isStored ? ROTATING : undefined} reportsInDialog>
          {isStored ? "Rotate the secret" : "Make a secret"}
        </ActionButton>
      </div>
    </Section>
  );
}
