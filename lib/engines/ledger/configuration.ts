import { isDeepStrictEqual } from "node:util";
import ignore from "ignore";

const CI_FILES = `.github/workflows/ .github/actions/ .gitea/workflows/ .forgejo/workflows/ .circleci/ .buildkite/ .ci/
  .woodpecker* .gitlab-ci.yml .gitlab/ci/ .travis.yml .drone.yml azure-pipelines*.y*ml bitbucket-pipelines.yml Jenkinsfile*`;
const RUNNER_FILES = `package.json jest.config.* vitest.config.* vitest.workspace.* vite.config.* playwright*.config.*
  cypress.config.* karma.conf.* ava.config.* .mocharc* pytest.ini pyproject.toml setup.cfg tox.ini noxfile.py conftest.py
  pom.xml build.gradle* testng.xml phpunit.xml* .rspec *.runsettings nextest.toml Makefile justfile Taskfile.y*ml`;
const configuration = ignore({ allowRelativePaths: true }).add(`${CI_FILES} ${RUNNER_FILES}`.split(/\s+/));

/** Whether a file can choose which tests run. */
export const isConfiguration = (path: string): boolean => configuration.ignores(path);

export const isManifest = (path: string): boolean => /(?:^|\/)package\.json$/.test(path);

const FOLDER_BOUND = /^(.+\/)(?:package\.json|conftest\.py|pyproject\.toml|setup\.cfg|pom\.xml|build\.gradle.*)$/;

/** One package's own files have no say in another's tests. */
export const governs = (path: string, testFile: string): boolean =>
  testFile.startsWith(FOLDER_BOUND.exec(path)?.[1] ?? "");

const TESTING_KEYS = ["scripts", "workspaces", "jest", "mocha", "ava"];

/** Most changes to a package.json are of versions, which choose no test. */
export function changesTesting(before: string, after: string): boolean {
  try {
    const [was, is] = [JSON.parse(before), JSON.parse(after)];
    return TESTING_KEYS.some((key) => !isDeepStrictEqual(was[key], is[key]));
  } catch {
    return true;
  }
}
