import type { Files, GitRepository } from "./git-repository";
import type { Installation } from "./installation";
import { addRuns, type Strips } from "./results";
import { Team } from "./team";

export const SHOP_TESTS = "shop.test.js";

/** A test a line. */
export const testFile = (titles: string[]): string =>
  `import { test } from "node:test";\n\n${titles.map((title) => `test(${JSON.stringify(title)}, () => check(${JSON.stringify(title)}));\n`).join("")}`;

/** A team with only a code repository, whose tests have these results. Their ids follow the order of the strips. */
export async function openCodeShop(
  winnow: Installation,
  strips: Strips,
  files: Files = {},
): Promise<{ team: Team; code: GitRepository }> {
  const code = winnow.repository({ [SHOP_TESTS]: testFile(Object.keys(strips)), ...files });
  const team = new Team(winnow, await winnow.connect({ code }), code, code);
  await addRuns(team.ctx, strips);
  await team.scan();
  return { team, code };
}
