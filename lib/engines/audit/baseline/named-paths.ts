import picomatch from "picomatch";
import { TASKS_FOLDER } from "@/lib/formats/compozy/layout";
import type { Task } from "@/lib/formats/compozy/task";
import { fileNameOf } from "@/lib/formats/file-paths";
import { unique } from "../../collections";

/** Tasks shorten paths, name folders and use globs. */
function matcherOf(named: string): (path: string) => boolean {
  const name = named.replace(/\/$/, "");
  if (/[*{]/.test(name)) return picomatch([`**/${name}`, `**/${name}/**`], { dot: true });
  const [ending, folder] = [`/${name}`, `/${name}/`];
  return (path) => `/${path}`.endsWith(ending) || `/${path}`.includes(folder);
}

const unitOf = (path: string): string =>
  fileNameOf(path)
    .replace(/\..*/, "")
    .replace(/^test_|(?:_integration|_e2e)?_test$|(?:Tests?|IT)$/g, "");

const areasOf = (path: string): string =>
  path
    .split("/")
    .slice(0, -1)
    .filter((folder) => !/^(?:src|lib|app|main|tests?|__tests__|specs?|unit|integration|e2e)$/.test(folder))
    .join("/");

/** Whether a path is one of these, or is named after one as a test is. */
export function pathsLike(files: string[]): (path: string) => boolean {
  const named = files.filter((file) => !file.startsWith(TASKS_FOLDER) && /\/.*\w|\.\w+$/.test(file));
  const matchers = named.map(matcherOf);
  const isTestOf = (path: string, file: string): boolean =>
    unitOf(path) === unitOf(file) && (!areasOf(path) || areasOf(path).endsWith(areasOf(file)));
  return (path) => matchers.some((matches) => matches(path)) || named.some((file) => isTestOf(path, file));
}

export const promisedIn = ({ deliverables }: Task): string[] => deliverables.flatMap(({ paths }) => paths);

const CODE = /\.(?:[cm]?[jt]sx?|py|go|java)$/;
const isFileOrFolder = (path: string): boolean => /\.[a-z]+$|\/.*\/$/.test(path);
const NOT_PROMISED =
  /\b(?:or equivalent|or similar|e\.g|such as|if needed|optional|remov\w+|delet\w+|no longer|renamed?|moved?|replac\w+|instead of|no|without|ou equivalente)\b/i;

/** Promised files and folders that the head lacks. `a/b` alone may be a method or a package, so it counts only below a real folder. */
export function missingDeliverables({ deliverables }: Task, paths: string[]): string[] {
  const isBelowRoot = (path: string): boolean => paths.some((each) => each.startsWith(`${path.split("/")[0]}/`));
  const promised = deliverables.flatMap(({ text, paths: named }) => {
    const prose = text.replace(/`[^`]*`/g, "");
    // A path in the middle of a sentence is as often something that the product reads or writes.
    const isPromise = (path: string): boolean =>
      text.replace(/^[\s*`]+/, "").startsWith(path)
        ? isFileOrFolder(path) || isBelowRoot(path)
        : path.includes("/") && (isBelowRoot(path) || CODE.test(path));
    return NOT_PROMISED.test(prose) ? [] : named.filter(isPromise);
  });
  return unique(promised).filter((path) => !/\.[A-Z]\w*$|^@|NN|XX/.test(path) && !paths.some(matcherOf(path)));
}
