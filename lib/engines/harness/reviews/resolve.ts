import { folderOf } from "@/lib/formats/file-paths";

/** Where a relative path that is written in a file leads. The top of the repository is the empty path. */
export function resolveFrom(file: string, relative: string): string {
  const names: string[] = [];
  for (const name of `${folderOf(file)}/${relative}`.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/");
}
