import { clause } from "@/lib/formats/sentence";
import type { Refusal } from "../review/proposal";
import { placeOf, type TestIdentity } from "../review/test-change";

export const RESTORE_REFUSAL_LABELS: Record<string, string> = {
  name_taken: "The name is taken",
  not_found: "Not in the history",
  unreadable_file: "Unreadable file",
  invalid_result: "Invalid result",
};

export const nameTaken = (test: TestIdentity): Refusal => ({
  code: "name_taken",
  reason: `${placeOf(test)} has a test called ${test.title} again`,
  remedy: "If that is another test, rename it, then scan. If it is this one, there is nothing to restore.",
});

export const notFound = ({ file, title }: TestIdentity): Refusal => ({
  code: "not_found",
  reason: `no earlier version of ${file} on the default branch has a test called ${title}`,
  remedy: "Draft the restore with the file and name that the test had when it was removed.",
});

export const invalidResult = (cause: string): Refusal => ({
  code: "invalid_result",
  reason: `the test cannot be put back: ${clause(cause)}`,
  remedy: "Change the file so that the test has its place again, then scan. Or copy the test back by hand.",
});
