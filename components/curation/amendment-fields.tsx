"use client";

import type { ReactNode } from "react";
import type { Amendment } from "@/lib/engines/curation/amendment";
import type { CandidateKind, Finding } from "@/lib/engines/curation/finding";
import { isSameTest, refOf, type TestRef, testKey } from "@/lib/formats/ids";
import type { CurationDetail } from "@/lib/services/curation/assess";
import { Choice, Fieldset, SelectField, TextArea, TextField } from "../ui/field";
import { Code } from "../ui/text";

interface FieldsProps {
  finding: Finding;
  detail: CurationDetail;
  /** The amendment that `detail` reflects. */
  saved: Amendment;
  value: Amendment;
  onChange(amendment: Amendment): void;
}

const ACTIONS: Record<CandidateKind, Partial<Record<CandidateKind, string>>> = {
  retire_orphan: { retire_orphan: "Retire the test", relink: "Keep it, and relink it to another criterion" },
  relink: { relink: "Relink the test", retire_orphan: "Retire it instead" },
  dedup: {
    dedup: "Merge, keeping the fuller expectation",
    consolidate: "Consolidate, keeping every command and expectation",
  },
  consolidate: {},
  rename: {},
};

function MergeFields({ finding: { tests }, detail, saved, value, onChange }: FieldsProps): ReactNode {
  const survivor = value.survivor ?? tests[0];
  const leaveOut = value.leaveOut ?? [];
  const without = (test: TestRef): TestRef[] => leaveOut.filter((other) => !isSameTest(other, test));
  // The merged text that the server worked out is for the saved choices, and means nothing under others.
  const shapeOf = ({ action, survivor: chosen, leaveOut: left }: Amendment): string =>
    JSON.stringify([action, chosen, left]);
  const merged = shapeOf(saved) === shapeOf(value) ? detail.result : null;
  const reshape = (change: Amendment): void =>
    onChange({ ...value, ...change, covers: undefined, expected: undefined });

  return (
    <>
      <Fieldset legend="Survivor">
        {tests.map((test) => (
          <Choice
            key={testKey(test)}
            type="radio"
            name="survivor"
            label={<Code>{test.testId}</Code>}
            hint={test.feature}
            checked={isSameTest(test, survivor)}
            onChange={() => reshape({ survivor: refOf(test), leaveOut: without(test) })}
          />
        ))}
      </Fieldset>
      {tests.length > 2 && (
        <Fieldset legend="Merge into it">
          {tests
            .filter((test) => !isSameTest(test, survivor))
            .map((test) => (
              <Choice
                key={testKey(test)}
                type="checkbox"
                label={<Code>{test.testId}</Code>}
                hint={test.feature}
                checked={without(test).length === leaveOut.length}
                onChange={({ target }) =>
                  reshape({ leaveOut: target.checked ? without(test) : [...leaveOut, refOf(test)] })
                }
              />
            ))}
        </Fieldset>
      )}
      {(["covers", "expected"] as const).map((field) => (
        <TextArea
          key={field}
          label={field === "covers" ? "Covers" : "Expected"}
          placeholder="Left empty, Winnow merges the tests' own text"
          value={value[field] ?? merged?.[field] ?? ""}
          onChange={({ target }) => onChange({ ...value, [field]: target.value })}
        />
      ))}
    </>
  );
}

function RelinkFields({ finding, detail, value, onChange }: FieldsProps): ReactNode {
  const options = Object.fromEntries(detail.criteria.map(({ id, text }) => [`${id}: ${text}`, `${id}: ${text}`]));
  const covers = value.covers ?? detail.result?.covers ?? finding.tests[0].entry.covers;
  const setCovers = (text: string): void => onChange({ ...value, covers: text });
  return (
    <>
      <SelectField
        label="Criterion"
        options={{ "": "Choose one, or edit the text below", ...options }}
        value={Object.hasOwn(options, covers) ? covers : ""}
        onChange={({ target }) => target.value && setCovers(target.value)}
      />
      <TextArea label="Covers" value={covers} onChange={({ target }) => setCovers(target.value)} />
    </>
  );
}

export function AmendmentFields(props: FieldsProps): ReactNode {
  const { finding, value, onChange } = props;
  const action = value.action ?? finding.kind;
  const choices = Object.entries(ACTIONS[finding.kind]) as [CandidateKind, string][];
  return (
    <>
      {choices.length > 0 && (
        <Fieldset legend="Action">
          {choices.map(([choice, label]) => (
            <Choice
              key={choice}
              type="radio"
              name="action"
              label={label}
              checked={choice === action}
              onChange={() => onChange({ action: choice, survivor: value.survivor, leaveOut: value.leaveOut })}
            />
          ))}
        </Fieldset>
      )}
      {(action === "dedup" || action === "consolidate") && <MergeFields {...props} />}
      {action === "relink" && <RelinkFields {...props} />}
      {finding.kind === "rename" && (
        <TextField
          label="New id"
          value={value.newId ?? finding.to}
          onChange={({ target }) => onChange({ newId: target.value })}
        />
      )}
    </>
  );
}

/** A text that was cleared goes back to being Winnow's to write. */
export const tidyAmendment = ({ covers, expected, ...rest }: Amendment): Amendment => ({
  ...rest,
  covers: covers?.trim() || undefined,
  expected: expected?.trim() || undefined,
});
