import { LRUCache } from "lru-cache";
import type { FileEntry, FileSource } from "@/lib/adapters/files/source";
import { parseCode } from "@/lib/adapters/test-parser";
import { groupBy, unique } from "@/lib/engines/collections";
import { fileNameOf, folderPrefixOf } from "@/lib/formats/file-paths";
import { type Parsed, unreadable } from "@/lib/formats/problem";
import { lowerModule, type Module } from "@/lib/formats/test-code/anatomy/lower";
import { type Project, testTreeLanguageOf } from "@/lib/formats/test-code/anatomy/project";
import type { TestFile } from "@/lib/formats/test-code/model";
import { readPlainTestFile, readTestFile } from "@/lib/formats/test-code/read";
import { type DecodedText, decodeText } from "@/lib/formats/text";

export interface Code extends DecodedText {
  module: Module;
  model: TestFile;
}

const MOST_CHARACTERS_KEPT = 6_000_000;

const kept = new LRUCache<string, Parsed<Code>>({
  maxSize: MOST_CHARACTERS_KEPT,
  sizeCalculation: (parsed) => 200 + (parsed.ok ? parsed.value.text.length : 0),
});

const MODEL_READERS = { full: readTestFile, plain: readPlainTestFile };
export type Detail = keyof typeof MODEL_READERS;

const keyOf = ({ path, blob }: FileEntry, detail: Detail): string => `${detail} ${blob} ${path}`;

/**
 * The files of one commit that have been read so far. Tracing cannot wait, so a file that it asks for too early is
 * noted as wanted, and the work is done again once that has been fetched.
 */
export class Shelf {
  private readonly entries: Map<string, FileEntry>;
  private readonly byName: Map<string, string[]>;
  private readonly byFolder: Map<string, string[]>;
  private readonly paths: Set<string>;
  private readonly texts = new Map<string, Parsed<DecodedText>>();
  private readonly code = new Map<string, Parsed<Code>>();
  private readonly wanted = { texts: new Set<string>(), modules: new Set<string>() };
  private project: Project;

  constructor(
    entries: FileEntry[],
    private readonly read: FileSource["read"],
    private readonly detail: Detail = "full",
  ) {
    this.entries = new Map(entries.map((entry) => [entry.path, entry]));
    this.paths = new Set(this.entries.keys());
    this.byName = groupBy(this.paths, fileNameOf);
    this.byFolder = groupBy(this.paths, folderPrefixOf);
    this.project = this.asProject();
  }

  /** Reads, in one batch, those of the test tree's files that are not known yet. */
  async fetch(paths: string[]): Promise<void> {
    const unread = unique(paths).flatMap((path) => {
      const entry = testTreeLanguageOf(path) && !this.texts.has(path) && this.entries.get(path);
      const known = entry && kept.get(keyOf(entry, this.detail));
      if (known) this.code.set(path, known);
      if (known) this.texts.set(path, known);
      return entry && !known ? entry : [];
    });
    await this.read(unread, ({ path }, content) => {
      this.texts.set(
        path,
        "obstacle" in content
          ? unreadable(0, `It cannot be read: ${content.obstacle}.`)
          : { ok: true, value: decodeText(content) },
      );
    });
  }

  /** The file must have been fetched. */
  async parse(path: string): Promise<Parsed<Code>> {
    const [known, entry, read] = [this.code.get(path), this.entries.get(path), this.texts.get(path)];
    if (known) return known;
    if (!entry) return unreadable(0, "There is no such file at this commit.");
    if (read?.ok === false) return read;
    const decoded = read?.value ?? { text: "", encoding: "utf-8" };
    const parsed = await parseCode(path, decoded.text, testTreeLanguageOf(path), (language, tree) => ({
      ...decoded,
      module: lowerModule(language, tree),
      model: MODEL_READERS[this.detail](language, tree, path),
    }));
    this.code.set(path, parsed);
    if (read) kept.set(keyOf(entry, this.detail), parsed);
    return parsed;
  }

  /** Repeats `work` until it has had every file that it asks for. */
  async settle<Result>(work: (project: Project) => Result): Promise<Result> {
    for (;;) {
      const result = work(this.project);
      const { texts, modules } = this.wanted;
      if (texts.size + modules.size === 0) return result;
      await this.fetch([...texts, ...modules]);
      for (const path of modules) this.code.set(path, await this.parse(path));
      texts.clear();
      modules.clear();
      // What was worked out from the old one lacked these files.
      this.project = this.asProject();
    }
  }

  private asProject(): Project {
    const { wanted } = this;
    return {
      paths: this.paths,
      named: (fileName) => this.byName.get(fileName) ?? [],
      inFolder: (folder) => this.byFolder.get(folder) ?? [],
      textAt: (path) => {
        const read = this.texts.get(path);
        if (!read && testTreeLanguageOf(path)) wanted.texts.add(path);
        return read?.ok ? read.value.text : null;
      },
      moduleAt: (path) => {
        const parsed = this.code.get(path);
        if (!parsed) wanted.modules.add(path);
        return parsed?.ok ? parsed.value.module : null;
      },
    };
  }
}
