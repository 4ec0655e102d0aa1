"use client";

import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { plural } from "@/lib/formats/text";
import { readRequest } from "@/lib/formats/verification/read";
import type { VerificationChoice, VerificationInput } from "@/lib/services/verification/view-types";
import { Advice } from "../../ui/advice";
import { Button } from "../../ui/button";
import { Callout } from "../../ui/callout";
import { Outcome } from "../../ui/outcome";
import { Spinner } from "../../ui/spinner";
import { Code } from "../../ui/text";
import { type ActionResult, useAction } from "../../ui/use-action";
import { FixerFields, hasFixingAgents, type Staffing } from "./fixer-fields";
import type { PlanSource } from "./import-plan";
import { Part } from "./part";
import { FaceSwitch, RequestEditor } from "./request-editor";
import { NEW_SHEET, type Sheet, sheetOf, textOf, turned, withSuggestion } from "./sheet";
import type { ChosenSubject } from "./subject";
import { SubjectFields } from "./subject-fields";
import { type Suggest, useSuggestion } from "./use-suggestion";

interface NewVerificationProps {
  choices: [VerificationChoice, ...VerificationChoice[]];
  initial: ChosenSubject;
  /** Of an earlier cycle. */
  request: string | null;
  plans: PlanSource;
  denial: string | null;
  suggest: Suggest;
  start(input: VerificationInput): Promise<ActionResult>;
}

type Fault = { message: string; line?: number };

export function NewVerification({
  choices,
  initial,
  request,
  plans,
  denial,
  ...actions
}: NewVerificationProps): ReactNode {
  const [subject, setSubject] = useState(initial);
  const choice = choices.find(({ repository }) => repository === subject.repository) ?? choices[0];
  const [staffing, setStaffing] = useState<Staffing>({
    fixer: hasFixingAgents(choice.agents) ? "agent" : "person",
    wantsProbes: false,
  });
  const [sheet, setSheet] = useState(() => (request ? { ...sheetOf(request), isOwn: true } : NEW_SHEET));
  const [opening, setOpening] = useState<{ key: number; line?: number }>({ key: 0 });
  const [fault, setFault] = useState<Fault | null>(null);
  const { run, isPending, result } = useAction();

  function show(next: Sheet, found: Fault | null = null): void {
    setSheet(next);
    setFault(found);
    setOpening(({ key }) => ({ key: key + 1, line: found?.line }));
  }
  const read = useSuggestion(subject, denial ? null : actions.suggest, (suggestion) => {
    const next = withSuggestion(sheet, suggestion);
    if (next !== sheet) show(next);
  });
  const suggestion = read?.ok ? read.value : undefined;
  const isReading = !read && !denial && subject.subject.trim() !== "";

  function turn(): void {
    const next = turned(sheet);
    if (next.ok) show(next.value, fault?.line && next.value.face === "markdown" ? fault : null);
    else show(sheet, next);
  }

  function submit(): void {
    const text = textOf(sheet);
    const parsed = text.ok ? readRequest(text.value) : null;
    if (!text.ok) setFault(text);
    else if (parsed && !parsed.ok) show(sheet, parsed.problems[0]);
    else {
      setFault(null);
      run(() => actions.start({ ...subject, ...staffing, request: text.value }));
    }
  }

  const blockedBy = denial ?? choice.block;
  const brought = suggestion?.request;
  return (
    <form
      method="post"
      // The margin keeps a focused field clear of the bar at the foot.
      className="max-w-5xl space-y-5 [&_:is(input,select,textarea,summary)]:scroll-mb-24"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <Part title="Change" lead="It is checked out apart, on a branch of its own.">
        <SubjectFields {...{ choices, choice }} value={subject} onChange={setSubject} />
        <p role="status" className="flex min-h-5 flex-wrap items-center gap-x-2 text-muted">
          {isReading && (
            <>
              <Spinner /> Reading it from git
            </>
          )}
          {read && !read.ok && <span className="wrap-anywhere text-bad">{read.message}</span>}
          {suggestion && (
            <span>
              It changes {plural(suggestion.changedFiles.length, "file")}
              {brought && (
                <>
                  , and brings its own request, <Code>{brought.path}</Code>
                </>
              )}
              .
            </span>
          )}
          {brought && sheet.isOwn && (
            <button type="button" className="link" onClick={() => show(sheetOf(brought.text))}>
              Replace mine with it
            </button>
          )}
        </p>
      </Part>
      <FixerFields agents={choice.agents} value={staffing} onChange={setStaffing} />
      <RequestEditor
        {...{ opening, plans }}
        checks={choice.checks}
        value={sheet}
        onChange={(next) => {
          setSheet(next);
          if (next.face === "form") setFault(null);
        }}
      />
      <div className="sticky bottom-0 z-10 -mx-1 space-y-2 border-t bg-page px-1 py-3">
        {fault && (
          <Callout tone="bad" role="alert">
            {fault.line && (sheet.face === "form" ? `Line ${fault.line} of the Markdown: ` : `Line ${fault.line}: `)}
            {fault.message}
          </Callout>
        )}
        <Outcome result={result} />
        <div className="flex flex-wrap items-center justify-end gap-x-3 gap-y-2">
          <FaceSwitch face={sheet.face} onTurn={turn} />
          <p className="flex-1 text-right text-muted max-sm:order-last max-sm:basis-full max-sm:empty:hidden">
            {blockedBy && <Advice text={blockedBy} />}
          </p>
          <Button
            type="submit"
            variant="primary"
            className="ml-auto"
            isBusy={isPending}
            disabled={!!blockedBy || isReading}
          >
            <Play /> Start verifying
          </Button>
        </div>
      </div>
    </form>
  );
}
