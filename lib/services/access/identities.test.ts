import { beforeEach, describe, expect, test } from "vitest";
import { installationForFile } from "@/testing/installation-for-file";
import { listActivity } from "../activity/read";
import type { WorkspaceContext } from "../context";
import { readTableQuery } from "../table";
import { enterWorkspace } from "../workspaces/enter";
import { addAllowRule, listAllowRules, removeAllowRule } from "./allow-list";
import { connectIdentity, disconnectIdentity, signInWithProvider } from "./identities";
import { addMember, changeRole, listMembers, removeMember, renewSignInLink } from "./members";
import { changePassword } from "./passwords";
import { updateProfile } from "./profile";
import { oidcAccount } from "./provider-account";
import { actorOfSession } from "./session";
import { redeemSignInLink } from "./sign-in-links";
import { giveRole, isWaiting, listWaiting, whomToAsk } from "./waiting";

const [GITHUB, OIDC] = ["https://github.example", "https://id.example"];
const PASSWORD = { password: "correct horse battery" };
const winnow = await installationForFile();
const { runtime } = winnow;
runtime.signInProviders.push(
  { id: "github", name: "GitHub", issuer: GITHUB },
  { id: "oidc", name: "Staff ID", issuer: OIDC },
);

let here: WorkspaceContext;
let elsewhere: WorkspaceContext;
beforeEach(async () => {
  await runtime.db.workspace.deleteMany();
  await runtime.db.user.deleteMany({ where: { isOwner: false } });
  await runtime.db.identity.deleteMany();
  await runtime.db.workspace.createMany({ data: ["here", "elsewhere"].map((slug) => ({ slug, name: slug })) });
  [here, elsewhere] = [await enterWorkspace(winnow.owner, "here"), await enterWorkspace(winnow.owner, "elsewhere")];
});

const account = (facts = {}) => ({
  issuer: GITHUB,
  subject: "1",
  name: "Ada",
  login: "Ada",
  emails: ["ada@corp.example"],
  organisations: [],
  ...facts,
});
const AT_OIDC = { issuer: OIDC, login: null };
const contextOf = async (session) => ({ ...runtime, session, actor: await actorOfSession(runtime, session) });
const signIn = async (facts) => contextOf(await signInWithProvider(runtime, account(facts)));
const roleOf = async ({ actor }, ctx = here) =>
  (await listMembers(ctx)).find(({ id }) => id === actor.id)?.role ?? null;
const roleAfter = async (facts) => roleOf(await signIn(facts));
const allow = (kind, value, role = "viewer") => addAllowRule(here, { kind, value, role });

async function invite(email) {
  const { signInLink } = await addMember(here, { name: "Ada", email, role: "reviewer" });
  return contextOf(await redeemSignInLink(runtime, new URL(signInLink).searchParams.get("token")));
}

describe("a first sign-in", () => {
  test("grants nothing until an admin gives a role", async () => {
    const [ada, again] = await Promise.all([signIn(), signIn()]);
    expect([again.actor.id, await isWaiting(ada), await whomToAsk(ada)]).toEqual([ada.actor.id, true, ["Olga Owner"]]);
    await expect(enterWorkspace(ada, "here")).rejects.toMatchObject({ code: "not_found" });
    expect(await listWaiting(here)).toMatchObject([{ identity: "@Ada at GitHub", wasRemoved: false }]);
    await giveRole(here, ada.actor.id, "reviewer");
    expect([await roleAfter(), await isWaiting(ada), await listWaiting(here)]).toEqual(["reviewer", false, []]);

    const otherAdmin = await winnow.member(elsewhere, "admin");
    expect([await listWaiting(otherAdmin), (await listWaiting(elsewhere)).length]).toEqual([[], 1]);
    await expect(giveRole(otherAdmin, ada.actor.id, "viewer")).rejects.toMatchObject({ code: "not_found" });
  });

  test("makes an account that can take neither a password, an address nor a link", async () => {
    await allow("domain", "corp.example");
    const ada = await signIn();
    await expect(changePassword(ada, "provider", PASSWORD)).rejects.toThrow("no password here");
    await expect(updateProfile(ada, { name: "Ada", email: "boss@corp.example" })).rejects.toThrow("cannot be changed");
    await expect(renewSignInLink(here, ada.actor.id)).rejects.toThrow("only through a provider");
    await expect(disconnectIdentity(ada, ada.session.identityId)).rejects.toThrow("only way to sign in");
  });

  test("never opens the account of the owner, an invited member or another provider's user", async () => {
    await addMember(here, { name: "Ivy", email: "ivy@corp.example", role: "admin" });
    await signIn(AT_OIDC);
    for (const email of ["olga@example.com", "ivy@corp.example", "ada@corp.example"])
      expect(await signInWithProvider(runtime, account({ emails: ["a@home.example", email] }))).toBe("address_taken");
    expect(await runtime.db.identity.count()).toBe(1);
  });
});

test("a person is their issuer and subject, whatever their address and login", async () => {
  const { actor } = await signIn();
  expect((await signIn({ login: "lovelace", emails: ["olga@example.com"] })).actor).toEqual(actor);
  expect((await signIn({ subject: "2" })).actor.id).not.toBe(actor.id);
  expect((await signIn({ ...AT_OIDC, emails: [] })).actor.id).not.toBe(actor.id);
});

