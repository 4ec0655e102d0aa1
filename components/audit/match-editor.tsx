"use client";

import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { Match } from "@/lib/engines/audit/facts";
import { placeKey, type TestPlace } from "@/lib/formats/test-code/place";
import { TestSource } from "../review/test-source";
import { askAfterPause } from "../ui/after-pause";
import { Button } from "../ui/button";
import { Dialog, DialogButtons } from "../ui/dialog";
import { TextField } from "../ui/field";
import { InlineCode } from "../ui/inline-code";
import { Outcome } from "../ui/outcome";
import { Section } from "../ui/section";
import { type ActionResult, UNREACHABLE, useAction } from "../ui/use-action";
import { Verdict } from "./verdicts";

interface MatchEditorProps {
  criterion: string;
  match: Match | null;
  runnersUp: Match[];
  choose(test: TestPlace | null): Promise<ActionResult>;
  search(text: string): Promise<ActionResult<Match[]>>;
}

const TYPING_PAUSE_MS = 250;

function useFound(text: string, search: MatchEditorProps["search"]): ActionResult<Match[]> | null {
  const [found, setFound] = useState<ActionResult<Match[]> | null>(null);
  const ask = useEffectEvent((words: string) => search(words).catch(() => UNREACHABLE));
  useEffect(() => askAfterPause(TYPING_PAUSE_MS, async () => (text ? ask(text) : null), setFound), [text]);
  return text ? found : null;
}

function MatchDialog({ onClose, ...props }: MatchEditorProps & { onClose(): void }): ReactNode {
  const { criterion, match, runnersUp, choose, search } = props;
  const [text, setText] = useState("");
  const found = useFound(text.trim(), search);
  const { run, isPending, result } = useAction();
  const save = (test: TestPlace | null): void =>
    run(
      () => choose(test),
      ({ ok }) => ok && onClose(),
    );
  const option = ({ test, source, verdict, reason }: Match): ReactNode => (
    <TestSource
      key={placeKey(test)}
      test={{ origin: "code", ...test }}
      line={test.line}
      source={source}
      badge={<Verdict of={verdict} />}
    >
      <div className="flex items-center justify-between gap-3 px-3 py-2">
        <p className="wrap-anywhere text-muted">
          <InlineCode text={reason} />
        </p>
        <Button disabled={isPending} onClick={() => save(test)}>
          Use this test
        </Button>
      </div>
    </TestSource>
  );
  return (
    <Dialog isWide title="Which test covers this?" description={criterion} onClose={onClose}>
      <TextField
        type="search"
        label="Search every test"
        placeholder="Words of its title or path"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Outcome result={result} />
      <Outcome result={found} />
      {found?.ok ? (
        <Section title="Found" lead={!found.value?.length && "No test has those words."}>
          {found.value?.map(option)}
        </Section>
      ) : (
        <>
          {match && <Section title="Matched now">{option(match)}</Section>}
          {runnersUp.length > 0 && <Section title="Runners-up">{runnersUp.map(option)}</Section>}
        </>
      )}
      <DialogButtons onCancel={onClose}>
        <Button variant="danger" disabled={isPending} onClick={() => save(null)}>
          No test covers it
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

export function MatchEditor(props: MatchEditorProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>{props.match ? "Change" : "Find a test"}</Button>
      {isOpen && <MatchDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
