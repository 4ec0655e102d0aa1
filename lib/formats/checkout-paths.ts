/** Where CI services check a repository out. The first match counts. */
const CHECKOUTS = [
  // GitHub Actions: hosted, in a container, and self-hosted. Azure Pipelines has the same shape, ending in 1/s.
  "/(?:home|Users)/(?:runner|vsts)/work/[^/]+/[^/]+/",
  "[A-Z]:/a/[^/]+/[^/]+/",
  "/__w/[^/]+/[^/]+/",
  "/github/workspace/",
  ".*?/_work/[^/]+/[^/]+/",
  // CircleCI, Bitbucket, Travis, Buildkite, Jenkins.
  "(?:/home/circleci|/Users/distiller|[A-Z]:/Users/circleci)/[^/]+/",
  "/root/project/",
  "/opt/atlassian/pipelines/agent/build/",
  "(?:[A-Z]:)?/(?:home|Users)/travis/build/[^/]+/[^/]+/",
  ".*?/\\.?buildkite(?:-agent)?/builds/[^/]+/[^/]+/[^/]+/",
  ".*?/\\.?jenkins[^/]*/(?:agent/)?workspace/[^/]+/",
];
const CHECKOUT = new RegExp(`^(?:${CHECKOUTS.join("|")})`, "i");
const ABSOLUTE = /^(?:file:\/\/|[A-Za-z]:[\\/]|\/)/;

const plain = (path: string): string =>
  path
    .replaceAll("\\", "/")
    .replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, "")
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());

export interface Checkout {
  /** The repository's folder on the machine that ran the tests, if known. */
  root: string;
  /** As owner/name. */
  repository: string;
}

/** The rest of a path that is under one of the usual checkouts, or under the root. Any other text stays as it is. */
export function withoutCheckout(text: string, { root }: Checkout): string {
  if (!ABSOLUTE.test(text)) return text;
  const [path, folder] = [plain(text), plain(root).replace(/\/?$/, "/")];
  const prefix = folder !== "/" && path.startsWith(folder) ? folder : CHECKOUT.exec(path)?.[0];
  return (prefix && path.slice(prefix.length)) || text;
}

/** A file's path in the repository. Elsewhere, as on GitLab or a laptop, the checkout is the folder with its name. */
export function pathInRepository(file: string, checkout: Checkout): string {
  const known = withoutCheckout(file, checkout);
  if (!ABSOLUTE.test(known)) return known;
  const path = plain(file);
  const folders = [checkout.repository, checkout.repository.split("/").at(-1)].map((name) => `/${name}/`);
  const folder = folders.find((name) => path.includes(name));
  return folder ? path.slice(path.indexOf(folder) + folder.length) : file;
}
