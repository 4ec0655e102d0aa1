export interface FiledRegression {
  filedAt: string;
  task: string;
}

/** Other tools parse this sentence. */
export const openRegressionReason = ({ filedAt, task }: FiledRegression): string =>
  `open qa_regression_filed at ${filedAt} on ${task} without matching qa_regression_resolved`;

const REASON = new RegExp(openRegressionReason({ filedAt: "(\\S+)", task: "(\\S+)" }), "i");

/** Finds that sentence in a longer text, so that a page can say it in plain words. */
export function findOpenRegression(text: string): (FiledRegression & { before: string; after: string }) | null {
  const match = REASON.exec(text);
  if (!match) return null;
  const [whole, filedAt = "", task = ""] = match;
  if (Number.isNaN(Date.parse(filedAt))) return null;
  return { filedAt, task, before: text.slice(0, match.index), after: text.slice(match.index + whole.length) };
}
