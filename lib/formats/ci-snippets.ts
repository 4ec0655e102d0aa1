/** How each runner writes a report that Winnow reads, and where. */
export const RUNNERS = {
  Vitest: {
    command: "npx vitest run --reporter=default --reporter=junit --outputFile.junit=junit.xml",
    reports: "junit.xml",
  },
  Jest: { command: "npx jest --json --outputFile=jest.json", reports: "jest.json" },
  Playwright: {
    command: "PLAYWRIGHT_JSON_OUTPUT_FILE=playwright.json npx playwright test --reporter=list,json",
    reports: "playwright.json",
  },
  Mocha: { command: "npx mocha --reporter xunit --reporter-option output=junit.xml", reports: "junit.xml" },
  "node:test": {
    command:
      "node --test --test-reporter=spec --test-reporter-destination=stdout \\\n  --test-reporter=junit --test-reporter-destination=junit.xml",
    reports: "junit.xml",
  },
  pytest: { command: "pytest --junitxml=junit.xml -o junit_family=xunit1", reports: "junit.xml" },
  Go: { command: "go test -json ./... > go-test.json", reports: "go-test.json" },
  Maven: { command: "mvn test", reports: "target/surefire-reports/TEST-*.xml" },
  Gradle: { command: "./gradlew test", reports: "build/test-results/test/*.xml" },
};

export interface Destination {
  server: string;
  /** Empty where the workspace leaves no doubt. */
  repository: string;
  /** A file, or a glob. */
  reports: string;
}

/** The details are shell words. For any POSIX shell. */
function curlLines({ server, repository, reports }: Destination, details: Record<string, string>): string[] {
  const isGlob = reports.includes("*");
  const fields = Object.entries({
    ...(repository && { repository: repository.replace(/["$`\\]/g, "\\$&") }),
    ...details,
  });
  return [
    ...(isGlob ? ["set --", `for report in ${reports}; do set -- "$@" --form "file=@$report"; done`] : []),
    `curl --silent --show-error --fail-with-body "${server}/api/v1/results" \\`,
    '  --header "Authorization: Bearer $WINNOW_TOKEN" \\',
    ...fields.map(([name, value]) => `  --form-string "${name}=${value}" \\`),
    isGlob ? '  "$@"' : `  --form file=@${reports}`,
  ];
}

const indented = (lines: string[], spaces: number): string[] => lines.map((line) => " ".repeat(spaces) + line);

/** What sends a run's reports, even when its tests have failed. */
export const SNIPPETS = {
  "GitHub or Gitea Actions": (to: Destination): string[] => [
    "- name: Send results to Winnow",
    `  if: \${{ !cancelled() }}`,
    "  shell: bash",
    "  env:",
    `    WINNOW_TOKEN: \${{ secrets.WINNOW_TOKEN }}`,
    "  run: |",
    ...indented(
      curlLines(to, {
        commit: "$GITHUB_SHA",
        branch: `\${GITHUB_HEAD_REF:-$GITHUB_REF_NAME}`,
        job: "$GITHUB_WORKFLOW",
        build: "$GITHUB_RUN_ID",
        attempt: "$GITHUB_RUN_ATTEMPT",
        url: "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID",
      }),
      4,
    ),
  ],
  "GitLab CI": (to: Destination): string[] => [
    "after_script:",
    "  - |",
    ...indented(
      curlLines(to, {
        commit: "$CI_COMMIT_SHA",
        branch: "$CI_COMMIT_REF_NAME",
        build: "$CI_PIPELINE_ID",
        url: "$CI_PIPELINE_URL",
      }),
      4,
    ),
  ],
  "Any shell": (to: Destination): string[] =>
    curlLines(to, { commit: "$(git rev-parse HEAD)", branch: "$(git branch --show-current)", root: "$PWD" }),
};
