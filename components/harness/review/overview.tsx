import { CircleDashed, type LucideIcon, ShieldCheck, ShieldHalf } from "lucide-react";
import type { ReactNode } from "react";
import { HIGH_VALUE } from "@/lib/engines/harness/categories";
import type { Behaviour, Helper } from "@/lib/engines/harness/plan";
import { firstFew } from "@/lib/formats/sentence";
import { plural } from "@/lib/formats/text";
import type { PanelProps } from "../../review/kind-panel";
import { Badge, type Tone } from "../../ui/badge";
import { Callout } from "../../ui/callout";
import { Facts, Row, Section } from "../../ui/section";
import { Aside, Code } from "../../ui/text";
import { Composition } from "./composition";
import { overviewOf, TopRows } from "./parts";
import { Observations, Reviews } from "./reviews";
import { SmallestSetOffer } from "./smallest-set";

const RATINGS: Record<Behaviour["coverage"], [label: string, tone: Tone, icon: LucideIcon]> = {
  none: ["No coverage", "bad", CircleDashed],
  weak: ["Weak coverage", "warn", ShieldHalf],
  good: ["Good coverage", "good", ShieldCheck],
};

const RELATIONS: Record<Helper["relation"], [label: string, tone: Tone]> = {
  "directly related": ["Directly related", "neutral"],
  shared: ["Shared", "warn"],
  unknown: ["Unknown, so treated as shared", "warn"],
};

const MOST_NAMED = 5;

function Behaviours({ behaviours }: { behaviours: Behaviour[] }): ReactNode {
  if (behaviours.length === 0) return null;
  return (
    <Section title="High-value behaviours" lead="None of these can lose its last test.">
      <TopRows>
        {behaviours.map(({ name, category, coverage, tests }, index) => {
          const [label, tone, icon] = RATINGS[coverage];
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: two files can give a behaviour the same name.
            <Row key={index} end={<Badge {...{ tone, icon }}>{label}</Badge>}>
              {name}
              <Aside>
                {HIGH_VALUE[category]} · {plural(tests.length, "test")}
              </Aside>
            </Row>
          );
        })}
      </TopRows>
    </Section>
  );
}

function Helpers({ helpers }: { helpers: Helper[] }): ReactNode {
  if (helpers.length === 0) return null;
  return (
    <Section title="Helpers">
      <TopRows>
        {helpers.map(({ path, relation, importedBy }) => (
          <Row key={path} end={<Badge tone={RELATIONS[relation][1]}>{RELATIONS[relation][0]}</Badge>}>
            <Code>{path}</Code>
            {importedBy.length > 0 && <Aside>Imported by {firstFew(importedBy, MOST_NAMED)}</Aside>}
          </Row>
        ))}
      </TopRows>
    </Section>
  );
}

export function Overview({ review }: PanelProps): ReactNode {
  const { items } = review.view;
  const overview = overviewOf(review.view);
  if (!overview) return null;
  const { targets, goal, scope, reviews, behaviours, helpers, risks, problems } = overview;
  const limits = [...scope.production, ...scope.sharedHelpers];
  return (
    <>
      <h2 className="font-semibold text-base">The plan</h2>
      <Composition items={items} />
      {items.every(({ state }) => state === "kept") && (
        <Callout tone="good" title="Nothing to change">
          Winnow found no test here that it would change. Approving still runs the tests, and records that.
        </Callout>
      )}
      <Facts
        of={{
          Targets: <Code>{firstFew(targets, MOST_NAMED)}</Code>,
          Goal: goal || null,
          "May also edit": limits.length > 0 ? <Code>{firstFew(limits, MOST_NAMED)}</Code> : null,
        }}
      />
      <Reviews reviews={reviews} />
      <SmallestSetOffer review={review} overview={overview} />
      {risks.length > 0 && (
        <Section title="Risks">
          <Observations of={risks} />
        </Section>
      )}
      {problems.length > 0 && (
        <Section title="Unreadable files" lead="They are left alone.">
          <TopRows>
            {problems.map(({ file, line, message }) => (
              <Row key={`${file}:${line} ${message}`}>
                <Code>
                  {file}:{line}
                </Code>
                <Aside>{message}</Aside>
              </Row>
            ))}
          </TopRows>
        </Section>
      )}
      <Behaviours behaviours={behaviours} />
      <Helpers helpers={helpers} />
    </>
  );
}
