export const FORGE_NAMES = ["local", "github", "gitea"] as const;
export type ForgeName = (typeof FORGE_NAMES)[number];

/** Where a repository is on a hosted forge. */
export interface RepositoryAddress {
  /** Without a trailing slash. */
  siteUrl: string;
  /** As owner/name. */
  repository: string;
  /** From the URL of a page that shows a branch: the branch's name, perhaps followed by a path in it. */
  viewed: string | null;
}

const KNOWN_HOSTS = new Map<string, ForgeName>([
  ["github.com", "github"],
  ["codeberg.org", "gitea"],
  ["gitea.com", "gitea"],
]);
/** Each captures the path of the repository that a page belongs to. GitHub is always at the root of its host. */
const GITHUB_PAGE = /^((?:\/[^/]+){2})\/./;
/** Gitea may be under any path, so only a page's own ending marks where the name is. */
const GITEA_PAGE =
  /^((?:\/[^/]+){2,}?)\/(?:(?:src|commits)\/(?:branch|tag|commit)\/.*|(?:issues|pulls|settings)(?:\/.*)?|branches|releases)$/;
const NAME = /^(?!\.+$)[\w.-]+$/;

/** The same place as a browser would reach it. An SSH port says nothing about the web server's, so it is dropped. */
function webUrlOf(location: string): URL | null {
  const isWeb = /^https?:\/\//i.test(location);
  const text = location.replace(/^(?:ssh|git):\/\/(?:[^@/]+@)?([^:/]+)(?::\d+)?\/|^[\w.-]+@([\w.-]+):\/?/, "$1$2/");
  const given = isWeb ? text : `https://${text}`;
  if (!/^\w/.test(text) || !URL.canParse(given)) return null;
  const url = new URL(given);
  const host = url.host.replace(/^(?:www|ssh)\./, "");
  if (KNOWN_HOSTS.has(host)) return new URL(`https://${host}${url.pathname}`);
  return isWeb || text !== location ? url : null;
}

/** Whether the location could be on a forge, and not just a path on the server. */
export const isOnHost = (location: string): boolean => webUrlOf(location) !== null;

/** Only a public service can be told by its address. Any other host counts as plain git until someone says otherwise. */
export const guessForge = (location: string): ForgeName => KNOWN_HOSTS.get(webUrlOf(location)?.host ?? "") ?? "local";

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Reads a clone URL, an SSH address or the URL of one of the repository's pages. */
export function parseAddress(location: string, forge: ForgeName): RepositoryAddress | null {
  const url = webUrlOf(location);
  if (!url || forge === "local") return null;
  const path = url.pathname.replace(/\/{2,}/g, "/").replace(/\/$/, "");
  const page = forge === "github" ? GITHUB_PAGE : GITEA_PAGE;
  const home = (path.endsWith(".git") ? undefined : page.exec(path)?.[1]) ?? path;
  const segments = home.replace(/\.git$/, "").split("/");
  const names = segments.splice(-2);
  if (segments.length === 0 || !names.every((name) => NAME.test(name))) return null;
  const viewed = /^\/(?:tree|blob|(?:src|commits)\/branch)\/(.+)/.exec(path.slice(home.length))?.[1];
  return {
    siteUrl: url.origin + segments.join("/"),
    repository: names.join("/"),
    viewed: viewed ? decoded(viewed) : null,
  };
}

export const cloneUrlOf = ({ siteUrl, repository }: Omit<RepositoryAddress, "viewed">): string =>
  `${siteUrl}/${repository}.git`;

/** Repositories with the same site may share a credential, and no others. Null for plain git. */
export function siteOf({ location, forge }: { location: string; forge?: string }): string | null {
  const name = (forge ?? guessForge(location)) as ForgeName;
  const address = parseAddress(location, name);
  return address && `${name} ${address.siteUrl}`;
}
