import { END, type PlanEdit, type PlanTask, type TddEntry } from "./model";

const KEYS = {
  requirement: "requirement",
  disposition: "disposition",
  file: "file",
  givenWhenThen: "given_when_then",
  skeleton: "skeleton",
  coveredBy: "covered_by",
  reason: "reason",
} as const;

export type EntryField = keyof typeof KEYS;
export type EntryValues = Record<EntryField, string>;

const TEST_FIELDS: EntryField[] = ["file", "givenWhenThen", "skeleton"];
const OWN_FIELDS = new Map<string, EntryField[]>([
  ["new-surface", TEST_FIELDS],
  ["behavior-change", TEST_FIELDS],
  ["covered-by-existing", ["coveredBy"]],
]);

/** The fields that an entry with this disposition has a use for. */
export const fieldsOf = (disposition: string): EntryField[] => [
  "requirement",
  "disposition",
  ...(OWN_FIELDS.get(disposition) ?? []),
  "reason",
];

/** Makes a task's `tdd_spec` entry, or a new one, say this. What its disposition has no use for goes. */
export function entryEdits(task: PlanTask, entry: TddEntry | null, values: EntryValues): PlanEdit[] {
  const used = fieldsOf(values.disposition);
  const fields = Object.keys(KEYS) as EntryField[];
  const valueFor = (field: EntryField): string | undefined =>
    (used.includes(field) && values[field].trim()) || undefined;
  if (!entry) {
    const value = Object.fromEntries(used.filter(valueFor).map((field) => [KEYS[field], valueFor(field)]));
    return [{ at: [...task.at, "tdd_spec", END], value }];
  }
  const differs = (field: EntryField): boolean => (valueFor(field) ?? "") !== entry[field].trim();
  // A skeleton may be a map that holds the file's name.
  return fields
    .filter((field) => differs(field) || (field === "file" && differs("skeleton")))
    .map((field) => ({ at: [...entry.at, KEYS[field]], value: valueFor(field) }));
}
