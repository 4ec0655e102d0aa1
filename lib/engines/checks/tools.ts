import { fileNameOf } from "@/lib/formats/file-paths";

export type Ecosystem = "node" | "python" | "go" | "rust" | "java";
export type Purpose = "lint" | "types" | "build" | "unit" | "integration" | "e2e";

/** What starts another program and adds nothing of its own, with its flags. */
const LAUNCHER =
  /^(?:npx|bunx|(?:npm|pnpm|yarn)(?: exec| dlx| --silent)?|(?:uv|poetry|pipenv|pdm|hatch|coverage) run|uvx|python[\d.]*(?: -[WX] ?\S+)* -m|c8|nyc|xvfb-run|go tool)(?: --(?:group|extra|with|python|reporter|include|exclude|require|lines) {2}\S+| -\S*)* /;

/** The first that fits wins. */
const TOOLS: [Ecosystem, Purpose, RegExp][] = [
  ["node", "e2e", /^(?:playwright test|cypress run|wdio|testcafe|nightwatch)\b/],
  ["node", "unit", /^(?:vitest|jest|_?mocha|ava|tape?|uvu|jasmine|lab|qunit|borp|karma start|bun test)(?: |$)/],
  ["node", "unit", /^(?:(?:node|tsx) (?:.* )?--test(?: |$)|(?:react-scripts|ng) test\b)/],
  ["node", "types", /^(?:(?:vue-)?tsc\b.* --noEmit|tsd|flow check|svelte-check)\b/],
  [
    "node",
    "lint",
    /^(?:eslint|oxlint|xo|standard|stylelint|biome (?:check|lint|ci)|prettier .*(?:--check|-c|-l))(?: |$)/,
  ],
  ["node", "build", /^(?:tsc|tsup|tsdown|rollup|webpack|esbuild|unbuild|(?:vite|next|ng) build)(?: |$)/],
  ["python", "types", /^(?:mypy|pyright|ty check|tox\b.* -e ?(?:typ|mypy)\w*)\b/],
  [
    "python",
    "lint",
    /^(?:ruff check|flake8|pylint|(?:ruff format|black|isort) .*--check|tox\b.* -e ?(?:lint|style|flake8))/,
  ],
  ["python", "unit", /^(?:pytest|py\.test|unittest|python[\d.]* manage\.py test)(?: |$)/],
  ["python", "unit", /^tox(?: run)?(?: -e ?py[\d.]*)?$/],
  ["go", "unit", /^(?:go test|gotestsum|ginkgo)\b/],
  ["go", "lint", /^(?:go vet|golangci-lint run|staticcheck|golint|revive)\b/],
  ["go", "build", /^go build\b/],
  ["rust", "unit", /^cargo (?:\+\S+ )?(?:test|nextest run)\b/],
  ["rust", "lint", /^cargo (?:\+\S+ )?(?:clippy|fmt .*--check)\b/],
  ["rust", "build", /^cargo (?:\+\S+ )?(?:build|check)\b/],

  ["java", "unit", /^(?:mvnw?(?: .*)? (?:test|verify|package|install)|gradlew?(?: .*)? (?:test|check|build))(?: |$)/],
  ["java", "build", /^(?:mvnw?(?: .*)? compile|gradlew?(?: .*)? assemble)(?: |$)/],
];

/** With one of these, Maven or Gradle is run for something other than its tests. */
const OTHER_GOAL = / (?:-DskipTests(?!=false)|-Dmaven\.test\.skip|-x (?:test|check)|site|javadoc)\b/;

const NAMES: [Purpose | "umbrella", RegExp][] = [
  ["umbrella", /^(?:verify|check|ci|validate)(?:-all)?$/],
  ["unit", /^(?:tests?|tests?-unit|unit(?:-?tests?)?|run-tests|tests?-(?:ci|all|run)|ci-tests?)$/],
  ["integration", /^(?:tests?-(?:integration|int)|integration(?:-tests?)?)$/],
  ["e2e", /^(?:tests?-e2e|e2e(?:-tests?)?)$/],
  ["types", /^(?:type-?check|(?:check|test|lint)-types?|mypy|tsc)$/],
  ["lint", /^(?:lint|vet|lint-(?:check|ci)|check-lint)$/],
  ["build", /^(?:build|compile)$/],
];

/** The command from its own program on: `uv run python -m pytest -q` is `pytest -q`. */
export function bareLine([program = "", ...rest]: string[]): string {
  // A script may put a folder before the program, as in `${VENV}pytest`.
  let line = [fileNameOf(program).replace(/^.*[})](?=\w)/, ""), ...rest].join(" ");
  while (LAUNCHER.test(line)) line = line.replace(LAUNCHER, "");
  return line.replace(/^(?:node (?:-\S+ )*)?\S*node_modules\/\S*?([\w-]+)(?:\.js)?(?= |$)/, "$1");
}

export function toolOf(words: string[]): { ecosystem: Ecosystem; purpose: Purpose } | null {
  const line = bareLine(words);
  const [ecosystem, purpose] = TOOLS.find(([, , pattern]) => pattern.test(line)) ?? [];
  if (!ecosystem || !purpose || (ecosystem === "java" && OTHER_GOAL.test(line))) return null;
  const layer = purpose === "unit" && /(?:-m|-tags)[ =](integration|e2e)$|[ /](integration|e2e)[/.]*(?: |$)/.exec(line);
  const isLeftOut = /--(?:ignore|exclude)|IgnorePatterns| not /.test(line);
  return { ecosystem, purpose: layer && !isLeftOut ? ((layer[1] ?? layer[2]) as Purpose) : purpose };
}

/** What a script or a target is for, going by its name. */
export const purposeOfName = (name: string): Purpose | "umbrella" | null =>
  NAMES.find(([, pattern]) => pattern.test(name.toLowerCase().replace(/[:_.]/g, "-")))?.[0] ?? null;

export const isTesting = (purpose: string | undefined): boolean =>
  /^(?:unit|integration|e2e|umbrella)$/.test(purpose ?? "");
