import type { ReactNode } from "react";
import type { ReviewView } from "@/lib/services/proposals/view";
import { ButtonLink } from "../ui/button";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import { Status } from "../ui/status";

type Delivery = ReviewView["deliveries"][number];

const AFTER_MERGE: Partial<Record<Delivery["state"], string>> = {
  merged: "Preview and fire the event",
  emitted: "See the event",
  no_event: "See why it has no event",
};

export function DeliveryLinks({ base, deliveries }: { base: string; deliveries: Delivery[] }): ReactNode {
  const hrefOf = ({ id, state }: Delivery): string =>
    `${base}/deliveries/${id}${AFTER_MERGE[state] ? "" : "/pull-request"}`;
  const [first, second] = deliveries;
  if (!first) return null;
  if (!second) {
    const isWaiting = first.state === "open" || first.state === "merged";
    return (
      <ButtonLink variant={isWaiting ? "primary" : "secondary"} className="w-full" href={hrefOf(first)}>
        {AFTER_MERGE[first.state] ?? `Go to pull request #${first.number}`}
      </ButtonLink>
    );
  }
  return (
    <Section title="The stack" lead="Merge from the first to the last.">
      <ol className="space-y-1.5">
        {deliveries.map((delivery) => (
          <li key={delivery.id} className="flex items-center justify-between gap-2">
            <Link className="link" href={hrefOf(delivery)}>
              Pull request #{delivery.number}
            </Link>
            <Status of={delivery.state} />
          </li>
        ))}
      </ol>
    </Section>
  );
}
