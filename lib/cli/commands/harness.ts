import { ACTIONS, type Action, type Quote } from "@/lib/engines/harness/plan";
import { killsOf } from "@/lib/engines/proof/kills";
import { readKillMatrix } from "@/lib/engines/proof/matrix";
import { nameOfPlace, type TestPlace } from "@/lib/formats/test-code/place";
import { plural, printable, shorten } from "@/lib/formats/text";
import { type LocalPlan, planLocally } from "@/lib/services/harness/local-plan";
import { readInput } from "../input";
import { printResult, problemLine } from "../output";
import { skipOptimisingGrammars } from "../short-run";

interface HarnessOptions {
  repo: string;
  rev: string;
  mutation?: string;
  json?: boolean;
}

type Item = LocalPlan["items"][number];

const HEADINGS = { delete: "Delete", consolidate: "Consolidate", rewrite: "Rewrite", add: "Add", keep: "Refused" };
const LONGEST_QUOTE = 160;

const jsonTest = ({ file, title, suite, line }: TestPlace) => ({ file, test: title, suite, line });
const quoteLine = ({ file, line, text }: Quote): string => `${file}:${line}: ${shorten(text.trim(), LONGEST_QUOTE)}`;

function entriesOf(item: Item, { proof }: LocalPlan): object[] {
  const { action, category, reason, quotes, preserves, coveredBy, refusal, fingerprint, tests } = item;
  return tests.map((test, index) => {
    const quote = quotes[index] ?? quotes[0];
    return {
      action,
      ...jsonTest(test),
      category,
      reason: quote ? `${reason} Line ${quote.line}: \`${shorten(quote.text.trim(), LONGEST_QUOTE)}\`` : reason,
      quotes,
      preserves,
      covered_by: coveredBy && jsonTest(coveredBy),
      unique_kills: (proof && action !== "add" && killsOf(proof, test)?.alone.length) ?? null,
      refusal: refusal && { code: refusal.code, remedy: refusal.remedy },
      fingerprint,
    };
  });
}

function toDocument(plan: LocalPlan): object {
  const { commit, items, reviews, risks, problems, question, uncommitted } = plan;
  return {
    commit,
    uncommitted,
    proof: proofOf(plan),
    items: items.flatMap((item) => entriesOf(item, plan)),
    reviews: reviews.map(({ name, status, cause }) => ({ name, status, cause })),
    risks: risks.map(({ text, quote }) => ({ text, quote })),
    question,
    problems,
  };
}

function proofOf({ proof }: LocalPlan): "unproven" | "first_killer_only" | "every_killer" {
  if (!proof || Object.keys(proof.matched).length === 0) return "unproven";
  return proof.isFirstKillerOnly ? "first_killer_only" : "every_killer";
}

const itemLines = ({ tests, category, reason, quotes }: Item): string[] => [
  ...tests.map((test) => `  ${printable(nameOfPlace(test))}`),
  ...[`${category}: ${reason}`, ...quotes.map(quoteLine)].map((line) => `    ${printable(line)}`),
];

function toLines(plan: LocalPlan): string[] {
  const { items, problems, risks, proof, uncommitted } = plan;
  const section = (heading: string, lines: string[]): string[] => (lines.length > 0 ? [heading, ...lines, ""] : []);
  const shown = items.filter(({ action, refusal }) => action !== "keep" || refusal);
  const count = (action: Action): number =>
    items.filter((item) => item.action === action).flatMap(({ tests }) => tests).length;
  const total = items.flatMap(({ tests }) => tests).length - count("add");
  const caveat = {
    unproven: proof
      ? "Unproven: the mutation report names none of these tests."
      : "Unproven: no --mutation report was given.",
    first_killer_only:
      "The mutation report names only the first killer of each mutant, so a test with no kill may have many.",
    every_killer: "Checked against the mutation report.",
  }[proofOf(plan)];
  return [
    ...Object.entries(HEADINGS).flatMap(([action, heading]) =>
      section(heading, shown.filter((item) => item.action === action).flatMap(itemLines)),
    ),
    ...section(
      "Risks",
      risks.map(({ text, quote }) => `  ${printable(quote ? `${text} ${quoteLine(quote)}` : text)}`),
    ),
    ...section(
      "Problems",
      problems.map((problem) => `  ${problemLine(problem)}`),
    ),
    ...section(
      "Uncommitted changes, which this plan has not seen",
      uncommitted.map((path) => `  ${printable(path)}`),
    ),
    `Read ${plural(total, "test")}: ${ACTIONS.map((action) => `${count(action)} to ${action}`).join(", ")}.`,
    caveat,
  ];
}

export async function harness(targets: string[], options: HarnessOptions): Promise<void> {
  skipOptimisingGrammars();
  const { repo, rev, mutation } = options;
  const matrix = mutation === undefined ? null : await readInput(mutation, readKillMatrix);
  const plan = await planLocally({ repo, rev, targets, matrix });
  printResult(options, toDocument(plan), () => toLines(plan));
}
