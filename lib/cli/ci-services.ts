type Environment = Record<string, string | undefined>;

export type RunDetails = Partial<Record<"commit" | "branch" | "job" | "build" | "attempt" | "url" | "root", string>>;

interface Service {
  name: string;
  /** Set to something only on this service. */
  sign: string;
  detailsIn(env: Environment): RunDetails;
}

/** Nothing, unless every value is there. */
function whole(text: TemplateStringsArray, ...values: (string | undefined)[]): string | undefined {
  return values.every(Boolean) ? String.raw(text, ...values) : undefined;
}

const afterRetries = (retries = "0"): string => String(Number(retries) + 1);

/** A fork's branch may be called main too, and its results must not pass for the default branch's. */
function pullRequestBranch(
  head: string | undefined,
  base: string | undefined,
  number: string | undefined,
): string | undefined {
  return head && (head === base || /^(?:main|master)$/.test(head)) ? `pull/${number ?? "request"}/${head}` : head;
}

/** A pull request's commit is the merge that was tested. Its head would make a change on the base look like a flake. */
function actions(env: Environment, page: string | undefined): RunDetails {
  const number = /^refs\/pull\/(\d+)/.exec(env.GITHUB_REF ?? "")?.[1];
  const head = pullRequestBranch(env.GITHUB_HEAD_REF, env.GITHUB_BASE_REF, number);
  return {
    commit: env.GITHUB_SHA,
    branch: head || env.GITHUB_REF_NAME || env.GITHUB_REF,
    // The workflow, so that its jobs are shards of one run, as they are when Winnow pulls their artifacts.
    job: env.GITHUB_WORKFLOW,
    build: env.GITHUB_RUN_ID,
    attempt: env.GITHUB_RUN_ATTEMPT,
    url: whole`${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/${page}`,
    root: env.GITHUB_WORKSPACE,
  };
}

