import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import type { Checked } from "@/lib/formats/problem";
import type { TaskPlan } from "@/lib/formats/task-plan/model";
import { lineEndOf } from "@/lib/formats/text";

const CodeEditor = dynamic(() => import("../ui/code-editor"), {
  ssr: false,
  loading: () => <div className="h-[11.4rem] rounded-md border border-edge" />,
});

export interface PlanText {
  text: string;
  editor: ReactNode;
  replace(text: string): void;
  /** If the text is no plan, says why and puts the editor on that line. */
  read(): Promise<Checked<TaskPlan>>;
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
    async read() {
      const { readTaskPlan } = await import("@/lib/formats/task-plan/read");
      const read = readTaskPlan(text);
      if (read.ok) return read;
      reopen(text, read.problems[0]?.line);
      return {
        ok: false,
        message: read.problems.map((problem) => `Line ${problem.line}: ${problem.message}`).join(" "),
      };
    },
  };
}
