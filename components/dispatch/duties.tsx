import type { WaitingDispatch } from "@/lib/services/dispatch/waiting";
import type { Duty } from "../overview/to-do";
import { MarkBadge } from "../ui/badge";
import { Status } from "../ui/status";
import { DISPATCH_MARKS } from "./marks";
import { dispatchPath } from "./paths";

export const dispatchDuties = (base: string, waiting: WaitingDispatch[]): Duty[] =>
  waiting.map(({ number, title, question, isPause }) => ({
    title,
    detail: question,
    badge: isPause ? <MarkBadge mark={DISPATCH_MARKS.blocked} /> : <Status of="needs_input" />,
    href: dispatchPath(base, number),
    action: isPause ? "Go to dispatch" : "Answer",
  }));
