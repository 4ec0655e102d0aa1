import { changesBetween } from "@/lib/formats/line-changes";
import type { ChangedFile } from "./change";
import type { Sighting } from "./finding";

/** Lines of the later text, counted from 0. `to` is past the last. */
interface Stretch {
  from: number;
  to: number;
}

interface Edit extends Stretch {
  removed: string[];
  added: string[];
}

const ASSIGNED = /(?<![\w$])([\w$]+)(?:, *[\w$]+)*(?:: *[\w.<>[\]]+)? *[:?]?=(?![=>])|^\s*([\w$]+): *\S+$/;
const MOST_DEFINITIONS = 20;
const MOST_LINES = 12;

const wordsIn = (code: string): string[] => code.match(/[\w$]+/g)?.map((word) => word.replace(/^\$/, "")) ?? [];
const indentOf = (line = ""): number => line.search(/\S|$/);

function editsBetween(before: string, after: string): Edit[] {
  const old = before.split("\n");
  let growth = 0;
  return changesBetween(before, after).map(({ at, removed, added }) => {
    const from = at + growth;
    growth += added.length - removed;
    return { from, to: from + added.length, removed: old.slice(at, at + removed), added };
  });
}

/** The statements that give values to the names in a quotation, and to the names in those. */
function definitionsFor(quoted: string, at: number, lines: string[]): Stretch[] {
  const targets = lines.map((line) => ASSIGNED.exec(line)?.slice(1).find(Boolean));
  const [names, found] = [new Set(wordsIn(quoted)), [] as Stretch[]];
  for (const name of names) {
    const above = targets.lastIndexOf(name, at - 1);
    const from = above === -1 ? targets.indexOf(name) : above;
    if (from === -1 || found.length === MOST_DEFINITIONS) continue;
    let to = from + 1;
    while (indentOf(lines[to]) > indentOf(lines[from])) to++;
    found.push({ from, to });
    for (const word of wordsIn(lines.slice(from, to).join(" "))) names.add(word);
  }
  return found;
}

/** An edit that only removes lines touches the stretch that it shortened. */
const touches = (edit: Edit, { from, to }: Stretch): boolean =>
  edit.added.length > 0 ? edit.from < to && from < edit.to : from < edit.from && edit.from <= to;

function quotation(changed: string[], quoted: string): string {
  const lines = changed.map((line) => line.trim()).filter(Boolean);
  const text = lines.slice(0, MOST_LINES).join("\n");
  const withoutLayout = (code: string): string => code.replace(/\s+/g, "");
  return withoutLayout(text).includes(withoutLayout(quoted)) ? text : `${text}\n${quoted}`.trimStart();
}

/**
 * A line can read the same on both sides, where a variable that it uses or the code around it changed.
 * Those edits are then quoted before it.
 */
export function withItsCause<Seen extends Sighting>(sighting: Seen, files: ChangedFile[]): Seen {
  const { before: quoted, line } = sighting;
  if (quoted === "" || quoted !== sighting.after) return sighting;
  const file = files.find(({ newPath }) => newPath === sighting.file);
  if (!file?.before || !file.after) return sighting;
  const edits = editsBetween(file.before, file.after);
  const definitions = definitionsFor(quoted, line - 1, file.after.split("\n"));
  const ofValues = edits.filter((edit) => definitions.some((definition) => touches(edit, definition)));
  const distanceOf = ({ from, to }: Edit): number => Math.max(from - line + 1, line - to, 0);
  const nearest = edits.toSorted((a, b) => distanceOf(a) - distanceOf(b)).slice(0, 1);
  const causes = ofValues.length > 0 ? ofValues : nearest;
  const side = (key: "removed" | "added"): string =>
    quotation(
      causes.flatMap((edit) => edit[key]),
      quoted,
    );
  return { ...sighting, before: side("removed"), after: side("added") };
}