/** Gitea also sets GitHub's variables, so it comes first. */
const SERVICES: Service[] = [
  // By its version, Gitea addresses a run by number or by id. The commit's page lists the run in each.
  { name: "Gitea Actions", sign: "GITEA_ACTIONS", detailsIn: (env) => actions(env, whole`commit/${env.GITHUB_SHA}`) },
  {
    name: "GitHub Actions",
    sign: "GITHUB_ACTIONS",
    detailsIn: (env) => actions(env, whole`actions/runs/${env.GITHUB_RUN_ID}`),
  },
  {
    name: "GitLab CI",
    sign: "GITLAB_CI",
    detailsIn: (env) => ({
      commit: env.CI_COMMIT_SHA,
      branch:
        pullRequestBranch(
          env.CI_MERGE_REQUEST_SOURCE_BRANCH_NAME,
          env.CI_MERGE_REQUEST_TARGET_BRANCH_NAME,
          env.CI_MERGE_REQUEST_IID,
        ) || env.CI_COMMIT_REF_NAME,
      // Parallel jobs are called "test 2/3".
      job: env.CI_JOB_NAME?.replace(/:? \d+\/\d+$/, ""),
      build: env.CI_PIPELINE_ID,
      url: env.CI_PIPELINE_URL,
      root: env.CI_PROJECT_DIR,
    }),
  },
  {
    name: "CircleCI",
    sign: "CIRCLECI",
    detailsIn: (env) => ({
      commit: env.CIRCLE_SHA1,
      branch: env.CIRCLE_BRANCH || env.CIRCLE_TAG,
      job: env.CIRCLE_JOB,
      build: env.CIRCLE_BUILD_NUM,
      url: env.CIRCLE_BUILD_URL,
    }),
  },
  {
    name: "Buildkite",
    sign: "BUILDKITE",
    detailsIn: (env) => ({
      commit: env.BUILDKITE_COMMIT,
      branch: env.BUILDKITE_BRANCH,
      job: env.BUILDKITE_STEP_KEY || env.BUILDKITE_PIPELINE_SLUG,
      build: env.BUILDKITE_BUILD_ID,
      attempt: afterRetries(env.BUILDKITE_RETRY_COUNT),
      url: env.BUILDKITE_BUILD_URL,
      root: env.BUILDKITE_BUILD_CHECKOUT_PATH,
    }),
  },
  {
    name: "Azure Pipelines",
    sign: "TF_BUILD",
    detailsIn: (env) => ({
      commit: env.BUILD_SOURCEVERSION,
      branch:
        pullRequestBranch(
          env.SYSTEM_PULLREQUEST_SOURCEBRANCH?.replace(/^refs\/heads\//, ""),
          env.SYSTEM_PULLREQUEST_TARGETBRANCH?.replace(/^refs\/heads\//, ""),
          env.SYSTEM_PULLREQUEST_PULLREQUESTNUMBER || env.SYSTEM_PULLREQUEST_PULLREQUESTID,
        ) || env.BUILD_SOURCEBRANCH,
      job: env.SYSTEM_PHASEDISPLAYNAME || env.BUILD_DEFINITIONNAME,
      build: env.BUILD_BUILDID,
      attempt: env.SYSTEM_JOBATTEMPT,
      url: whole`${env.SYSTEM_COLLECTIONURI}${env.SYSTEM_TEAMPROJECTID}/_build/results?buildId=${env.BUILD_BUILDID}`,
      root: env.BUILD_SOURCESDIRECTORY,
    }),
  },
  {
    name: "Bitbucket Pipelines",
    sign: "BITBUCKET_BUILD_NUMBER",
    detailsIn: (env) => ({
      commit: env.BITBUCKET_COMMIT,
      branch: env.BITBUCKET_BRANCH || env.BITBUCKET_TAG,
      build: env.BITBUCKET_BUILD_NUMBER,
      attempt: env.BITBUCKET_STEP_RUN_NUMBER,
      url: whole`https://bitbucket.org/${env.BITBUCKET_REPO_FULL_NAME}/pipelines/results/${env.BITBUCKET_BUILD_NUMBER}`,
      root: env.BITBUCKET_CLONE_DIR,
    }),
  },
  {
    name: "Travis CI",
    sign: "TRAVIS",
    detailsIn: (env) => ({
      commit: env.TRAVIS_COMMIT,
      // In a pull request, TRAVIS_BRANCH is the base.
      branch:
        pullRequestBranch(env.TRAVIS_PULL_REQUEST_BRANCH, env.TRAVIS_BRANCH, env.TRAVIS_PULL_REQUEST) ||
        env.TRAVIS_BRANCH,
      job: env.TRAVIS_JOB_NAME,
      build: env.TRAVIS_BUILD_ID,
      url: env.TRAVIS_BUILD_WEB_URL,
      root: env.TRAVIS_BUILD_DIR,
    }),
  },
  {
    name: "Jenkins",
    sign: "JENKINS_URL",
    detailsIn: (env) => ({
      commit: env.GIT_COMMIT,
      branch:
        pullRequestBranch(env.CHANGE_BRANCH, env.CHANGE_TARGET, env.CHANGE_ID) ||
        env.BRANCH_NAME ||
        env.GIT_BRANCH?.replace(/^(?:refs\/remotes\/)?origin\//, ""),
      // A multibranch job's name ends in its branch.
      job: env.BRANCH_NAME ? env.JOB_NAME?.replace(/\/[^/]+$/, "") : env.JOB_NAME,
      build: env.BUILD_NUMBER,
      url: env.BUILD_URL,
      root: env.WORKSPACE,
    }),
  },
];

export function detectService(env: Environment): { name: string; details: RunDetails } | null {
  const service = SERVICES.find(({ sign }) => env[sign]);
  if (!service) return null;
  const { commit, ...details } = service.detailsIn(env);
  // A build that someone starts on Buildkite has the commit "HEAD".
  return {
    name: service.name,
    details: { ...details, commit: /^[0-9a-f]{7,}$/i.test(commit ?? "") ? commit : undefined },
  };
}
