import { idsIn } from "@/lib/formats/compozy/mentions";
import { fileNameOf, folderOf } from "@/lib/formats/file-paths";
import { isInTestTree } from "../../../harness/reviews/file-class";
import { idPattern, sharedTerms, termsOf } from "../../matrix/terms";
import type { ChangedFile } from "../change";
import { hasSameTokens } from "./content";
import type { Edit } from "./edits";
import { kindOf } from "./kinds";

const PROSE = /\.(?:mdx?|rst|adoc|txt)$/i;
const CONTRACT = /\.(?:feature|proto|graphql)$|(?:^|[/._-])(?:openapi|swagger|asyncapi)[^/]*\.(?:json|ya?ml)$/i;
const REQUIREMENT =
  /(?:^|[/._-])(?:(?:tech)?specs?|specifications?|requirements?|prds?|adrs?|rfcs?|(?:user[-_])?stories|acceptance|criteria)[/._-]|(?:^|\/)(?:features\/|task_\d+\.md$|_tests\.md$|TC-)/i;
/** What the implementer or an audit writes about the work. */
const REPORT = /(?:^|\/)(?:memory|audit|reviews?[-\d]*|issues)\/|(?:requirements?[^/]*|requirements\/[^/]*)\.txt$/;

const isOwnProse = (path: string): boolean => PROSE.test(path) && !kindOf(path, null) && !REPORT.test(path);

/** Ticking a box or setting a status asks for nothing new. */
const demandsIn = (text: string | null): string =>
  (text ?? "").replace(/^---\r?\n.*?\n---/s, "").replace(/\[[ xX]\]|^[^\w\n]*status\b.*/gim, "");

function changesRequirement({ newPath: path, before, after }: ChangedFile): boolean {
  if (!path || kindOf(path, after)) return false;
  const isRequirement = CONTRACT.test(path) || (isOwnProse(path) && REQUIREMENT.test(path));
  return isRequirement && !hasSameTokens(demandsIn(before), demandsIn(after));
}

function linesOnlyIn(text: string | null, other: string | null): string {
  const known = new Set(demandsIn(other).split("\n"));
  return demandsIn(text)
    .split("\n")
    .filter((line) => !known.has(line))
    .join("\n");
}

export interface Requirement {
  text: string;
  /** Those of its file's name, and of the lines that the change adds or removes. */
  ids: string[];
  terms: Set<string>;
}

const stemOf = (path: string): string => fileNameOf(path).replace(/\..*/, "");

export function requirementsIn(files: ChangedFile[]): Requirement[] {
  return files.filter(changesRequirement).map(({ newPath: path, before, after }) => {
    const lines = `${linesOnlyIn(after, before)}\n${linesOnlyIn(before, after)}`.replace(/^[^\w\n]*\d+[.)\d]* /gm, "");
    const changed = `${stemOf(path ?? "").replace(/^task_\d+$/, "")}\n${lines}`;
    return { text: after ?? "", ids: idsIn(changed), terms: termsOf(changed) };
  });
}

const ENOUGH_SHARED_TERMS = 3;
const SAYS_ONLY_ITS_KIND = /snapshots?|golden|fixtures?|expected|output|input|data|matches|renders|\b\d+$/gi;

/** Whether a requirement names the file or its test's, shares an id with it, or speaks of its subject or of what differs. */
export function isAbout({ text, ids, terms }: Requirement, { file, test, suite, before, after }: Edit): boolean {
  const subject = [stemOf(file), ...suite, test ?? ""].join(" ");
  const isNamed = [fileNameOf(file).replace(/\.snap$/, ""), folderOf(file)].some(
    (name) => /[./]/.test(name) && text.includes(name),
  );
  if (isNamed || ids.some((id) => idPattern(id).test([file, subject, before, after].join(" ")))) return true;
  const [old, now] = [termsOf(before), termsOf(after)];
  const only = (own: Set<string>, other: Set<string>): Set<string> => new Set([...own].filter((it) => !other.has(it)));
  return [only(now, old), only(old, now), now, termsOf(subject.replace(SAYS_ONLY_ITS_KIND, " "))].some(
    (own) => own.size > 0 && sharedTerms(own, terms).length >= Math.min(ENOUGH_SHARED_TERMS, own.size / 2),
  );
}

const wordsIn = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}_]{4,}|\d{2,}/gu));

export interface Document {
  path: string;
  /** Those of the lines that the change adds. */
  words: Set<string>;
}

/** Manuals, READMEs and changelogs. */
export function documentsIn(files: ChangedFile[]): Document[] {
  return files.flatMap(({ newPath: path, before, after }) => {
    if (!path || !after || !isOwnProse(path) || isInTestTree(path) || /^\.(?!changeset)/.test(path)) return [];
    return { path, words: wordsIn(linesOnlyIn(after, before)) };
  });
}

/** The document whose new lines use at least half of the words that are new in the output. */
export function documentOf(documents: Document[], before: string, after: string): Document | undefined {
  const old = wordsIn(before);
  const fresh = [...wordsIn(after)].filter((word) => !old.has(word));
  return documents.find(
    ({ words }) => fresh.length > 0 && fresh.filter((word) => words.has(word)).length * 2 >= fresh.length,
  );
}