test.each([
  [{}, { email: "Ada@Corp.example", email_verified: true }, ["ada@corp.example"]],
  [{ email: "ada@corp.example", email_verified: "true" }, {}, ["ada@corp.example"]],
  [{}, { email: "ada@corp.example" }, []],
  [{}, { email: "ada@corp.example", email_verified: "false" }, []],
  [{ email: "ada@home.example", email_verified: true }, { email: "boss@corp.example" }, ["ada@home.example"]],
  [{}, { email: "\u212Aim@corp.example", email_verified: true }, []],
  [{}, { email: "ada@corp.example@home.example", email_verified: true }, []],
])("the ID token %j with the user info %j vouches for %j", (idToken, userInfo, emails) => {
  expect(oidcAccount(OIDC, { sub: "1", ...idToken }, userInfo).emails).toEqual(emails);
});

describe("the allow-list", () => {
  const organisations = [{ id: 7, login: "Corp" }];

  test.each([
    ["email", " ADA@corp.example", { subject: "2" }],
    [
      "domain",
      "@Corp.example",
      { subject: "2", emails: ["a@mail.corp.example", "a@xcorp.example", "corp.example@a.example"] },
    ],
    ["github_login", "@ada", { subject: "2" }],
    ["github_organisation", "corp", { subject: "2", organisations: [{ id: 8, login: "Corp" }] }],
  ])("an entry of the kind %s lets in its holder, and no later namesake", async (kind, value, namesake) => {
    await allow(kind, value, "reviewer");
    const ada = await signIn({ organisations });
    expect([await roleOf(ada), await roleOf(ada, elsewhere), await roleAfter(namesake)]).toEqual([
      "reviewer",
      null,
      null,
    ]);
  });

  test("a role follows the list, on record, until an admin sets it", async () => {
    await allow("github_login", "ada");
    await allow("github_organisation", "corp", "admin");
    expect(await roleAfter({ organisations })).toBe("admin");
    expect(await roleAfter({ login: "lovelace" })).toBe("viewer");
    await removeAllowRule(here, (await listAllowRules(here))[0].id);
    expect(await roleAfter()).toBeNull();
    expect((await listActivity(here, readTableQuery({ sort: "at" }))).rows.map(({ summary }) => summary)).toEqual([
      "Allowed the GitHub login ada as viewer",
      "Allowed the GitHub organisation corp as admin",
      "Added Ada (@Ada at GitHub) as admin, by the GitHub organisation corp",
      "Changed the role of Ada (@lovelace at GitHub) to viewer, by the GitHub login ada",
      "Took the GitHub login ada off the allow-list",
      "Removed Ada (@Ada at GitHub), whom the allow-list no longer covers",
    ]);
    await changeRole(here, (await signIn({ organisations })).actor.id, "reviewer");
    expect([await roleAfter({ organisations }), await roleAfter()]).toEqual(["reviewer", "reviewer"]);
  });

  test("a removed member stays out, under a new account too, until an admin lets them in", async () => {
    await allow("domain", "corp.example");
    const ada = await signIn();
    await removeMember(here, ada.actor.id);
    expect([await roleAfter({ emails: ["new@corp.example"] }), await roleAfter({ subject: "2" })]).toEqual([
      null,
      null,
    ]);
    expect(await listWaiting(here)).toMatchObject([{ wasRemoved: true }, { wasRemoved: true }]);
    await giveRole(here, ada.actor.id, "reviewer");
    expect(await roleAfter()).toBe("reviewer");
  });

  test("disconnecting a provider does not shake off a removal", async () => {
    await allow("github_login", "ada");
    const ada = await invite("ada@home.example");
    await connectIdentity(ada, account({ emails: [] }));
    await removeMember(here, ada.actor.id);
    await changePassword(ada, "link", PASSWORD);
    await disconnectIdentity(ada, (await signIn({ emails: [] })).session.identityId);
    expect(await roleAfter({ emails: [] })).toBeNull();
  });

  test("refuses an entry that is malformed, repeated, or another workspace's", async () => {
    await expect(allow("domain", "*.corp.example")).rejects.toThrow("one whole domain");
    await expect(allow("github_login", "https://github.com/ada")).rejects.toThrow("as it is in a GitHub address");
    await allow("domain", "corp.example");
    await expect(allow("domain", "CORP.example", "admin")).rejects.toThrow("already has the email domain corp.example");
    await expect(removeAllowRule(elsewhere, (await listAllowRules(here))[0].id)).rejects.toThrow("not found");
  });
});

describe("connecting a provider", () => {
  test("lets it sign in to a local account, whose password it cannot change, until the owner makes a new link", async () => {
    const ada = await invite("ada@corp.example");
    await changePassword(ada, "link", PASSWORD);
    expect(await connectIdentity(ada, account())).toBeNull();
    const byGithub = await signIn();
    expect([byGithub.actor.id, await roleOf(byGithub)]).toEqual([ada.actor.id, "reviewer"]);
    await expect(changePassword(byGithub, "provider", PASSWORD)).rejects.toThrow("not right");
    expect(await connectIdentity(ada, account({ subject: "2" }))).toBe("already_connected");

    await renewSignInLink(here, ada.actor.id);
    expect(await actorOfSession(runtime, byGithub.session)).toBeNull();
    expect(await signInWithProvider(runtime, account())).toBe("address_taken");
  });

  test("takes it from an account that is still waiting, and from no other", async () => {
    const [waiting, member] = [await signIn(), await signIn({ ...AT_OIDC, emails: [] })];
    await giveRole(here, member.actor.id, "viewer");
    const ada = await invite("ada@corp.example");
    expect(await connectIdentity(ada, account(AT_OIDC))).toBe("connected_elsewhere");
    expect(await connectIdentity(ada, account())).toBeNull();
    expect([await actorOfSession(runtime, waiting.session), await listWaiting(here)]).toEqual([null, []]);
  });
});
