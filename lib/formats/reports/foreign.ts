import { ForeignFile, type UnreadableReport } from "./limits";

const FORMATS =
  "Winnow reads JUnit XML, CTRF, Jest, Vitest and Playwright JSON, go test -json, mutation reports, LCOV and Cobertura.";
const DOTNET = 'Write JUnit XML instead: add the JunitXml.TestLogger package, and run dotnet test --logger "junit".';
const COVERAGE = "Write LCOV or Cobertura instead.";
const UNPACK = "Unpack it, and give the reports inside.";

/** What a file is, and what to do instead. */
type Foreign = [sign: RegExp, what: string, advice: string];

const BY_FIRST_BYTES: Foreign[] = [
  [/^504b0[357]/, "a zip archive", UNPACK],
  [/^1f8b/, "a gzip file", UNPACK],
  [/^(?:..){257}7573746172(?:00|2020)/, "a tar archive", UNPACK],
  [/^25504446/, "a PDF document", FORMATS],
  [/^(?:89504e47|ffd8ff|47494638)/, "an image", FORMATS],
  [/^(?:fffe0000|0000feff)/, "in UTF-32", "Save it as UTF-8."],
];

const BY_ROOT: Foreign[] = [
  [/^test-(?:run|results)$/, "an NUnit report", DOTNET],
  [/^TestRun$/, "a Visual Studio TRX report", DOTNET],
  [/^assembl(?:y|ies)$/, "an xUnit.net report", DOTNET],
  [/^testng-results$/, "a TestNG report", "Give the JUnit files that TestNG writes to junitreports/ instead."],
  [/^robot$/, "a Robot Framework log", "Write JUnit XML instead, with --xunit."],
  [/^(?:TestLog|TestResult)$/, "a Boost.Test report", "Write JUnit XML instead, with --log_format=JUNIT."],
  [/^(?:Catch|Catch2TestRun)$/, "a Catch2 report", "Write JUnit XML instead, with --reporter junit."],
  [/^Site$/, "a CTest dashboard file", "Write JUnit XML instead, with --output-junit."],
  [/^testrun$/, "an Eclipse test run", "Give the JUnit XML that the build tool writes instead."],
  [/^test-suite$/, "an Allure 1 result", "Give the runner's JUnit XML instead."],
  [/^report$/, "a JaCoCo report", COVERAGE],
  [/^CoverageSession$/, "an OpenCover report", COVERAGE],
  [/^mutations$/, "a PIT report", "Write the mutation-testing report schema instead, in JSON."],
  [
    /^(?:html|head|body)$/i,
    "an HTML page",
    "Give the runner's XML or JSON report. A download may have needed a sign-in.",
  ],
];

/** Tried on the start of a text in which no known format was found. */
const BY_TEXT: Foreign[] = [
  [/^\s*$/, "empty", "Check that the runner wrote its report before this step."],
  [
    /"testRunCompleted"|"protocolVersion"/,
    "Dart's JSON output",
    "Convert it to JUnit XML, with the junitreport package.",
  ],
  [/"stats"\s*:\s*\{\s*"suites"/, "Mocha's JSON output", "Write JUnit XML instead, with --reporter xunit."],
  [/"examples"\s*:\s*\[/, "RSpec's JSON output", "Write JUnit XML instead, with rspec_junit_formatter."],
  [/"keyword"\s*:/, "Cucumber's JSON output", "Write JUnit XML instead, with --format junit."],
  [/"statementMap"\s*:/, "Istanbul's JSON coverage", COVERAGE],
  [/^(?:TAP version \d|1\.\.\d+\s*$|(?:not )?ok \d+ )/m, "TAP output", "Use the runner's JUnit reporter instead."],
  [/^(?:=== RUN |--- (?:PASS|FAIL): |(?:ok {2}|FAIL)\t)/m, "the plain output of go test", "Run go test -json instead."],
  [/^mode: (?:set|count|atomic)\s/, "a Go coverage profile", COVERAGE],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer", "Fetch the file itself, with git lfs pull."],
];

function refusalAmong(kinds: Foreign[], evidence: string): UnreadableReport | undefined {
  const [, what, advice] = kinds.find(([sign]) => sign.test(evidence)) ?? [];
  return what ? new ForeignFile(`It is ${what}. ${advice}`) : undefined;
}

export function refuseBinary(head: Buffer): void {
  const refusal = refusalAmong(BY_FIRST_BYTES, head.toString("hex"));
  if (refusal) throw refusal;
}

export const foreignXml = (root: string): UnreadableReport =>
  refusalAmong(BY_ROOT, root) ??
  new ForeignFile(`Its root element is <${root.slice(0, 100)}>, and JUnit XML has <testsuites> or <testsuite>.`);

export const foreignText = (head: string, otherwise: string): UnreadableReport =>
  refusalAmong(BY_TEXT, head) ?? new ForeignFile(`It is ${otherwise}. ${FORMATS}`);

/** Read as one document, such a file would only be called broken. */
export function refuseJsonLines(head: string): void {
  if (/^\s*\{.*\}[ \t\r]*\n\s*[{[]/.test(head)) throw foreignText(head, "several JSON documents, and not from go test");
}
