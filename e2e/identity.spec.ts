import { join } from "node:path";
import { expect, test } from "./support/fixtures";
import { git, pushAppended } from "./support/git";
import { inspect } from "./support/looks";
import { button } from "./support/review";

test("the match rate follows a push, and leads to what did not match or parse", async ({ page, server, demo: _ }) => {
  await page.goto("/w/demo/tests/results");
  await expect(page.getByText(/tests matched to the code \(100%\)/)).toBeVisible();

  // A second copy of a file's tests makes each of their names ambiguous.
  const code = join(server.dataDir, "demo/code.git");
  const [file] = git(code, "ls-tree", "--name-only", "main", "test/").split("\n");
  const suite = git(code, "show", `main:${file}`).replace(/^import .*$/gm, "");
  pushAppended(code, { [file]: suite, "test/torn.test.js": "it((" });
  await page.goto("/w/demo");
  await button(page, "Scan now").click();
  const gaps = page.getByRole("link", { name: /\d+ unmatched, 1 file not parsed/ });
  await expect(async () => {
    await page.goto("/w/demo/tests/results");
    await expect(gaps).toBeVisible({ timeout: 500 });
  }).toPass();
  await inspect(page, "match-rate");

  await gaps.click();
  await expect(page.getByRole("table", { name: "Unmatched tests" })).toContainText(file);
  await expect(page.getByRole("region", { name: "Files that did not parse" })).toContainText("test/torn.test.js:1");
  await inspect(page, "unmatched");
});
