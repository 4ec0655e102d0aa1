import { expect, test } from "vitest";
import { signInProvidersOf } from "./environment";

const GITHUB = { WINNOW_GITHUB_CLIENT_ID: "id", WINNOW_GITHUB_CLIENT_SECRET: "hush" };
const OIDC = { WINNOW_OIDC_CLIENT_ID: "id", WINNOW_OIDC_CLIENT_SECRET: "hush" };

test("providers come from the environment, where an empty variable is not set", () => {
  expect(signInProvidersOf({ WINNOW_OIDC_ISSUER: "", WINNOW_GITHUB_CLIENT_ID: " " })).toEqual([]);
  expect(signInProvidersOf({ ...GITHUB, ...OIDC, WINNOW_OIDC_ISSUER: "https://id.example/staff/" })).toMatchObject([
    { id: "github", issuer: "https://github.com", clientId: "id", clientSecret: "hush" },
    { id: "oidc", issuer: "https://id.example/staff/" },
  ]);
  expect(signInProvidersOf({ ...GITHUB, WINNOW_GITHUB_URL: "https://Git.example/" })).toMatchObject([
    { issuer: "https://git.example" },
  ]);
});

test.each([
  [{ WINNOW_GITHUB_CLIENT_ID: "id" }, "also needs WINNOW_GITHUB_CLIENT_SECRET."],
  [{ WINNOW_GITHUB_URL: "https://git.example" }, "WINNOW_GITHUB_CLIENT_ID and WINNOW_GITHUB_CLIENT_SECRET"],
  [OIDC, "also needs WINNOW_OIDC_ISSUER."],
  [{ ...OIDC, WINNOW_OIDC_ISSUER: "http://id.example" }, "WINNOW_OIDC_ISSUER must be an https://"],
  [{ ...OIDC, WINNOW_OIDC_ISSUER: "https://id.example/.well-known/openid-configuration" }, "before /.well-known"],
  [{ ...GITHUB, WINNOW_GITHUB_URL: "git.example" }, "WINNOW_GITHUB_URL must be an https://"],
])("%j stops the start", (env, message) => {
  expect(() => signInProvidersOf(env)).toThrow(message);
});
