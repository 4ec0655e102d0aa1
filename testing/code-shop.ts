import { nextResultsVersion } from "@/lib/services/results/catalogue";
import type { Files, GitRepository } from "./git-repository";
import type { Installation } from "./installation";
import { addRuns, type Strips } from "./results";
import { Team } from "./team";

export const SHOP_TESTS = "shop.test.js";

/** A test a line. */
export const testFile = (titles: string[]): string =>
  `import { test } from "node:test";\n\n${titles.map((title) => `test(${JSON.stringify(title)}, () => check(${JSON.stringify(title)}));\n`).join("")}`;

/** Matches each result to the test of the same name, or of the title that `titles` gives it. */
export async function matchResults({ ctx }: Team, titles: Record<string, string> = {}): Promise<void> {
  await ctx.db.$transaction(async (tx) => {
    const version = await nextResultsVersion(tx, ctx);
    for (const { workspaceId, id, file, suite, title } of await tx.testCase.findMany({
      where: { workspaceId: ctx.workspace.id },
    })) {
      const place = { file, suite, title: titles[title] ?? title, line: 1 };
      await tx.testCase.update({ where: { workspaceId_id: { workspaceId, id } }, data: { place, version } });
    }
  });
}

/** A team with only a code repository, whose tests have these results. Their ids follow the order of the strips. */
export async function openCodeShop(
  winnow: Installation,
  strips: Strips,
  files: Files = {},
): Promise<{ team: Team; code: GitRepository }> {
  const code = winnow.repository({ [SHOP_TESTS]: testFile(Object.keys(strips)), ...files });
  const team = new Team(winnow, await winnow.connect({ code }), code, code);
  await addRuns(team.ctx, strips);
  await matchResults(team);
  return { team, code };
}
