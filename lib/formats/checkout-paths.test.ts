import { expect, test } from "vitest";
import { pathInRepository } from "./checkout-paths";

test.each([
  ["/srv/ci/test/a.js", "/srv/ci/", "test/a.js"],
  ["C:/ci/test/a.js", "c:\\ci", "test/a.js"],
  ["/home/kim/code/api/src/api/a.js", "", "src/api/a.js"],
  ["/srv/city/a.js", "/srv/ci", "/srv/city/a.js"],
  ["/srv/a.js", "/home/runner/work/web/web", "/srv/a.js"],
  ["packages/api/a.js", "/", "packages/api/a.js"],
])("%s under the root %j is %s", (file, root, path) => {
  expect(pathInRepository(file, { root, repository: "shop/api" })).toBe(path);
});
