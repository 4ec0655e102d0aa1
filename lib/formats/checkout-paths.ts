import { fileNameOf } from "./file-paths";
import { tidyPath } from "./reports/names";

const ABSOLUTE = /^(?:file:\/\/|[A-Za-z]:[\\/]|\/)/;

export interface Checkout {
  /** The repository's folder on the machine that ran the tests, if known. */
  root: string;
  /** As owner/name. */
  repository: string;
}

const plain = (path: string): string => tidyPath(path.replace(/^[a-z]:/, (drive) => drive.toUpperCase()));

/** The rest of a path that is under the root. Any other text stays as it is. */
export function withoutRoot(text: string, { root }: Checkout): string {
  if (!root || !ABSOLUTE.test(text)) return text;
  const [path, folder] = [plain(text), plain(root.replace(/[\\/]?$/, "/"))];
  const rest = folder !== "/" && path.startsWith(folder) ? path.slice(folder.length) : "";
  return rest === "" || ABSOLUTE.test(rest) ? text : rest;
}

/** For a checkout that the readers do not know. With no root, as on a laptop, it is the folder with the repository's name. */
export function pathInRepository(file: string, checkout: Checkout): string {
  const known = withoutRoot(file, checkout);
  if (!ABSOLUTE.test(known)) return known;
  const folders = [checkout.repository, fileNameOf(checkout.repository)].map((name) => `/${name}/`);
  const folder = folders.find((name) => file.includes(name));
  return folder ? file.slice(file.indexOf(folder) + folder.length) : file;
}
