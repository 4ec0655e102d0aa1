import { distance } from "fastest-levenshtein";
import { type Parsed, unreadable } from "../problem";
import { readGuarded } from "../task-plan/field";
import { Malformed } from "../task-plan/tree";
import { pathsIn, saysNone } from "./list-items";
import type { VerificationRequest } from "./model";
import { type Entry, LONGEST_ITEM, nameOf, type Outline, outlineOf, type Part, type Section } from "./outline";
import { whyNotInside } from "./places";
import { isBlock, readRequired } from "./required";

export const MOST_REQUEST_CHARACTERS = 500_000;
const HEADINGS: Record<string, Section | Part> = {
  Spec: "spec",
  "Expected files": "expected",
  "MUST-NOT-DO": "forbidden",
  "Required Verification": "verification",
  Scope: "scope",
  "Changed files": "changed",
};

const lettersOf = (text: string): string => [...text].sort().join("");
const isSlip = (written: string, meant: string): boolean =>
  written !== meant && (distance(written, meant) === 1 || lettersOf(written) === lettersOf(meant));

/** Other headings are allowed, so a slip in one of ours, or a block in the wrong place, would switch a check off unseen. */
function refuseStrays({ entries, sections }: Outline): void {
  const present = new Set([...sections.keys(), ...entries.map(({ part }) => part)]);
  const absent = Object.entries(HEADINGS).flatMap(([heading, place]) => (present.has(place) ? [] : heading));
  for (const entry of entries) {
    const [, label] = /^(?:# |\*\*)(.{1,40})$/.exec(entry.text) ?? /^(.{1,40}):$/.exec(entry.text) ?? [];
    const meant = entry.kind !== "fence" && label && absent.find((heading) => isSlip(nameOf(label), nameOf(heading)));
    if (meant) throw new Malformed(entry.line, `"${label}" is not a known heading. The nearest is "${meant}".`);
    if (entry.section !== "verification" && isBlock(entry) && /^scenarios:[\s\S]*\bsteps:/m.test(entry.text))
      throw new Malformed(entry.line, 'Scenarios belong under "## Required Verification".');
  }
}

const entriesOf = ({ entries }: Outline, wanted: Part): Entry[] =>
  entries
    .filter(({ part, text }) => part === wanted && !saysNone(text))
    .flatMap((entry) =>
      entry.kind === "fence"
        ? entry.text
            .split("\n")
            .map((text, at) => ({ ...entry, text: text.trim().slice(0, LONGEST_ITEM), line: entry.line + at + 1 }))
        : entry,
    );

function pathsOf(outline: Outline, part: Part): string[] {
  const paths = entriesOf(outline, part).flatMap(({ text, kind, line }) =>
    pathsIn(text, kind !== "prose").map((written) => {
      // As in .gitignore, a leading slash means the top of the repository.
      const path = written.replace(/^(?:\.?\/)+(?=.)/, "");
      const reason = path ? whyNotInside(path) : "is empty";
      if (reason) throw new Malformed(line, `The path ${written} ${reason}.`);
      return path;
    }),
  );
  return [...new Set(paths)];
}

/** Prose that is quoted as a whole is taken to the letter, so that it may hold what would otherwise be structure. */
function unquoted(prose: string): string {
  const text = prose.trim();
  return text.split("\n").every((line) => line.startsWith(">")) ? text.replace(/(?<=^|\n)> ?/g, "") : text;
}

function requestOf(source: string): VerificationRequest {
  const outline = outlineOf(source);
  const { titleLine, sections, entries } = outline;
  if (titleLine === null) throw new Malformed(1, 'The request must start with the heading "# QA REQUEST".');
  refuseStrays(outline);
  const unclosed = entries.find(({ kind, text }) => kind === "fence" && /^## Scope\s*$/im.test(text));
  if (unclosed && !sections.has("scope")) throw new Malformed(unclosed.line, "This code block is never closed.");
  if (!sections.has("spec")) throw new Malformed(titleLine, 'The request has no "## Spec" section.');
  if (!sections.has("scope"))
    throw new Malformed(source.trimEnd().split("\n").length, 'The request has no "## Scope" section.');
  const proseRules = entriesOf(outline, "forbidden")
    .filter(({ text, kind }) => text && !/^# |:$/.test(text) && pathsIn(text, kind !== "prose").length === 0)
    .map(({ text }) => text);
  const request = {
    requirements: unquoted(outline.proseOf("spec")),
    expectedFiles: pathsOf(outline, "expected"),
    mustNotDo: pathsOf(outline, "forbidden"),
    ...(proseRules.length > 0 && { proseRules }),
    ...readRequired(entries.filter(({ section }) => section === "verification")),
    changedFiles: pathsOf(outline, "changed"),
    summary: unquoted(outline.proseOf("scope")),
  };
  if (!request.requirements && request.expectedFiles.length + request.mustNotDo.length === 0)
    throw new Malformed(sections.get("spec") ?? 1, "The Spec section is empty. Say what the change must do.");
  return request;
}

/** Reads a request for a verification. A malformed one gets its first fault, with the line. */
export function readRequest(text: string): Parsed<VerificationRequest> {
  if (text.length > MOST_REQUEST_CHARACTERS)
    return unreadable(
      1,
      `The request is over the limit of ${MOST_REQUEST_CHARACTERS.toLocaleString("en")} characters.`,
    );
  return text.trim() ? readGuarded(text, requestOf) : unreadable(1, "The request is empty.");
}
