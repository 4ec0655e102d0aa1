import type { ReactNode } from "react";
import { reportOf } from "@/lib/engines/verification/report";
import { CopyButton } from "../ui/copy-button";
import { Markdown } from "../ui/markdown";
import type { CycleScreen } from "./screen";

export function Report({ state }: CycleScreen): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll its wide tables.
    <section aria-label="Report" tabIndex={0} className="overflow-x-auto rounded-lg border p-4">
      {/* The page has its own first heading. */}
      <Markdown text={`#${reportOf(state, Infinity)}`} />
    </section>
  );
}

export function Request({ text }: { text: string }): ReactNode {
  return (
    <div className="relative rounded-lg border bg-panel p-4">
      <CopyButton text={text} className="absolute top-2 right-2" />
      <pre className="wrap-anywhere whitespace-pre-wrap font-mono text-xs leading-5">{text}</pre>
    </div>
  );
}
