import { type Access, APP_ID, APP_SLUG, type Caller, rightsOf } from "./access";
import { LONG_AGO, links, profileJson, userJson } from "./account-json";
import { ACTIONS_ROUTES } from "./actions";
import { pageOf, type Reply, type Request } from "./exchange";
import { present, Refusal, type Repo } from "./model";
import { noticePushes } from "./pulls";
import { REPOSITORY_ROUTES } from "./repository-routes";
import { issueJson } from "./thread-json";

export interface Site {
  access: Access;
  /** By name, in lower case. */
  repos: Map<string, Repo>;
}

const ROUTES = Object.entries({ ...REPOSITORY_ROUTES, ...ACTIONS_ROUTES }).map(([route, handle]) => ({
  pattern: new RegExp(`^${route.replaceAll("*", "([^/]+)")}$`),
  handle,
}));

/** A private repository is not found, rather than forbidden. */
const visibleRepo = ({ repos }: Site, caller: Caller | null, name: string): Repo =>
  present([repos.get(name.toLowerCase())].find((repo) => repo && rightsOf(caller, repo) !== "none"));

/** Each repository has an installation of its own, with the same id. */
function answerApp({ access, repos }: Site, { line, headers, body }: Request): Reply {
  access.requireApp(headers.authorization);
  const isNamed = (repo: Repo): boolean =>
    [`get /repos/${repo.name.toLowerCase()}/installation`, `post /app/installations/${repo.id}/access_tokens`].includes(
      line.toLowerCase(),
    );
  const repo = present([...repos.values()].find((each) => isNamed(each) && each.access !== "none"));
  const permissions = {
    metadata: "read",
    ...Object.fromEntries(["contents", "issues", "pull_requests", "statuses"].map((name) => [name, repo.access])),
  };
  const [owner, name] = repo.name.split("/");
  if (line.startsWith("POST")) {
    if (
      JSON.parse(body.toString() || "{}").repositories?.some(
        (wanted: string) => wanted.toLowerCase() !== name.toLowerCase(),
      )
    )
      throw new Refusal(
        422,
        "There is at least one repository that does not exist or is not accessible to the parent installation.",
      );
    return { status: 201, body: { ...access.issueInstallationToken([repo.name]), permissions } };
  }
  // The description asks for the fields of both a user and an enterprise.
  const account = {
    ...userJson(repo.siteUrl, owner),
    name: owner,
    slug: owner,
    created_at: LONG_AGO,
    updated_at: LONG_AGO,
  };
  const installation = {
    ...{ id: repo.id, app_id: APP_ID, app_slug: APP_SLUG, account, target_id: account.id, target_type: "Organization" },
    ...links(`${repo.siteUrl}/api/v3/app/installations/${repo.id}`, "access_tokens html repositories"),
    ...{ permissions, events: [], repository_selection: "selected", single_file_name: null },
    ...{ created_at: LONG_AGO, updated_at: LONG_AGO, suspended_at: null, suspended_by: null },
  };
  return { status: 200, body: installation };
}

function searchIssues(site: Site, caller: Caller | null, request: Request): Reply {
  const [, name, phrase] =
    /^repo:(\S+) is:issue in:title "([^"]*)"$/.exec(request.url.searchParams.get("q") ?? "") ?? [];
  if (!name) throw new Refusal(422, "The double searches only for a phrase in the titles of one repository's issues.");
  const repo = visibleRepo(site, caller, name);
  const words = (text: string): string => text.toLowerCase().replace(/\W+/g, " ").trim();
  const found = repo.threads.filter(({ pull, title }) => !pull && words(title).includes(words(phrase)));
  return pageOf(request, found, (page) => ({
    ...{ total_count: found.length, incomplete_results: false, search_type: "lexical" },
    items: page.map((thread) => ({ ...issueJson(repo, thread), body: thread.body ?? "", score: 1 })),
  }));
}

export function answerApi(site: Site, request: Request): Reply {
  const { method, path, line, url, headers, body } = request;
  if (/^\/app\/|^\/repos\/[^/]+\/[^/]+\/installation$/.test(path)) return answerApp(site, request);
  const caller = site.access.callerOf(headers.authorization);
  if (line === "GET /meta") return { status: 200, body: { verifiable_password_authentication: false } };
  if (line === "GET /search/issues") return searchIssues(site, caller, request);
  if (!caller && (method !== "GET" || path === "/user")) throw new Refusal(401, "Requires authentication");
  const forbidden = new Refusal(
    403,
    `Resource not accessible by ${caller?.repositories ? "integration" : "personal access token"}`,
  );
  if (caller && line === "GET /user") {
    if (caller.repositories) throw forbidden;
    return { status: 200, body: profileJson(url.origin, caller.login) };
  }

  const [, name = "", rest] = /^\/repos\/([^/]+\/[^/]+)(.*)$/.exec(path) ?? [];
  const repo = visibleRepo(site, caller, name);
  const { pattern, handle } = present(ROUTES.find((route) => route.pattern.test(`${method} ${rest}`)));
  if (method !== "GET" && rightsOf(caller, repo) !== "write") throw forbidden;
  noticePushes(repo);
  const input = { ...Object.fromEntries(url.searchParams), ...JSON.parse(body.toString() || "{}") };
  const parts = pattern.exec(`${method} ${rest}`)?.slice(1).map(decodeURIComponent) ?? [];
  return handle({ repo, request, login: caller?.login ?? "", input }, ...parts);
}
