import { expect, test } from "vitest";
import { readCodeOwners } from "./code-owners";

const PLAN = "product/test-plans/FEAT-2026-0001.md";

test.each([
  ["a catch-all", "* @qa", ["@qa"]],
  ["the last match", "* @all\r\n/product/test-plans/ @qa ana@example.com\r\n*.js @web", ["@qa", "ana@example.com"]],
  ["a folder at any depth", "test-plans/ @shop/qa # not @this", ["@shop/qa"]],
  ["a rule with nobody", "* @all\n/product/", []],
  ["a folder's own files", "/product/test-plans/* @qa", ["@qa"]],
  ["files further down than /*", "* @all\n/product/* @docs", ["@all"]],
  ["another letter case", "/Product/ @docs", []],
  ["comments and lines outside the format", "# * @a\n* @all\n[Plans] @b\n!*.md @c", ["@all"]],
])("finds the owners with %s", (_case, file, owners) => {
  expect(readCodeOwners(file)(PLAN)).toEqual(owners);
});
