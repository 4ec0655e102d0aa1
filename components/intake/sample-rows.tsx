import type { ReactNode } from "react";
import { FIELDS, type Field } from "@/lib/formats/history-csv/mapping";
import { capitalised } from "@/lib/formats/text";
import { Section } from "../ui/section";
import { type MappedFile, MEANING_LABELS } from "./mapping-fields";

export function SampleRows({ preview, mapping }: MappedFile): ReactNode {
  const fields = FIELDS.filter((field) => mapping.columns[field] !== undefined);
  if (fields.length === 0) return null;
  const meanings = new Map(mapping.outcomes);
  function cellAt(row: number, field: Field): string {
    const text = preview.columns[mapping.columns[field] ?? -1]?.samples[row] ?? "";
    const meaning = field === "outcome" && meanings.get(text.toLowerCase());
    if (meaning) return MEANING_LABELS[meaning];
    return field === "duration" && /^[\d.,]+$/.test(text) ? `${text} ${mapping.unit}` : text;
  }
  return (
    <Section title="First rows">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus */}
      <div tabIndex={0} className="overflow-x-auto rounded-lg border">
        <table className="w-full whitespace-nowrap text-left tabular-nums">
          <thead className="border-b bg-panel text-muted text-xs">
            <tr>
              {fields.map((field) => (
                <th key={field} scope="col" className="px-3 py-2 font-medium">
                  {capitalised(field)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody className="divide-y">
            {[...(preview.columns[0]?.samples.keys() ?? [])].map((row) => (
              <tr key={row}>
                {fields.map((field) => (
                  <td key={field} className="px-3 py-2">
                    {cellAt(row, field)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
