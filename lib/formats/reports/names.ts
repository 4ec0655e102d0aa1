import { createHash } from "node:crypto";
import { LONGEST_NAME } from "./limits";
import { cutTo, withoutColours } from "./messages";
import type { TestName } from "./report";
import { detached } from "./syntax/parser";

/** Where CI services check a repository out. */
const CHECKOUTS = [
  "(?:/home/runner/work|/Users/runner/work|/__w|[A-Z]:/a|.*/_work)/([^/]+)/(?:\\1|s)",
  "/home/vsts/work/\\d+/s",
  "/github/workspace",
  "/(?:home/circleci|Users/distiller|root)/(?:project|repo)",
  "/(?:home/travis/build|builds)/[^/]+/[^/]+",
  "/.*/buildkite(?:-agent)?/builds/[^/]+/[^/]+/[^/]+",
  "/.*/jenkins[^/]*(?:/agent)?/workspace/[^/]+",
  "/opt/atlassian/pipelines/agent/build",
  "/codebuild/output/src\\d+/src",
];
const CHECKOUT = new RegExp(`^(?:${CHECKOUTS.join("|")})/`);

/** With forward slashes, and relative to the repository where its place is a well-known one. */
export const tidyPath = (path: string): string =>
  path
    .slice(0, 4 * LONGEST_NAME)
    .replaceAll("\\", "/")
    .replace(/^file:\/\/(?:\/(?=[A-Z]:))?/, "")
    .replace(CHECKOUT, "")
    .replace(/^(?:\.\/)+/, "");

/** What differs in a name from one run to the next: addresses, object hashes, seeds and shards. */
const PASSING: [RegExp, string][] = [
  [/(?<= at )0x[\da-f]{6,}\b|\b0xc0[\da-f]{8}\b|(?<=#<[\w:]{1,200}:)0x[\da-f]{8,}/gi, "0x…"],
  [/(?<=[\w;])@[\da-f]{6,8}(?![\w.-])/g, "@…"],
  [/(?<=\$\$Lambda)[$/][\d/xa-f]+/g, ""],
  [/ ?(?:\(with seed=-?\d+\)|\{seed=\[[\dA-F:]+\]\}|[([]shard \d+(?:\/| of )\d+[)\]])/gi, ""],
];
const MAY_NEED_CARE = /[\p{Cc}\uFEFF@]|0x|seed=|shard |\$\$/iu;

/** Fit to store and to show. A long one ends in a digest, which keeps it apart from others that start alike. */
export function tidyPart(raw: string): string {
  let part = raw;
  if (MAY_NEED_CARE.test(part)) {
    part = withoutColours(part)
      .replace(/\r\n|\p{Cc}/gu, " ")
      .replaceAll("\uFEFF", "");
    for (const [pattern, replacement] of PASSING) part = part.replace(pattern, replacement);
  }
  part = part.trim();
  if (part.length <= LONGEST_NAME) return detached(part);
  return detached(cutTo(part, LONGEST_NAME - 8) + createHash("sha256").update(part).digest("hex").slice(0, 8));
}

export const isSamePath = (left: string[], right: string[]): boolean =>
  left.length === right.length && left.every((part, at) => part === right[at]);

/** From the path of titles that leads to a test. */
export const nameFromPath = (file: string, path: string[], variant = ""): TestName => ({
  file,
  suite: path.slice(0, -1),
  title: path.at(-1) ?? "",
  variant,
});

export const withVariant = <T extends TestName>(name: T, label: string): T => ({
  ...name,
  variant: name.variant ? `${name.variant} ${label}` : label,
});

/** A subtest is a test inside its parent. */
export const goName = (goPackage: string, test: string): TestName => nameFromPath("", [goPackage, ...test.split("/")]);

/** Splits `test_add[1-2]`, `adds(int, int)[1]`, `Adds(a: 1)` and `testAdd with data set #0`, but not a sentence. */
export function splitParameters(name: string): Pick<TestName, "title" | "variant"> {
  if (!/[\])"\d]$/.test(name)) return { title: name, variant: "" };
  const parts =
    /^([\p{L}\w$]+)(?:\([^()]*\)|\{[^{}]*\})? ?\[(.*)\]$/su.exec(name) ??
    /^([\p{L}\w$]+)\((.*)\)$/su.exec(name) ??
    /^(.+?) with data set (?:"(.*)"|(#\d+))$/s.exec(name) ??
    /^(\w+)\/(\d+)$/.exec(name);
  return { title: parts?.[1] ?? name, variant: parts?.[2] ?? parts?.[3] ?? "" };
}
