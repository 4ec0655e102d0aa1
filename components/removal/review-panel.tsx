import type { ReactNode } from "react";
import { REFUSAL_LABELS } from "@/lib/engines/curation/labels";
import { REMOVAL_REFUSAL_LABELS } from "@/lib/engines/removal/refusals";
import { plural } from "@/lib/formats/text";
import type { RemovalEvidence, TestEvidence } from "@/lib/services/removal/basis";
import { resultTestPath } from "../health/test-name";
import { FailureGroups } from "../health/test-sections";
import type { KindPanel } from "../review/kind-panel";
import { TestSource } from "../review/test-source";
import { VariantRows } from "../review/variant-rows";
import { Badge } from "../ui/badge";
import { Callout } from "../ui/callout";
import { Facts, Section } from "../ui/section";
import { NameLink } from "../ui/text";
import { Day, Time } from "../ui/time";

function TestWithResults({ base, of, badge }: { base: string; of: TestEvidence; badge: ReactNode }): ReactNode {
  const { test, code, variants, resultIds } = of;
  const title = <NameLink href={resultTestPath(base, resultIds[0] ?? -1)}>{test.title || "(no name)"}</NameLink>;
  return (
    <TestSource {...{ test, title, badge }} line={code?.line} source={code?.source}>
      <VariantRows base={base} variants={variants} />
    </TestSource>
  );
}

const Evidence: KindPanel["Evidence"] = ({ base, item }) => {
  const evidence = item.evidence as RemovalEvidence;
  const { resultIds, kept, quarantine, failureGroups, rejectedBy } = evidence;
  const stays = item.state === "refused" || item.state === "rejected";
  return (
    <>
      {rejectedBy && <Callout>{rejectedBy} rejected its removal before, and its code has not changed since.</Callout>}
      <Section
        title="The test"
        lead={
          resultIds.length > 1 &&
          `It runs as ${plural(resultIds.length, "variant")}. Removing it removes every one of them.`
        }
      >
        <TestWithResults
          base={base}
          of={evidence}
          badge={stays ? <Badge>Stays</Badge> : <Badge tone="bad">To remove</Badge>}
        />
      </Section>
      {kept && (
        <Section
          title="What is kept"
          lead={`Where both ran, they failed together in ${plural(kept.together.both, "run")}. The test above failed alone in ${kept.together.onlyRemoved}, and this one in ${kept.together.onlyKept}.`}
        >
          <TestWithResults base={base} of={kept} badge={<Badge tone="good">Kept</Badge>} />
        </Section>
      )}
      {quarantine && (
        <Section title="Quarantine">
          <Facts
            of={{
              Reason: quarantine.reason,
              Started: <Time of={quarantine.startedAt} />,
              Owner: quarantine.ownerName ?? "Nobody",
              "Fix by": <Day of={quarantine.fixBy} />,
            }}
          />
        </Section>
      )}
      <FailureGroups base={base} groups={failureGroups} />
    </>
  );
};

export const removalPanel: KindPanel = {
  refusalLabels: { ...REFUSAL_LABELS, ...REMOVAL_REFUSAL_LABELS },
  summarize: (item) => ({ reason: (item.evidence as RemovalEvidence).reason }),
  Evidence,
};
