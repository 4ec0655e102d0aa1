import { clsx } from "clsx";
import { Check, CircleDashed, Clock, type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import type { AttemptOutcome } from "@/lib/engines/diagnosis/phases";
import type { AttemptView } from "@/lib/services/diagnosis/view";
import { Badge, TONES, type Tone } from "../ui/badge";
import { Link } from "../ui/link";

const OUTCOMES: Record<AttemptOutcome, [label: string, tone: Tone, icon: LucideIcon]> = {
  passed: ["Passed", "good", Check],
  failed: ["Failed", "bad", X],
  not_run: ["Did not run", "warn", CircleDashed],
  no_report: ["No result", "warn", CircleDashed],
  timed_out: ["Timed out", "warn", Clock],
};

export const diagnosisPath = (base: string, id: string): string => `${base}/diagnoses/${id}`;
export const attemptPath = (base: string, { diagnosisId, id }: AttemptView): string =>
  `${diagnosisPath(base, diagnosisId)}?attempt=${id}#${id}`;

export function OutcomeBadge({ outcome }: { outcome: string }): ReactNode {
  const [label, tone, icon] = OUTCOMES[outcome as AttemptOutcome];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

/** Each leads to its log. */
export function AttemptMarks({ base, attempts }: { base: string; attempts: AttemptView[] }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {attempts.map((attempt, index) => {
        const [label, tone, Icon] = OUTCOMES[attempt.outcome as AttemptOutcome];
        const name = `Attempt ${index + 1}: ${label.toLowerCase()}`;
        return (
          <Link
            key={attempt.id}
            href={attemptPath(base, attempt)}
            title={name}
            aria-label={name}
            className={clsx("grid size-6 place-items-center rounded hover:brightness-95", TONES[tone])}
          >
            <Icon aria-hidden className="size-3.5" />
          </Link>
        );
      })}
    </span>
  );
}
