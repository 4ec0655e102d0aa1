import { testTreeLanguageOf } from "@/lib/formats/test-code/anatomy/project";
import { pathKey } from "@/lib/formats/test-code/model";
import { memoize } from "../../collections";
import type { TestIdentity } from "../../review/test-change";
import type { Change, Rule, Version } from "./change";
import { linesAt, placeOf } from "./disabled/sighting";
import { fatesOf } from "./disabled/vanished";
import type { Sighting } from "./finding";
import { reachOf } from "./pairing/words";

const CODE = /\.(?:[cm]?[jt]sx?|vue|svelte|py|go|java|kt)$/;
const COMMENT = /^[^\S\r\n]*(?:\/\/|#|\/?\*).*/gm;
const DECLARATION =
  /\b(?:function\*?|def|class|interface|enum|type|func(?: \([^)]*\))?)\s+([\w$]+)|^(?:export )?(?:(?:const|let|var) )?([\w$]+)\s*[=:]|\bexports\.([\w$]+)\s*=|\.prototype\.([\w$]+)\s*=|^[ \t]+(?:[\w<>[\],.?@]+ )*([\w$]+)\([^()]*\)[^;(){}\n=]*\{/gm;
const STRING = /(["'`])([^"'`\n]{4,80})\1/g;

/** What code offers its tests, as their words are spelt: the names that it declares, and its strings. */
function offerOf(texts: string[]): Set<string> {
  const code = texts.join("\n").replace(COMMENT, "");
  const names = [...code.matchAll(DECLARATION)].map((match) => match.slice(1).find(Boolean) ?? "");
  const keywords = /^(?:if|for|while|switch|catch|function|constructor|synchronized)$/;
  return new Set([
    ...names.filter((name) => !keywords.test(name)),
    ...[...code.matchAll(STRING)].map(([, , text]) => `"${text}`),
  ]);
}

const withdrawnBy = memoize(({ files }: Change): Set<string> => {
  const code = files.filter(({ oldPath, newPath }) => {
    const path = oldPath ?? newPath ?? "";
    return CODE.test(path) && !testTreeLanguageOf(path);
  });
  const kept = offerOf(code.map(({ after }) => after ?? ""));
  return new Set([...offerOf(code.map(({ before }) => before ?? ""))].filter((word) => !kept.has(word)));
});

const stemOf = (path: string): string =>
  path
    .replace(/.*\/|\..*/g, "")
    .replace(/^test_?|[_-]?(?:tests?|spec)$/gi, "")
    .toLowerCase();

function isCodeGone({ file, anatomy }: Version, change: Change): boolean {
  const withdrawn = withdrawnBy(change);
  if ([...reachOf(anatomy)].some((word) => withdrawn.has(word))) return true;
  const removed = change.files.flatMap(({ oldPath, newPath }) =>
    oldPath && !newPath && !testTreeLanguageOf(oldPath) ? oldPath : [],
  );
  const isFileGone = change.files.some(({ oldPath, newPath }) => oldPath === file.path && !newPath);
  return (
    isFileGone &&
    removed.some((path) => file.uses.includes(path) || (CODE.test(path) && stemOf(path) === stemOf(file.path)))
  );
}

const isApproved = ({ file, anatomy }: Version, approved: TestIdentity[]): boolean =>
  approved.some((test) => test.file === file.path && pathKey(test) === pathKey(anatomy.test));

function sightingOf(version: Version, { after }: Change): Sighting {
  const { file, anatomy } = version;
  const spelt = [...reachOf(anatomy)].join();
  const twin = after
    .flatMap(({ tests }) => tests)
    .find(
      (other) =>
        other.test.fingerprint === anatomy.test.fingerprint && !other.test.skip && [...reachOf(other)].join() === spelt,
    );
  return {
    ...placeOf(version),
    message: twin
      ? `The test is deleted, and \`${twin.test.title}\`, which has the same body, remains.`
      : "The test is deleted, and the code that it tests remains.",
    before: linesAt(file.text, anatomy.test, 12),
    after: "",
    verdict: "PARTIAL",
  };
}

export const deleted: Rule = {
  flag: "RF-8",
  find: (change, { approved }) =>
    fatesOf(change)
      .gone.filter((version) => !isApproved(version, approved) && !isCodeGone(version, change))
      .map((version) => sightingOf(version, change)),
};
