import type { Amendment } from "@/lib/engines/curation/amendment";
import { REFUSAL_LABELS } from "@/lib/engines/curation/labels";
import type { CurationDetail } from "@/lib/services/curation/assess";
import type { CurationEvidence } from "@/lib/services/curation/basis";
import type { ReviewItem } from "@/lib/services/proposals/view";
import type { KindPanel } from "../review/kind-panel";
import { AmendmentFields, tidyAmendment } from "./amendment-fields";
import { Evidence, EvidenceTimeline } from "./evidence";

const evidenceOf = (item: ReviewItem): CurationEvidence => item.evidence as CurationEvidence;

export const curationPanel: KindPanel = {
  refusalLabels: REFUSAL_LABELS,
  summarize: (item) => ({
    machineName: (item.amendment as Amendment).action ?? evidenceOf(item).finding.kind,
    reason: evidenceOf(item).finding.reason,
  }),
  Evidence: ({ base, item }) => (
    <>
      <Evidence
        base={base}
        evidence={evidenceOf(item)}
        amendment={item.amendment as Amendment}
        isRefused={({ testId }) => item.refusals.some(({ subject }) => subject === testId)}
      />
      <EvidenceTimeline evidence={evidenceOf(item)} />
    </>
  ),
  amending: {
    tidy: (amendment) => tidyAmendment(amendment as Amendment),
    Fields: ({ item, value, onChange }) => (
      <AmendmentFields
        finding={evidenceOf(item).finding}
        detail={item.detail as CurationDetail}
        saved={item.amendment as Amendment}
        value={value as Amendment}
        onChange={onChange}
      />
    ),
  },
};
