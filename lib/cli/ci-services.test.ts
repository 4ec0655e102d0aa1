import { expect, test } from "vitest";
import { detectService } from "./ci-services";

const commit = "ab12".repeat(10);

test.each([
  [
    `GITHUB_ACTIONS=true GITHUB_SHA=${commit} GITHUB_HEAD_REF=fix GITHUB_REF_NAME=7/merge GITHUB_RUN_ATTEMPT=2`,
    { commit, branch: "fix", attempt: "2", url: undefined },
  ],
  ["GITHUB_ACTIONS=true GITHUB_HEAD_REF= GITHUB_REF_NAME=main", { branch: "main" }],
  ["GITHUB_ACTIONS=true GITHUB_HEAD_REF=main GITHUB_REF=refs/pull/7/merge", { branch: "pull/7/main" }],
  [
    `GITHUB_ACTIONS=true GITEA_ACTIONS=true GITHUB_SHA=${commit} GITHUB_SERVER_URL=https://git.example.com GITHUB_REPOSITORY=shop/api`,
    { url: `https://git.example.com/shop/api/commit/${commit}` },
  ],
  [
    "GITLAB_CI=true CI_COMMIT_REF_NAME=fix CI_JOB_NAME=unit_2/3 CI_PIPELINE_ID=9",
    { branch: "fix", job: "unit", build: "9" },
  ],
  [`CIRCLECI=true CIRCLE_SHA1=${commit} CIRCLE_TAG=v1`, { commit, branch: "v1" }],
  ["BUILDKITE=true BUILDKITE_COMMIT=HEAD BUILDKITE_RETRY_COUNT=1", { commit: undefined, attempt: "2" }],
  [
    "TF_BUILD=True BUILD_SOURCEBRANCH=refs/pull/7/merge SYSTEM_PULLREQUEST_SOURCEBRANCH=refs/heads/fix",
    { branch: "fix" },
  ],
  [
    "BITBUCKET_BUILD_NUMBER=9 BITBUCKET_BRANCH=fix BITBUCKET_STEP_RUN_NUMBER=3",
    { branch: "fix", build: "9", attempt: "3" },
  ],
  ["TRAVIS=true TRAVIS_BRANCH=main TRAVIS_PULL_REQUEST_BRANCH=fix", { branch: "fix" }],
  ["JENKINS_URL=x BRANCH_NAME=PR-7 CHANGE_BRANCH=fix JOB_NAME=shop/PR-7", { branch: "fix", job: "shop" }],
  ["JENKINS_URL=x GIT_BRANCH=origin/release/2 JOB_NAME=team/shop", { branch: "release/2", job: "team/shop" }],
])("%s", (variables, details) => {
  const pairs = variables.split(" ").map((pair) => pair.split("="));
  const env = Object.fromEntries(pairs.map(([name, value]) => [name, value.replace("_", " ")]));
  expect(detectService(env).details).toMatchObject(details);
});

test("elsewhere nothing is detected", () => expect(detectService({ CI: "true" })).toBeNull());
