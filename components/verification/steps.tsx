import type { ReactNode } from "react";
import type { Step } from "@/lib/formats/verification/model";
import { statusData } from "@/lib/formats/verification/write";
import { Facts } from "../ui/section";
import { Code } from "../ui/text";

const code = (text: string | undefined): ReactNode =>
  text ? (
    <span className="whitespace-pre-wrap">
      <Code>{text}</Code>
    </span>
  ) : null;

const pairs = (values: Record<string, string> = {}): ReactNode =>
  code(
    Object.entries(values)
      .map(([name, value]) => `${name}: ${value}`)
      .join("\n"),
  );

function titleOf(step: Step): string {
  if (step.kind === "http") return `${step.call.method} ${step.call.path}`;
  return step.kind === "run" ? `$ ${step.command}` : `Playwright: ${step.spec}`;
}

function factsOf(step: Step): Record<string, ReactNode> {
  const { status, headers, json, body, exit, stdout, stderr } = step.expect;
  const call = step.kind === "http" ? step.call : null;
  return {
    Headers: pairs(call?.headers),
    Body: code(call?.body ?? JSON.stringify(call?.json)),
    "Expects status": code(status && [statusData(status)].flat().join(" or ")),
    "Expects headers": pairs(headers),
    "Expects JSON": code(JSON.stringify(json)),
    "Expects text": code(body),
    "Expects exit": code(exit?.toString()),
    "Expects on stdout": code(stdout),
    "Expects on stderr": code(stderr),
    Saves: pairs(step.save),
  };
}

export function Steps({ steps, varied }: { steps: Step[]; varied?: number }): ReactNode {
  return (
    <ol className="divide-y rounded-lg border">
      {steps.map((step, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two steps may be alike but for their place.
        <li key={index} className="flex gap-3 px-3 py-2.5">
          <span className="text-muted tabular-nums">{index + 1}</span>
          <div className="min-w-0 flex-1 space-y-1.5">
            <p className="flex flex-wrap items-baseline justify-between gap-x-3 font-semibold">
              {code(titleOf(step))}
              {index === varied && <span className="font-normal text-accent text-xs">The probe varies this step</span>}
            </p>
            <Facts of={factsOf(step)} />
          </div>
        </li>
      ))}
    </ol>
  );
}
