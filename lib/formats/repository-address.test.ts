import fc from "fast-check";
import { expect, test } from "vitest";
import { cloneUrlOf, guessForge, isOnHost, parseAddress, siteOf } from "./repository-address";

test.each([
  ["https://github.com/shop/specs", null],
  ["https://github.com/shop/specs.git/", null],
  ["http://www.GitHub.com/shop/specs?tab=readme#top", null],
  ["github.com/shop/specs", null],
  ["git@github.com:shop/specs.git", null],
  ["ssh://git@ssh.github.com:443/shop/specs.git", null],
  ["https://github.com/shop/specs/pull/7/files", null],
  ["https://github.com/shop/specs/tree/main", "main"],
  ["https://github.com/shop/specs/blob/release/caf%C3%A9/README.md", "release/café/README.md"],
])("%s is on GitHub", (location, viewed) => {
  expect(guessForge(location)).toBe("github");
  expect(parseAddress(location, "github")).toEqual({ siteUrl: "https://github.com", repository: "shop/specs", viewed });
});

test.each([
  ["https://example.com/shop/specs", "https://example.com", "shop/specs", null],
  ["http://example.com:3000/a/b/shop/specs.git", "http://example.com:3000/a/b", "shop/specs", null],
  ["https://example.com/git/shop/specs/src/branch/next/a/b", "https://example.com/git", "shop/specs", "next/a/b"],
  ["https://example.com/git/shop/specs/pulls/4", "https://example.com/git", "shop/specs", null],
  ["https://example.com/shop/issues", "https://example.com", "shop/issues", null],
  ["https://example.com/git/shop/issues.git", "https://example.com/git", "shop/issues", null],
  ["ssh://git@example.com:2222/shop/specs.git", "https://example.com", "shop/specs", null],
])("%s can be on Gitea", (location, siteUrl, repository, viewed) => {
  expect(guessForge(location)).toBe("local");
  expect(parseAddress(location, "gitea")).toEqual({ siteUrl, repository, viewed });
});

test.each(["/srv/shop/specs", "~/shop/specs", "file:///srv/shop/specs", "a/shop/specs", "C:\\shop\\specs", ""])(
  "%j is on no host",
  (location) => {
    expect(isOnHost(location)).toBe(false);
    expect(parseAddress(location, "gitea")).toBeNull();
  },
);

test.each([
  "https://github.com",
  "https://github.com/shop",
  "https://github.com/shop/a b",
  "https://github.com/a/.git",
])("%s names no repository", (location) => expect(parseAddress(location, "github")).toBeNull());

test("sites differ by host, port, scheme, path and forge", () => {
  const sites = ["https://example.com", "http://example.com", "https://example.com:8443", "https://example.com/git"]
    .concat("https://example.com.example.org")
    .map((site) => siteOf({ location: `${site}/shop/specs`, forge: "gitea" }))
    .concat(siteOf({ location: "https://example.com/shop/specs", forge: "github" }));
  expect(new Set(sites).size).toBe(6);
  expect(guessForge("https://github.com.example.org/shop/specs")).toBe("local");
});

test("a clone URL reads back as the address that it was made from", () => {
  const word = fc.constantFrom("shop", "src", "branch", "issues", "pulls", "tree", "a.git", "x_y-z");
  fc.assert(
    fc.property(fc.array(word, { maxLength: 3 }), word, word, (folders, owner, name) => {
      const address = { siteUrl: ["https://example.com", ...folders].join("/"), repository: `${owner}/${name}` };
      expect(parseAddress(cloneUrlOf(address), "gitea")).toEqual({ ...address, viewed: null });
    }),
  );
});
