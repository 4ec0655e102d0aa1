export interface FileEntry {
  path: string;
  /** Git's id for the content, where the source is a commit. */
  blob: string;
  /** Why the content is not there to be read, as for a symbolic link. */
  obstacle?: string;
}

export type FileContent = Buffer | { obstacle: string };

/** A read-only tree of files: a commit, or a folder as it is. Links are never followed. */
export interface FileSource {
  /** Everything at or below the paths. A link that stands in a folder's place is listed as an entry. */
  list(paths: string[]): Promise<FileEntry[]>;
  /** A content's bytes may be overwritten once its visit is over. */
  read(entries: FileEntry[], visit: (entry: FileEntry, content: FileContent) => void): Promise<void>;
}

export const MOST_FILE_BYTES = 128 * 1024 * 1024;
export const TOO_LARGE = "it is over the limit of 128 MB";
export const IS_LINK = "it is a symbolic link or a submodule, which Winnow does not follow";
