import { z } from "zod";
import { plural } from "@/lib/formats/text";
import { jsonIn } from "@/lib/formats/verification/reply";

const errors = z.array(z.object({ message: z.string().default("") })).default([]);
const test = z.object({ status: z.string(), results: z.array(z.object({ errors })) });
const suite = z.object({
  specs: z.array(z.object({ title: z.string(), tests: z.array(test) })).default([]),
  get suites() {
    return z.array(suite).optional();
  },
});
const report = z.object({ suites: z.array(suite), errors });

export interface SpecSummary {
  passed: number;
  /** Each reason that the spec proves nothing. */
  problems: string[];
}

type Test = z.infer<typeof test> & { title: string };

// biome-ignore lint/suspicious/noControlCharactersInRegex: Playwright colours its messages even in a report.
const plain = (message: string): string => message.replace(/\x1b\[[\d;]*m/g, "");

const testsIn = ({ specs, suites = [] }: z.infer<typeof suite>): Test[] => [
  ...specs.flatMap(({ title, tests }) => tests.map((each) => ({ ...each, title }))),
  ...suites.flatMap(testsIn),
];

/** Null if the text is not Playwright's JSON report. A test that passed only when retried has failed. */
export function summariseSpec(text: string): SpecSummary | null {
  const { data } = report.safeParse(jsonIn(text));
  if (!data) return null;
  const tests = data.suites.flatMap(testsIn);
  const ran = tests.filter(({ status }) => status !== "skipped");
  const failed = ran.filter(({ status }) => status !== "expected");
  const problems = [
    ...data.errors.map(({ message }) => plain(message)),
    ...failed.map(
      ({ title, results }) => `"${title}" failed: ${plain(results[0]?.errors[0]?.message ?? "no reason is given")}`,
    ),
  ];
  const skipped = tests.length > 0 ? `, and skipped ${plural(tests.length, "test")}` : "";
  if (ran.length === 0) problems.unshift(`the spec ran no test${skipped}`);
  return { passed: ran.length - failed.length, problems };
}
