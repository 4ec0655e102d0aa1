import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export const TONES = {
  neutral: "bg-hover text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
};

export type Tone = keyof typeof TONES;

export function Badge({
  tone = "neutral",
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex items-center gap-1 whitespace-nowrap rounded px-1.5 py-0.5 font-medium font-sans text-xs",
        TONES[tone],
      )}
    >
      {Icon && <Icon aria-hidden className="size-3" />}
      {children}
    </span>
  );
}

/** A state's wording, colour and shape. */
export type Mark = readonly [label: string, tone: Tone, icon: LucideIcon];

export function MarkBadge({ mark: [label, tone, icon], subject }: { mark: Mark; subject?: string }): ReactNode {
  return (
    <Badge tone={tone} icon={icon}>
      {subject ? `${subject} ${label.toLowerCase()}` : label}
    </Badge>
  );
}
