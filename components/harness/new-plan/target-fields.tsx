"use client";

import { type ReactNode, useEffect, useState } from "react";
import { plural } from "@/lib/formats/text";
import type { TargetPreview } from "@/lib/services/harness/scan/preview-targets";
import { askAfterPause } from "../../ui/after-pause";
import { SelectField, TextArea } from "../../ui/field";
import { Code } from "../../ui/text";
import { type ActionResult, UNREACHABLE } from "../../ui/use-action";

type Preview = ActionResult<TargetPreview | null>;

interface TargetFieldsProps {
  repositories: string[];
  initial: { repository: string; targets: string };
  preview(repository: string, targets: string): Promise<Preview>;
}

const TYPING_PAUSE_MS = 250;

function Matches({ result }: { result: Preview }): ReactNode {
  if (!result.ok) return <p className="text-bad">{result.message}</p>;
  if (!result.value) return <p className="text-muted">This repository has not been scanned yet.</p>;
  const { files, sample, candidates, unmatched } = result.value;
  return (
    <>
      {unmatched.map((target) => (
        <p key={target} className="text-warn">
          No test file matches <Code>{target}</Code>.
        </p>
      ))}
      {(files > 0 || unmatched.length === 0) && (
        <p>
          {plural(files, "test file")}, with {plural(candidates, "candidate")}
        </p>
      )}
      <ul className="text-muted text-xs leading-5">
        {sample.map(({ path, candidates: own }) => (
          <li key={path} className="flex justify-between gap-3">
            <Code>{path}</Code>
            {own > 0 && <span className="whitespace-nowrap tabular-nums">{plural(own, "candidate")}</span>}
          </li>
        ))}
        {files > sample.length && <li>and {(files - sample.length).toLocaleString("en")} more</li>}
      </ul>
    </>
  );
}

export function TargetFields({ repositories, initial, preview }: TargetFieldsProps): ReactNode {
  const [repository, setRepository] = useState(initial.repository);
  const [targets, setTargets] = useState(initial.targets);
  const [result, setResult] = useState<Preview | null>(null);
  useEffect(() => {
    return askAfterPause(TYPING_PAUSE_MS, () => preview(repository, targets).catch(() => UNREACHABLE), setResult);
  }, [preview, repository, targets]);

  return (
    <>
      <SelectField
        label="Repository"
        name="repository"
        className="max-w-sm"
        options={Object.fromEntries(repositories.map((name) => [name, name]))}
        value={repository}
        onChange={(event) => setRepository(event.target.value)}
      />
      <TextArea
        label="Targets"
        name="targets"
        spellCheck={false}
        placeholder="Every test file"
        hint="Test files, folders or globs, one on each line."
        value={targets}
        onChange={(event) => setTargets(event.target.value)}
      />
      <div
        role="status"
        aria-label="What the targets match"
        className="min-h-16 space-y-1 rounded-md border bg-panel px-3 py-2"
      >
        {result ? <Matches result={result} /> : <p className="text-muted">Looking…</p>}
      </div>
    </>
  );
}
