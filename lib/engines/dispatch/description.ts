import { shortCommit } from "@/lib/formats/ids";
import { escapeMarkdown } from "@/lib/formats/markdown-text";
import { plural } from "@/lib/formats/text";
import { mayBeReviewed } from "./forecast";
import { heldUnits } from "./machine";
import type { Progress, Standing } from "./model";
import { lineOfFinding } from "./questions";

const PROOFS = { "red-green": "red, then green", green: "green", none: "none run" };
const CUT = "\n\nThe rest is in the trace.";

export function outcomeLine({ units }: Progress): string {
  const done = units.filter(({ status }) => status === "done").length;
  return `${done} of ${plural(units.length, "task")} done.`;
}

/** What a reviewer of the code should know first. */
function cautionsOf(progress: Progress): string[] {
  const held = heldUnits(progress);
  return progress.units.flatMap((unit) => {
    const { id, status, kept, findings, setback } = unit;
    if (status === "skipped") return `${id} was skipped. ${setback?.message ?? ""}`;
    if (status !== "done") return `${id} was held, because ${held.get(id)} was skipped.`;
    return [
      ...kept.map((path) => `${id} did not declare ${path}, and a person chose to keep it.`),
      ...(findings ?? []).map((one) => `${id}, security (${one.severity}): ${lineOfFinding(one)}`),
      ...(!findings && mayBeReviewed(unit, progress.rules) ? [`${id} had its security review waived.`] : []),
    ];
  });
}

const rowOf = ({ id, title, score, agent, proof, tries, commit }: Standing): string =>
  `| ${[`${id}: ${title}`, `${score}`, agent, PROOFS[proof], `${tries}`, shortCommit(commit ?? "")].map(escapeMarkdown).join(" | ")} |`;

/** The body of the pull request, in whole lines within the limit. */
export function describeWork(progress: Progress, limit: number): string {
  const cautions = cautionsOf(progress).map((text) => `- ${escapeMarkdown(text)}`);
  const text = [
    ...[outcomeLine(progress), "", ...(cautions.length > 0 ? [...cautions, ""] : [])],
    "| Task | Score | Agent command | Tests | Tries | Commit |",
    "| --- | --- | --- | --- | --- | --- |",
    ...progress.units.filter(({ status }) => status === "done").map(rowOf),
  ].join("\n");
  return text.length <= limit ? text : text.slice(0, text.lastIndexOf("\n", limit - CUT.length)) + CUT;
}
