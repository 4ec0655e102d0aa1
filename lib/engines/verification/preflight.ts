import picomatch from "picomatch";
import type { VerificationRequest } from "@/lib/formats/verification/model";
import { unique } from "../collections";
import type { Issue } from "./model";

const tidy = (path: string): string => path.replaceAll("\\", "/").replace(/^(?:\.?\/)+|\/+$/g, "");

/** A pattern names itself, a folder's contents, or what it matches as a glob. Brackets stay text, as in `app/[id]`. */
function matcherOf(written: string, isAtAnyDepth: boolean): (file: string) => boolean {
  const pattern = tidy(written);
  if (pattern === "" || pattern === ".") return () => true;
  const floats = !pattern.includes("/") && (isAtAnyDepth || pattern.includes("*"));
  const glob =
    (floats ? "**/" : "") + pattern.replace(/[()[\]]/g, "[$&]").replace(/^\*\*(?=[^/])|(?<=\/)\*\*(?=[^/])/g, "**/*");
  const isMatch = picomatch([glob, `${glob}/**`], { dot: true, nonegate: true, literalBrackets: false });
  return (file) => file === pattern || file.startsWith(`${pattern}/`) || isMatch(file);
}

/** The last pattern that matches decides, and one that starts with `!` makes an exception. */
function finderOf(patterns: string[], isAtAnyDepth: boolean): (file: string) => string | undefined {
  const rules = patterns.map((pattern) => ({ pattern, matches: matcherOf(pattern.replace(/^!/, ""), isAtAnyDepth) }));
  return (file) => {
    const pattern = rules.findLast(({ matches }) => matches(file))?.pattern;
    return pattern?.startsWith("!") ? undefined : pattern;
  };
}

/** Holds the files that the commits changed, and those that Scope lists, against MUST-NOT-DO and the expected files. */
export function preflight(request: VerificationRequest, changedFiles: string[]): Issue[] {
  const [forbidding, expecting] = [finderOf(request.mustNotDo, true), finderOf(request.expectedFiles, false)];
  return unique([...changedFiles, ...request.changedFiles.map(tidy)]).flatMap((file) => {
    const issue = (message: string): Issue => ({
      severity: "CRITICAL",
      confidence: 100,
      message,
      scenario: null,
      location: file,
    });
    const rule = forbidding(file);
    if (rule) return issue(`${file} is changed, but MUST-NOT-DO forbids ${rule}.`);
    const isExpected = request.expectedFiles.length === 0 || expecting(file);
    return isExpected ? [] : issue(`${file} is changed, but is not among the expected files.`);
  });
}
