import { readlink } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";

const MOST_LINKS = 40;

/**
 * Where a path under `root` leads through every link, whether or not anything is there yet. Null if it leaves `root`
 * on the way. `root` itself must hold no link.
 */
export async function resolveInside(root: string, path: string): Promise<string | null> {
  const isInside = (place: string): boolean => `${place}/`.startsWith(`${root}/`);
  const ahead: string[] = [];
  let here = root;
  const follow = (target: string): boolean => {
    if (isAbsolute(target) && !isInside(target)) return false;
    if (isAbsolute(target)) here = root;
    ahead.unshift(...(isAbsolute(target) ? target.slice(root.length) : target).split("/"));
    return true;
  };
  if (!follow(path)) return null;
  for (let links = 0; ahead.length > 0; ) {
    here = join(here, ahead.shift() as string);
    if (!isInside(here)) return null;
    const target = await readlink(here).catch(() => null);
    if (target === null) continue;
    here = dirname(here);
    if (++links > MOST_LINKS || !follow(target)) return null;
  }
  return here;
}
