#!/usr/bin/env node
import { CommanderError } from "commander";
import { messageOf } from "@/lib/formats/problem";
import { printable } from "@/lib/formats/text";
import { isServiceError } from "@/lib/services/errors";
import { createProgram } from "./program";

const CHECK_FAILED = 1;
const BAD_INPUT = 2;

// A reader such as `head` may close the pipe early, which is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : BAD_INPUT));

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else {
    const status = isServiceError(error) && error.code === "blocked" ? CHECK_FAILED : BAD_INPUT;
    process.stderr.write(`winnow: ${printable(messageOf(error))}\n`, () => process.exit(status));
  }
}
