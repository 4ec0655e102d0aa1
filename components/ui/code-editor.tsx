import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  type LanguageSupport,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import { type ReactNode, useEffect, useEffectEvent, useId, useRef } from "react";
import { Kbd } from "./text";

async function languageOf(path: string): Promise<LanguageSupport | []> {
  if (/\.(?:ya?ml|md)$/.test(path)) return [];
  if (path.endsWith(".py")) return (await import("@codemirror/lang-python")).python();
  if (path.endsWith(".go")) return (await import("@codemirror/lang-go")).go();
  if (path.endsWith(".java")) return (await import("@codemirror/lang-java")).java();
  const dialect = { typescript: /\.[cm]?tsx?$/.test(path), jsx: !/\.[cm]?ts$/.test(path) };
  return (await import("@codemirror/lang-javascript")).javascript(dialect);
}

const color = (name: string): string => `var(--color-${name})`;

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.keyword, color: color("accent") },
  { tag: [tags.string, tags.regexp], color: color("good") },
  { tag: [tags.number, tags.bool, tags.null], color: color("warn") },
  { tag: [tags.comment, tags.meta], color: color("muted") },
]);

const THEME = EditorView.theme({
  "&": { fontSize: "0.75rem", maxHeight: "45vh" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.25rem", fontVariantLigatures: "none" },
  ".cm-content": { minHeight: "10rem", padding: "0.5rem 0" },
  ".cm-gutters": { background: color("panel"), color: color("muted"), borderColor: color("line") },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "2rem", padding: "0 0.5rem" },
  ".cm-activeLine": { background: `color-mix(in srgb, ${color("accent")} 9%, transparent)` },
  ".cm-cursor": { borderColor: color("ink") },
  ".cm-selectionBackground": { background: `${color("accent-soft")} !important` },
  "&.cm-focused .cm-matchingBracket": { background: color("line") },
});

function goToLine(view: EditorView, line: number): void {
  const { to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
  view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(to, { y: "center" }) });
  view.focus();
}

interface CodeEditorProps {
  label: string;
  /** Of the file, which tells the language. */
  path: string;
  initial: string;
  holds?: "test" | "file";
  /** Opens with the focus on this line. */
  line?: number;
  onChange(source: string): void;
}

/** Tab is left to the page, so the keyboard is never trapped. */
export default function CodeEditor({
  label,
  path,
  initial,
  holds = "test",
  line,
  onChange,
}: CodeEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const hint = useId();
  const report = useEffectEvent(onChange);
  const open = useEffectEvent((parent: HTMLElement, language: LanguageSupport | []) => {
    const extensions = [
      // Ctrl+Enter saves the dialog, and must not add a line first.
      keymap.of([{ key: "Mod-Enter", run: () => true }]),
      [minimalSetup, lineNumbers(), bracketMatching(), indentOnInput(), EditorView.lineWrapping],
      [language, syntaxHighlighting(HIGHLIGHTS), THEME],
      indentUnit.of(/^(?:\t| {2,4})/m.exec(initial)?.[0] ?? "  "),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": hint, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(state.doc.toString())),
    ];
    const view = new EditorView({ parent, doc: initial, extensions: [extensions, line ? highlightActiveLine() : []] });
    if (line) goToLine(view, line);
    return view;
  });

  useEffect(() => {
    const parent = host.current as HTMLElement;
    // Without its language, the text can still be edited.
    const editor = languageOf(path)
      .catch((): [] => [])
      .then((language) => open(parent, language));
    return () => void editor.then((view) => view.destroy());
  }, [path]);

  return (
    <div className="space-y-1">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only takes the focus that Escape moves out of the editor. */}
      <div
        ref={host}
        tabIndex={-1}
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.focus()}
        className="min-h-40 overflow-hidden rounded-md border border-edge outline-accent outline-offset-1 focus:outline-0 has-[.cm-focused]:outline-2"
      />
      <p id={hint} className="text-muted text-xs">
        {holds === "test" && "The whole test, and nothing else. "}
        <Kbd>Tab</Kbd> or <Kbd>Esc</Kbd> leaves the editor, and <Kbd>Ctrl ]</Kbd> indents.
      </p>
    </div>
  );
}
