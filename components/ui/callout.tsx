import { clsx } from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

const ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface CalloutProps {
  tone?: Tone;
  title?: ReactNode;
  role?: "alert" | "status";
  children?: ReactNode;
}

export function Callout({ tone = "neutral", title, role, children }: CalloutProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div role={role} className={clsx("flex gap-2 rounded-md px-3 py-2", TONES[tone])}>
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
        {title && <p className="font-semibold">{title}</p>}
        {children && <div className="space-y-1.5 text-ink">{children}</div>}
      </div>
    </div>
  );
}
