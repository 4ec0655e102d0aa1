import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { lineEndOf } from "@/lib/formats/text";

const CodeEditor = dynamic(() => import("../ui/code-editor"), {
  ssr: false,
  loading: () => <div className="h-[11.4rem] rounded-md border border-edge" />,
});

export interface PlanText {
  text: string;
  editor: ReactNode;
  replace(text: string): void;
  /** Why the text is no plan, with the editor put on that line. Null if it can be read. */
  findFault(): Promise<string | null>;
}

/** A plan's text in an editor. Its line ends stay as they came. */
export function usePlanText(initial: string, path: string, line?: number): PlanText {
  const [text, setText] = useState(initial);
  // A new `key` opens the editor afresh.
  const [opening, setOpening] = useState({ key: 0, text: initial, line });
  const reopen = (next: string, at?: number): void => setOpening(({ key }) => ({ key: key + 1, text: next, line: at }));
  return {
    text,
    editor: (
      <CodeEditor
        key={opening.key}
        label="The plan"
        path={path}
        holds="file"
        initial={opening.text}
        line={opening.line}
        onChange={(typed) => setText(typed.replaceAll("\n", lineEndOf(opening.text)))}
      />
    ),
    replace(next) {
      setText(next);
      reopen(next);
    },
    async findFault() {
      const { readTaskPlan } = await import("@/lib/formats/task-plan/read");
      const read = readTaskPlan(text);
      if (read.ok) return null;
      reopen(text, read.problem.line);
      return `Line ${read.problem.line}: ${read.problem.message}`;
    },
  };
}
