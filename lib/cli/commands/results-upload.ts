import { shortCommit } from "@/lib/formats/ids";
import { plural, printable } from "@/lib/formats/text";
import { ServiceError } from "@/lib/services/errors";
import { findReports } from "@/lib/services/intake/local-files";
import { type ServerOptions, sendFiles } from "../api-client";
import type { RunDetails } from "../ci-services";
import { printResult } from "../output";
import { detectRun } from "../run-details";

type UploadOptions = ServerOptions & RunDetails & { repository?: string; variant?: string };

interface Receipt {
  name: string;
  status: string;
  message: string;
  notes: string[];
}

interface Reply {
  run: { number: number; url: string };
  refused: number;
  files: Receipt[];
}

const linesOf = ({ name, status, message, notes }: Receipt): string[] => [
  `${status.padEnd(10)}${printable(name)}: ${printable(message)}`,
  ...notes.map((note) => `${"".padEnd(12)}${printable(note)}`),
];

export async function upload(places: string[], { server, token, json, ...flags }: UploadOptions): Promise<void> {
  const { paths, unmatched } = await findReports(places);
  const { details, serviceName } = await detectRun(flags);
  const reply = await sendFiles<Reply>({ server, token }, "/results", details, paths);

  const about = [
    shortCommit(details.commit ?? ""),
    details.branch?.replace(/^refs\/heads\//, ""),
    details.job,
    serviceName,
  ];
  printResult({ json }, { ...reply, details, unmatched }, () => [
    ...reply.files.flatMap(linesOf),
    printable([`Run #${reply.run.number}`, ...about].filter(Boolean).join(" · ")),
    printable(reply.run.url),
  ]);
  const problems = [
    ...(reply.refused > 0 ? [`Refused ${plural(reply.refused, "file")}.`] : []),
    ...(unmatched.length > 0 ? [`No report matches ${unmatched.join(", ")}.`] : []),
  ];
  if (problems.length === 0) return;
  // The process ends on an error, and a pipe may not have taken all the receipts yet.
  await new Promise((resolve) => process.stdout.write("", resolve));
  throw new ServiceError("invalid", `${problems.join(" ")} The other files are in the run.`);
}
