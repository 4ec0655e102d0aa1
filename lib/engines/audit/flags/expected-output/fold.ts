import { folderPrefixOf } from "@/lib/formats/file-paths";
import { groupBy } from "../../../collections";
import { tokensOf } from "./content";
import type { Edit } from "./edits";

const HOME = /^.*?(?:^|\/)_*(?:(?:test[-_]?)?fixtures?|test[-_]?data|resources|\w*snapshots|goldens?|cassettes)_*\//;

/** One change to a template shows in every file that is made from it. */
export function likenessOf({ file, what, before, after }: Edit): string {
  const [old, now] = [new Set(tokensOf(before)), new Set(tokensOf(after))];
  const only = (own: Set<string>, other: Set<string>): string[] => [...own].filter((token) => !other.has(token)).sort();
  return JSON.stringify([folderPrefixOf(file), what, only(old, now), only(now, old)]);
}

/** From the closest kinship to the loosest, each with the most findings that are worth listing apart. */
const FOLDS: [keyOf: (edit: Edit) => string, most: number][] = [
  [likenessOf, 3],
  [({ file, test }) => (test ? file : (HOME.exec(file)?.[0] ?? folderPrefixOf(file))), 5],
  [() => "", 12],
];

/** The edits that each finding stands for, so that one sweep through the fixtures does not bury the other flags. */
export function fold(edits: Edit[]): Edit[][] {
  return FOLDS.reduce(
    (groups, [keyOf, most]) =>
      [...groupBy(groups, ([first]) => keyOf(first as Edit)).values()].flatMap((kin) =>
        kin.length > most ? [kin.flat()] : kin,
      ),
    edits.map((edit) => [edit]),
  );
}
