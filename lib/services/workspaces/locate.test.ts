import { expect, test } from "vitest";
import { locateAll } from "./locate";

test.each([
  ["git://git.example.com:4818/shop.git", "git.example.com/shop"],
  ["ssh://git@git.example.com:2222/team/shop.git", "team/shop"],
  ["git@git.example.com:2024/shop.git", "2024/shop"],
  ["/srv/git/shop.git", "local/shop"],
])("the plain repository at %s is named %s", (location, name) => {
  expect(locateAll({}, [{ role: "code", location }], [])).toMatchObject([{ name }]);
});
