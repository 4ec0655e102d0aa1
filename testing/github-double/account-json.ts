import { crc32 } from "node:zlib";
import { PERSON } from "../test-forge";
import type { Repo } from "./model";

export const LONG_AGO = "2020-01-01T00:00:00Z";

export const identity = (id: number) => ({ id, node_id: `N_${id}` });

/** The description requires dozens of links that nothing follows. */
export const links = (url: string, names: string) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [`${name}_url`, `${url}/${name}`]));

const all = (value: unknown, names: string) => Object.fromEntries(names.split(" ").map((name) => [name, value]));

export const apiUrlOf = ({ siteUrl, name }: Repo): string => `${siteUrl}/api/v3/repos/${name}`;

export function userJson(siteUrl: string, login: string) {
  const url = `${siteUrl}/api/v3/users/${encodeURIComponent(login)}`;
  return {
    ...identity(crc32(login)),
    ...links(
      url,
      "avatar events followers following gists html organizations received_events repos starred subscriptions",
    ),
    ...{ login, url, gravatar_id: "", site_admin: false, type: login.endsWith("[bot]") ? "Bot" : "User" },
  };
}

export const profileJson = (siteUrl: string, login: string) => ({
  ...userJson(siteUrl, login),
  ...all(null, "bio blog company email hireable location name"),
  ...all(0, "followers following public_gists public_repos"),
  ...all(LONG_AGO, "created_at updated_at"),
});

const REPOSITORY_LINKS = `archive assignees blobs branches collaborators comments commits compare contents contributors
  deployments downloads events forks git git_commits git_refs git_tags hooks issue_comment issue_events issues keys labels
  languages merges milestones notifications pulls releases ssh stargazers statuses subscribers subscription svn tags teams trees`;

export function repositoryJson(repo: Repo) {
  const [owner, name] = repo.name.split("/");
  const home = `${repo.siteUrl}/${repo.name}`;
  return {
    ...identity(repo.id),
    ...links(apiUrlOf(repo), REPOSITORY_LINKS),
    ...all(null, "description homepage language license mirror_url"),
    ...all(false, "archived disabled fork has_discussions has_downloads has_pages has_projects has_wiki"),
    ...all(
      0,
      "forks forks_count network_count open_issues open_issues_count size stargazers_count subscribers_count watchers watchers_count",
    ),
    ...all(LONG_AGO, "created_at pushed_at updated_at"),
    ...{ name, full_name: repo.name, owner: userJson(repo.siteUrl, owner), private: repo.isPrivate },
    ...{ url: apiUrlOf(repo), html_url: home, clone_url: `${home}.git`, default_branch: "main", has_issues: true },
  };
}

export const forkJson = (repo: Repo) => ({
  ...repositoryJson({ ...repo, id: repo.id + 1_000_000, name: `${PERSON}/${repo.name.split("/")[1]}` }),
  fork: true,
});
