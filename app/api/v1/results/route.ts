import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { describeReport } from "@/lib/formats/reports/describe";
import { workspaceUrl } from "@/lib/services/context";
import { parseInput, ServiceError } from "@/lib/services/errors";
import { uploadDetails } from "@/lib/services/intake/details";
import { type FileOutcome, storeReports } from "@/lib/services/intake/store-reports";

const MOST_CAUSES = 10;

const counts = z.object({
  total: z.int(),
  passed: z.int(),
  failed: z.int(),
  skipped: z.int(),
  flaky: z.int(),
  suite_errors: z.int(),
});

const receipt = z.object({
  name: z.string(),
  status: z.enum(["stored", "duplicate", "skipped", "refused"]),
  message: z.string().describe("What was read, or why nothing was."),
  format: z.string().nullable(),
  counts: counts.nullable().describe("For a report of tests."),
  notes: z.array(z.string()).describe("What was left out or put right."),
});

function receiptOf(file: FileOutcome): z.input<typeof receipt> {
  const shared = { name: file.fileName, status: file.status };
  if ("reason" in file) return { ...shared, message: file.reason, format: null, counts: null, notes: [] };
  const { summary } = file;
  const { format, notes } = summary;
  const message = describeReport(summary);
  return { ...shared, message, format, counts: summary.kind === "tests" ? summary.counts : null, notes };
}

export const POST = apiRoute(
  {
    id: "uploadResults",
    method: "POST",
    path: "/results",
    scopes: ["upload"],
    summary: "Store the reports of one run",
    query: uploadDetails.extend({ name: z.string().optional().describe("The file's name, for a raw body.") }),
    file: "A report, a gzip or a zip; or a form of several, whose leading fields may stand in for the parameters.",
    reply: z.object({
      run: z.object({ number: z.int(), url: z.string() }),
      refused: z.int().describe("How many of the files were refused."),
      files: z.array(receipt),
    }),
  },
  async (ctx, { query: { name, ...query }, readFiles }) => {
    const { fields, files: sent } = await readFiles(name);
    const { run, files } = await storeReports(ctx, parseInput(uploadDetails, { ...query, ...fields }), sent);
    const receipts = files.map(receiptOf);
    const refused = receipts.filter(({ status }) => status === "refused");
    if (!run) {
      const causes = refused.slice(0, MOST_CAUSES).map((file) => `${file.name}: ${file.message}`);
      throw new ServiceError("invalid", `Nothing was stored. ${causes.join(" ")}`);
    }
    const url = `${workspaceUrl(ctx)}/runs/${run.number}`;
    return { run: { number: run.number, url }, refused: refused.length, files: receipts };
  },
);
