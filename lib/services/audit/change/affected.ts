import { groupBy, unique } from "@/lib/engines/collections";
import { folderPrefixOf } from "@/lib/formats/file-paths";
import { bodyOfClass, dotted } from "@/lib/formats/test-code/anatomy/build";
import { stepsKey } from "@/lib/formats/test-code/anatomy/keys";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import type { Step } from "@/lib/formats/test-code/anatomy/terms";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { contains, covers } from "@/lib/formats/test-code/model";
import { afterLast, plural, shorten } from "@/lib/formats/text";
import type { Side } from "./sides";
import { readContents } from "./texts";

/** A weaker helper is one finding however many tests use it, so a few of its users are enough to show it. */
const MOST_USERS_A_NAME = 4;
const RUNS_UNNAMED = /autouse|\bsetUp|\bsetup_|@Before|@Disabled|@Ignore|\bskip\b/;

export interface Edited {
  before: DissectedFile | undefined;
  after: DissectedFile;
}

/** What a file defines outside its tests, by name. A class stands for its members. */
function definitionsIn(file: DissectedFile, steps = file.steps): { name: string; step: Step }[] {
  return steps.flatMap((step) => {
    if (step.kind !== "bind" || !step.value || /^(?:import|require)\b/.test(dotted(step.value))) return [];
    const members = bodyOfClass(step.value)?.steps;
    if (members) return definitionsIn(file, members);
    const isTest = file.model.tests.some(({ body }) => covers(body, step.end - 1) && contains(step, body));
    return isTest ? [] : { name: afterLast(".", dotted(step.targets[0])), step };
  });
}

const wordsIn = (text: string): Set<string> => new Set(text.match(/[\w$]+/g));

/** The definitions that changed, and those of the file that use them. */
function changedIn({ before, after }: Edited): { name: string; text: string }[] {
  const olds = groupBy(before ? definitionsIn(before) : [], ({ name }) => name);
  const news = definitionsIn(after).map(({ name, step }) => ({
    name,
    step,
    text: after.text.slice(step.start, step.end),
  }));
  const changed = new Set(
    news.filter(({ name, step, text }) => {
      const isSame = (old: Step): boolean =>
        before?.text.slice(old.start, old.end) === text || stepsKey([old]) === stepsKey([step]);
      return olds.get(name)?.every((old) => !isSame(old.step)) ?? RUNS_UNNAMED.test(text);
    }),
  );
  if (changed.size === 0) return [];
  const mentions = news.flatMap((user) => [...wordsIn(user.text)].map((word) => ({ word, user })));
  const unfollowed = groupBy(mentions, ({ word }) => word);
  for (const { name } of changed) {
    for (const { user } of unfollowed.get(name) ?? []) changed.add(user);
    unfollowed.delete(name);
  }
  return [...changed];
}

/** Whether a file could take names from a helper, going by where each is and what it mentions. */
function reachOf({ path, model }: DissectedFile): { isNear(user: string): boolean; mention: string } {
  if (model.language === "go") return { isNear: (user) => folderPrefixOf(user) === folderPrefixOf(path), mention: "" };
  if (path.endsWith("conftest.py")) return { isNear: (user) => user.startsWith(folderPrefixOf(path)), mention: "" };
  const mention = path.replace(/(?:\/(?:index|__init__))?\.\w+$/, "").replace(/.*\//, "");
  return { isNear: () => true, mention: /\/index\.\w+$/.test(path) ? "" : mention };
}

/** Test files that did not change, and use a helper or a fixture that did. */
export async function findAffected(
  head: Side,
  edited: Edited[],
  changed: Set<string>,
): Promise<{ paths: string[]; notes: string[] }> {
  const helpers = edited
    // Nothing imports a script that defines tests as it loads.
    .filter(({ after: { model } }) => model.language !== "javascript" || model.tests.every(({ isShared }) => isShared))
    .map(({ before, after }) => ({
      path: after.path,
      language: after.model.language,
      names: changedIn({ before, after }),
      ...reachOf(after),
    }))
    .filter(({ names }) => names.length > 0);
  const mayUse = (path: string, { language, isNear }: (typeof helpers)[number]): boolean =>
    isNear(path) && testLanguageOf(path) === language;
  const candidates = head.entries.filter(
    ({ path }) => !changed.has(path) && helpers.some((helper) => mayUse(path, helper)),
  );
  const texts = [...(await readContents(head, candidates))]
    .flatMap(([path, { text }]) =>
      text && /\b(?:it|test|specify)\b[.(]|def test|func (?:\(.*\) )?Test|Test\b/.test(text) ? { path, text } : [],
    )
    .sort((a, b) => a.text.length - b.text.length);

  const usages = helpers.flatMap((helper) => {
    const near = texts.filter(({ path, text }) => mayUse(path, helper) && text.includes(helper.mention));
    return helper.names.map(({ name, text }) => {
      const isUnnamed = RUNS_UNNAMED.test(text) || name === "exports" || name === "default";
      const users = near.filter((user) => isUnnamed || (user.text.includes(name) && wordsIn(user.text).has(name)));
      return { helper: helper.path, users: users.map(({ path }) => path) };
    });
  });
  const paths = unique(usages.flatMap(({ users }) => users.slice(0, MOST_USERS_A_NAME)));
  const notes = [...groupBy(usages, ({ helper }) => helper)].flatMap(([helper, own]) => {
    const users = unique(own.flatMap((usage) => usage.users));
    const left = users.filter((path) => !paths.includes(path));
    if (left.length === 0) return [];
    return `${users.length} unchanged test files may use what changed in ${helper}. ${plural(left.length, "was", "were")} not compared: ${shorten(left.join(", "), 200)}`;
  });
  return { paths, notes };
}
