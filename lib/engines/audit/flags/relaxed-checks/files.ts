import { fileNameOf } from "@/lib/formats/file-paths";

const CI =
  /^(?:(?:\.(?:github|gitea|forgejo)\/workflows\/[^/]+|\.github\/actions\/.+\/action|\.gitlab-ci|\.gitlab\/.+|\.circleci\/config|\.travis|\.?azure-pipelines[^/]*|bitbucket-pipelines|\.buildkite\/[^/]+|\.drone|\.woodpecker(?:\/[^/]+)?|\.?appveyor)\.ya?ml|Jenkinsfile)$/;
const NOT_OURS = /(?:^|\/)(?:node_modules|vendor|third_party|(?:__)?fixtures?(?:__)?|testdata|templates?|examples?)\//;

const KINDS = {
  manifest: /^package\.json$/,
  recipes: /^(?:(?:GNU)?makefile|\.?justfile|.+\.mk)$/i,
  shell: /^(?:.*[-_.])?(?:tests?|ci|checks?|verify|coverage)(?:[-_.].*)?\.sh$/,
  runner:
    /^(?:(?:jest|vitest|vite|playwright|cypress|ava|nyc|stryker|karma)\b.*\bconf(?:ig)?\b.*|\.(?:mocharc|nycrc|c8rc).*)$/,
  python: /^(?:\.?pytest\.(?:ini|toml)|pyproject\.toml|tox\.(?:ini|toml)|setup\.cfg|\.coveragerc|conftest\.py)$/,
  nox: /^noxfile\.py$/,
  testcoverage: /^\.testcoverage\.ya?ml$/,
  codecov: /^\.?codecov\.ya?ml$/,
  maven: /^pom\.xml$/,
  gradle: /\.gradle(?:\.kts)?$/,
};
export type FileKind = keyof typeof KINDS | "ci";

/** Null for a file that has no say in how tests are run. */
export function kindOfFile(path: string): FileKind | null {
  if (CI.test(path)) return "ci";
  if (NOT_OURS.test(path) || /\.(?:md|snap|d\.ts)$/.test(path)) return null;
  if (/^(?:scripts?|bin)\/(?:test|check|coverage|ci)$/.test(path)) return "shell";
  const name = fileNameOf(path);
  return (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((kind) => KINDS[kind].test(name)) ?? null;
}
