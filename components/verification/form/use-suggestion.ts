import { useEffect, useEffectEvent, useState } from "react";
import type { RequestSuggestion, SubjectInput } from "@/lib/services/verification/view-types";
import { askAfterPause } from "../../ui/after-pause";
import { type ActionResult, UNREACHABLE } from "../../ui/use-action";

export type Suggest = (subject: SubjectInput) => Promise<ActionResult<RequestSuggestion>>;

const TYPING_PAUSE_MS = 400;

/** What git says of the subject, asked again whenever it changes. Null until there is an answer for this one. */
export function useSuggestion(
  subject: SubjectInput,
  suggest: Suggest | null,
  onSuggestion: (suggestion: RequestSuggestion) => void,
): ActionResult<RequestSuggestion> | null {
  const [first] = useState(subject);
  const [answer, setAnswer] = useState<{ subject: SubjectInput; result: ActionResult<RequestSuggestion> }>();
  const ask = useEffectEvent((about: SubjectInput) => suggest?.(about).catch(() => UNREACHABLE));
  const report = useEffectEvent(onSuggestion);
  useEffect(() => {
    if (!subject.subject.trim()) return;
    return askAfterPause(
      subject === first ? 0 : TYPING_PAUSE_MS,
      async () => ask(subject),
      (result) => {
        if (!result) return;
        setAnswer({ subject, result });
        if (result.ok && result.value) report(result.value);
      },
    );
  }, [subject, first]);
  return answer?.subject === subject ? answer.result : null;
}
