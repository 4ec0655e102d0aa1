import type { ReactNode } from "react";
import {
  FIELDS,
  type Field,
  type Mapping,
  type Meaning,
  mappingFor,
  NEEDED_FIELDS,
  type Preview,
} from "@/lib/formats/history-csv/mapping";
import { capitalised, plural } from "@/lib/formats/text";
import { Options, SelectField } from "../ui/field";
import { Row, Rows, Section } from "../ui/section";
import { Code } from "../ui/text";

export interface MappedFile {
  preview: Preview;
  mapping: Mapping;
}

type ChoicesProps = MappedFile & { onChange(mapping: Mapping): void };

export const MEANING_LABELS: Record<Meaning, string> = {
  passed: "Passed",
  failed: "Failed",
  skipped: "Skipped",
  flaky: "Passed on a retry",
  ignored: "Leave out",
};

/** Each is asked only when its field has a column. */
const SPELLINGS = [
  {
    field: "time",
    key: "dateOrder",
    label: "Date order",
    options: { "": "As the file shows", day_first: "Day first", month_first: "Month first" },
  },
  { field: "duration", key: "unit", label: "Unit", options: { ms: "Milliseconds", s: "Seconds", min: "Minutes" } },
  {
    field: "duration",
    key: "decimalMark",
    label: "Decimal mark",
    options: { "": "As the file shows", ".": "Point", ",": "Comma" },
  },
] as const;

export function whatIsMissing({ preview, mapping }: MappedFile): string | null {
  const field = NEEDED_FIELDS.find((needed) => mapping.columns[needed] === undefined);
  if (field) return `Choose the column for the ${field}.`;
  const values = preview.columns[mapping.columns.outcome ?? -1]?.values;
  if (!values) return "The outcome's column has too many different values. Choose another.";
  return values.length > mapping.outcomes.length ? "Say what each outcome means." : null;
}

export function ColumnChoices({ preview, mapping, onChange }: ChoicesProps): ReactNode {
  const names = Object.fromEntries(preview.columns.map(({ name }, column) => [`#${column}`, name]));
  function choose(field: Field, choice: string): void {
    const columns = { ...mapping.columns, [field]: choice ? Number(choice.slice(1)) : undefined };
    const { outcomes, unit } = mappingFor(preview, columns);
    onChange({ ...mapping, columns, ...(field === "outcome" && { outcomes }), ...(field === "duration" && { unit }) });
  }
  return (
    <Section title="Columns" lead="Guessed from the header. Run, test and outcome are needed.">
      <div className="grid grid-cols-2 gap-3 md:grid-cols-5">
        {FIELDS.map((field) => (
          <SelectField
            key={field}
            label={capitalised(field)}
            options={{ "": "None", ...names }}
            value={mapping.columns[field] === undefined ? "" : `#${mapping.columns[field]}`}
            onChange={({ target }) => choose(field, target.value)}
          />
        ))}
        {SPELLINGS.filter(({ field }) => mapping.columns[field] !== undefined).map(({ key, label, options }) => (
          <SelectField
            key={key}
            label={label}
            options={options}
            value={mapping[key] ?? ""}
            onChange={({ target }) => onChange({ ...mapping, [key]: target.value || null })}
          />
        ))}
      </div>
    </Section>
  );
}

export function OutcomeChoices({ preview, mapping, onChange }: ChoicesProps): ReactNode {
  const values = preview.columns[mapping.columns.outcome ?? -1]?.values;
  if (!values) return null;
  const meanings = new Map(mapping.outcomes);
  return (
    <Section title="Outcomes" lead="Check what each value means. Files differ on whether 1 is a failure.">
      <Rows>
        {values.map(({ value, rows }) => (
          <Row
            key={value}
            end={
              <select
                className="control"
                aria-label={`Meaning of ${value || "an empty cell"}`}
                value={meanings.get(value) ?? ""}
                onChange={({ target }) =>
                  onChange({ ...mapping, outcomes: [...meanings.set(value, target.value as Meaning)] })
                }
              >
                <Options of={meanings.has(value) ? MEANING_LABELS : { "": "Choose…", ...MEANING_LABELS }} />
              </select>
            }
          >
            {value ? <Code>{value}</Code> : "Empty"}{" "}
            <span className="ml-2 text-muted tabular-nums">{plural(rows, "row")}</span>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
