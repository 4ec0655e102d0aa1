const MEDIA_TYPES: Record<string, string> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".webm": "video/webm",
  ".mp4": "video/mp4",
  ".zip": "application/zip",
  ".pdf": "application/pdf",
};
const LONGEST_NAME = 100;
/** What `winnow verify` itself keeps in the output folder. */
const RESERVED = /^verification\/(?:state\.json|report\.md|fixes\.bundle|clone\.git)/i;

const extensionOf = (path: string): string => /(?<=[^/])\.\w+$/.exec(path)?.[0] ?? "";

/** Null for a name that does not tell. Markup has no type of its own, so that no browser runs it. */
export const binaryTypeOf = (path: string): string | null => MEDIA_TYPES[extensionOf(path).toLowerCase()] ?? null;

const safeName = (name: string): string => name.replace(/[^\w.-]+|^\./g, "-").slice(0, LONGEST_NAME) || "evidence";

/** The same path in its plainest form, or null if it is not inside the folder that it is relative to. */
export function confined(path: string): string | null {
  const names = path.split("/").filter((name) => name !== "" && name !== ".");
  const isRefused =
    names.length === 0 || /^\/|\p{Cc}|\\/u.test(path) || names.some((name) => /^\.(?:\.|git)$/i.test(name));
  return isRefused ? null : names.join("/");
}

export interface EvidencePlaces {
  /** Where the request wants it, if that is allowed. A later round goes beside the first, never over it. */
  requested: string | null;
  transcript: string;
  /** Winnow's own place for the transcript. */
  fallback: string;
  /** For the files that commands leave. */
  folder: string;
}

/** Relative to the output folder. `of` is a scenario's id or a check's name. */
export function evidencePlaces(of: string, wish: string | null, round: number): EvidencePlaces {
  const own = `evidence/round-${round}/${safeName(of)}`;
  const fallback = `${own}.txt`;
  const path = wish === null ? null : confined(wish);
  if (path === null || RESERVED.test(path)) return { requested: null, transcript: fallback, fallback, folder: own };
  const requested = round === 0 ? path : `evidence/round-${round}/requested/${path}`;
  if (wish?.endsWith("/") || !extensionOf(path))
    return { requested, transcript: `${requested}/${safeName(of)}.txt`, fallback, folder: requested };
  return { requested, transcript: binaryTypeOf(path) ? fallback : requested, fallback, folder: own };
}

/** Numbers a path that is taken, and takes it. Letter case is ignored, as some disks do. */
export function claimPath(path: string, taken: Set<string>): string {
  const extension = extensionOf(path);
  let free = path;
  for (let count = 2; taken.has(free.toLowerCase()); count++)
    free = `${path.slice(0, path.length - extension.length)}-${count}${extension}`;
  taken.add(free.toLowerCase());
  return free;
}
