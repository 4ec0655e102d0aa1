import type { ReactNode } from "react";
import { plural } from "@/lib/formats/text";
import type { HarnessOverview } from "@/lib/services/harness/evidence";
import type { Review } from "../../review/use-review";
import { ActionButton } from "../../ui/action-button";
import { Badge } from "../../ui/badge";
import { Section } from "../../ui/section";
import { canSteer, outcomeOf } from "./commands";
import { actionOf, TopRows } from "./parts";

export function SmallestSetOffer({ review, overview }: { review: Review; overview: HarnessOverview }): ReactNode {
  if (!overview.smallestSet) return null;
  const { byKills, size, deletions, isOptimal, gap } = overview.smallestSet;
  const remaining = review.view.items.filter(
    (item) => deletions.includes(item.fingerprint) && !(item.state === "accepted" && actionOf(item) === "delete"),
  );
  return (
    <Section
      title="The smallest set"
      action={
        <Badge tone={isOptimal ? "good" : "warn"}>
          {isOptimal ? "Solved exactly" : `Not proven: at most ${plural(gap, "test")} too many`}
        </Badge>
      }
      lead={`It takes ${plural(byKills, "test")} to keep every kill${size > byKills ? `, and ${size} with those that this option leaves alone` : ""}. It is not the default, since a suite chosen by mutants alone can miss real faults.`}
    >
      {remaining.length === 0 ? (
        <p>{deletions.length === 0 ? "No test can be spared." : "The plan deletes every test outside it."}</p>
      ) : (
        <>
          <p>Opting in deletes:</p>
          <TopRows>
            {remaining.map(({ fingerprint, subject, place }) => (
              <li
                key={fingerprint}
                className="wrap-anywhere flex flex-wrap items-baseline justify-between gap-x-3 px-3 py-1.5"
              >
                {subject} <span className="text-muted text-xs">{place}</span>
              </li>
            ))}
          </TopRows>
          {canSteer(review.view) && (
            <ActionButton action={() => outcomeOf(review, { type: "smallest_set", revision: review.view.revision })}>
              Accept deleting {remaining.length === 1 ? "this test" : `these ${remaining.length} tests`}
            </ActionButton>
          )}
        </>
      )}
    </Section>
  );
}
