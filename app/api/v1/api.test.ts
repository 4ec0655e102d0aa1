import { readFileSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { listRoutes } from "@/e2e/support/app-surface";
import { TOKEN_SCOPES } from "@/lib/engines/review/permissions";
import { createToken } from "@/lib/services/access/tokens";
import { enableCommands } from "@/lib/services/commands/settings";
import { runScan } from "@/lib/services/scan/run-scan";
import { shareRuntime } from "@/lib/services/shared-runtime";
import { runVerification } from "@/lib/services/verification/job/run";
import { requireVerification } from "@/lib/services/verification/store";
import { requireRepository } from "@/lib/services/workspaces/repositories";
import { workOnAudits } from "@/testing/audits";
import { DispatchShop, taskOf } from "@/testing/dispatch-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { junitOf } from "@/testing/reports";
import { CART, CART_LOG, DUPLICATE, ORPHAN, openShop, regressionFiled, SEARCH, TASK, TASK_LINES } from "@/testing/shop";
import { GET as getDocument } from "./openapi.json/route";
import { OPERATIONS } from "./operations";

const winnow = await installationForFile();
shareRuntime(winnow.runtime);
const team = await openShop(winnow, { orchestration: { [CART_LOG]: TASK_LINES + regressionFiled(ORPHAN) } });
const tokenWith = async (scopes, ctx = team.ctx) => (await createToken(ctx, { name: "CI", scopes })).token;
const fullToken = await tokenWith([...TOKEN_SCOPES]);

const document = await getDocument().json();
const validator = new Validator();
const validity = await validator.validate(structuredClone(document));
const { paths } = validator.resolveRefs();
const ajv = addFormats(new Ajv({ allowUnionTypes: true }));
const folderOf = (path) => path.replace(/\{(\w+)\}/g, "[$1]");

/** Calls the route's own file, and checks whatever it answers against the document. */
async function call(name, { params = {}, query = {}, body, headers, token = fullToken } = {}) {
  const [method, path] = name.split(" ");
  const request = new Request(`http://localhost/api/v1${path}?${new URLSearchParams(query)}`, {
    method,
    headers: { authorization: `Bearer ${token}`, ...headers },
    body: body?.constructor === Object ? JSON.stringify(body) : body,
  });
  const route = await import(/* @vite-ignore */ `${import.meta.dirname}${folderOf(path)}/route.ts`);
  const response = await route[method](request, { params: Promise.resolve(params) });
  const { responses } = paths[path][method.toLowerCase()];
  expect(Object.keys(responses), name).toContain(String(response.status));
  const reply = await response.json();
  ajv.validate(responses[response.status].content["application/json"].schema, reply);
  expect(ajv.errors, name).toBeNull();
  return { ...reply, http: response.status };
}

describe("the OpenAPI document", () => {
  test("is valid, and names each operation and each parameter of its path once", () => {
    expect([validity, validator.version]).toEqual([{ valid: true }, "3.1"]);
    expect(new Set(OPERATIONS.map(({ id }) => id)).size).toBe(OPERATIONS.length);
    for (const { path, params } of OPERATIONS)
      expect(Object.keys(params?.shape ?? {}), path).toEqual(path.match(/(?<=\{)\w+/g) ?? []);
  });

  test("lists exactly the routes that exist, and so does the manual", () => {
    const served = listRoutes().map(({ method, pattern }) => `${method} ${pattern}`);
    const described = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} /api/v1${folderOf(path)}`),
    );
    expect([...described, "GET /api/v1/openapi.json"].sort()).toEqual(
      served.filter((route) => route.includes(" /api/v1/")).sort(),
    );
    const rows = OPERATIONS.map(
      ({ method, path, scopes }) => `| \`${method} ${path}\` | \`${scopes.join("` or `")}\` |`,
    );
    expect(
      readFileSync("docs/api.md", "utf8")
        .match(/^\| `[A-Z]+ \/.*?\|.*?\|/gm)
        .sort(),
    ).toEqual(rows.sort());
  });
});

test.each(OPERATIONS)("$method $path needs a token with its scope", async ({ method, path, scopes }) => {
  const lacking = await tokenWith(TOKEN_SCOPES.filter((scope) => !scopes.includes(scope)));
  expect((await call(`${method} ${path}`, { token: "winnow_wrong" })).http).toBe(401);
  expect((await call(`${method} ${path}`, { token: lacking })).error.message).toContain(`"${scopes[0]}" scope`);
});

test("a script follows a scan and a pass through to its event", async () => {
  const token = await tokenWith(["scan"]);
  const { id, http } = await call("POST /scans", { token });
  expect([http, (await call("GET /scans/{id}", { params: { id }, token })).status]).toEqual([202, "queued"]);
  await runScan(winnow.runtime, id);
  const workspace = await call("GET /workspace");
  expect(workspace.latest_scan).toMatchObject({ id, status: "done", summary: { plans: 2, candidates: 1, refused: 1 } });
  expect(workspace.repositories.map(({ role }) => role)).toEqual(["specs", "orchestration"]);
  expect(JSON.stringify(workspace)).not.toContain(winnow.folder);
  expect((await call("GET /candidates")).rows).toMatchObject([{ kind: "dedup", tests: [{ test_id: DUPLICATE }] }]);
  expect((await call("GET /candidates", { query: { status: "refused" } })).rows).toMatchObject([
    { tests: [{ feature: CART, test_id: ORPHAN }], keep: null, refusal: { code: "open_regression" } },
  ]);

  expect(await call("POST /passes", { body: { task: TASK } })).toMatchObject({ http: 202, number: 1, state: "draft" });
  expect((await call("POST /passes", { body: { task: TASK } })).http).toBe(409);
  const params = { number: "1" };
  expect((await call("GET /proposals/{number}", { params })).items).toEqual([]);
  team.number = 1;
  await team.work();
  expect(await call("GET /passes/{number}", { params })).toMatchObject({ state: "in_review", items: 2, refused: 1 });
  await team.deliver();
  const proposal = await call("GET /proposals/{number}", { params });
  expect(proposal).toMatchObject({
    state: "pr_open",
    approved_by: ["Olga Owner"],
    files: [{ path: expect.stringContaining(SEARCH) }],
  });
  expect(proposal.items.map(({ state }) => state).sort()).toEqual(["accepted", "refused"]);
  expect((await call("GET /proposals", { query: { state: "open" } })).rows).toMatchObject([{ created_by: "CI" }]);

  const body = { url: proposal.pull_requests[0].url };
  expect((await call("POST /emissions", { body })).http).toBe(422);
  await team.merge();
  expect((await call("GET /deliveries", { query: { state: "merged" } })).rows).toMatchObject([
    { ...body, proposal: 1 },
  ]);
  expect(await call("POST /emissions", { body })).toMatchObject({
    status: "emitted",
    payload: { affected_test_ids: [DUPLICATE, "search-basic"] },
  });

  const stranger = await tokenWith(["read"], (await openShop(winnow)).ctx);
  expect((await call("GET /proposals/{number}", { params, token: stranger })).http).toBe(404);
  expect((await call("GET /scans/{id}", { params: { id }, token: stranger })).http).toBe(404);
});

test("a script dispatches an approved plan, follows it and reads its trace", async () => {
  const shop = await DispatchShop.open(winnow, { run_budget_dispatches: 1 });
  await shop.addAgent("bot", "build();");
  await shop.approvePlan([taskOf("a"), taskOf("b")]);
  const given = { token: await tokenWith(["read", "draft"], shop.ctx), params: { number: String(shop.number) } };
  const dispatch = (method) => call(`${method} /task-plans/{number}/dispatch`, given);
  expect(await call("GET /task-plans/{number}/forecast", given)).toMatchObject({ dispatches: 2, over_budget: true });
  expect([(await dispatch("GET")).http, await dispatch("POST")]).toMatchObject([404, { http: 202, status: "blocked" }]);
  expect(await dispatch("GET")).toMatchObject({ question: { kind: "budget" }, tasks: [{ agent: "bot" }, { wave: 1 }] });
  expect([(await dispatch("DELETE")).status, (await dispatch("DELETE")).http]).toEqual(["cancelled", 409]);
  const { lines } = await call("GET /proposals/{number}/trace", given);
  const rest = await call("GET /proposals/{number}/trace", { ...given, query: { after: lines.at(-2).id } });
  expect(rest.lines).toMatchObject([{ kind: "end", actor: "CI" }]);
  expect((await call("GET /gotchas", given)).gotchas).toEqual([]);
});

test("a planner submits a task plan, may bounce once, and then waits for a person", async () => {
  const ctx = await winnow.connect({ code: winnow.repository({ "a.js": "" }) });
  const [token, params] = [await tokenWith(["draft"], ctx), { number: "1" }];
  const text = "tasks:\n  - { id: T1, title: One, declared_files: [a.js], depends_on: [T9] }\n";
  const post = (text) => call("POST /task-plans", { token, body: { plan: { name: "plan.yaml", text } } });
  const put = (text, version) => call("PUT /task-plans/{number}", { token, params, body: { text, version } });
  expect((await post("tasks: 3\n")).error.message).toContain("plan.yaml, line 1: ");
  expect(await post(text)).toMatchObject({ http: 202, number: 1 });
  expect((await call("GET /task-plans/{number}", { token, params })).plan).toBeNull();
  await winnow.runOperations(ctx);
  const { plan } = await call("GET /task-plans/{number}", { token, params });
  expect(plan).toMatchObject({ standing: "bounced", version: 0, text });
  expect(plan.gates.flatMap(({ misses }) => misses)).toMatchObject([{ task: "T1", line: 2, flagged: false }]);
  expect((await put(text.replace("T9", "T8"), 0)).plan).toMatchObject({ standing: "needs_decision", bounces: 2 });
  expect((await put(text.replace("T9", ""), 1)).error.message).toContain("a person's decision");
});

test("a script verifies a branch, and reads its verdict, report and evidence", async () => {
  const ctx = await winnow.connect({ code: winnow.repository({ "a.md": "" }) });
  const [token, params] = [await tokenWith(["read", "verify"], ctx), { number: "1" }];
  const request =
    "# QA REQUEST\n## Spec\nAny.\n## Required Verification\n- `echo no; false`\n## Scope\n- Summary: any\n";
  const start = (body) => call("POST /verifications", { token, body: { request, ...body } });
  expect((await start({ branch: "main", proposal: 1 })).error.message).toContain("Give one of");
  await enableCommands(ctx, (await requireRepository(ctx, "code")).name, {});
  expect(await start({ branch: "main" })).toMatchObject({ http: 202, number: 1 });
  await runVerification(ctx, (await requireVerification(ctx, 1)).id);
  const { verdict, evidence } = await call("GET /verifications/{number}", { token, params });
  expect((await call("GET /verifications", { token, query: { verdict } })).rows).toMatchObject([
    { verdict: "REQUEST_CHANGES" },
  ]);
  const file = await call("GET /verifications/{number}/evidence", { token, params, query: { path: evidence[0].path } });
  expect(atob(file.base64)).toContain("echo no; false");
  expect((await call("GET /verifications/{number}/report", { token, params })).markdown).toContain("BASELINE");
  expect((await call("DELETE /verifications/{number}", { token, params })).http).toBe(409);
  expect((await call("GET /verifications/{number}", { params })).http).toBe(404);
});

test("a script audits a range, and reads its findings, report and exemptions", async () => {
  const code = winnow.repository({ "a.test.js": 'test("adds", () => expect(add(1, 2)).toBe(3));\n' });
  code.commit({ "a.test.js": code.read("a.test.js").replace("test(", "test.skip(") });
  const ctx = await winnow.connect({ code });
  const [token, params] = [await tokenWith(["read", "draft"], ctx), { number: "1" }];
  expect((await call("POST /audits", { token, body: {} })).error.message).toContain("a slug or a base");
  expect(await call("POST /audits", { token, body: { base: "main~1" } })).toMatchObject({ http: 202, number: 1 });
  expect(await call("GET /audits/{number}", { token, params })).toMatchObject({ status: "queued", verdict: null });
  expect((await call("GET /audits/{number}/files", { token, params })).http).toBe(422);
  await workOnAudits(ctx);
  expect((await call("GET /audits/{number}", { token, params })).findings).toMatchObject([{ flag: "RF-1" }]);
  expect((await call("GET /audits", { token, query: { verdict: "FAIL" } })).total).toBe(1);
  expect((await call("GET /audits/{number}/files", { token, params })).files[0].text).toContain("RF-1");
  expect(await call("GET /exemptions", { token })).toMatchObject({ waivers: [], approved: [], settings: {} });
  expect((await call("GET /audits/{number}", { params })).http).toBe(404);
});

test("settings are set, listed and unset", async () => {
  const params = { key: "stacked_pr_files" };
  expect(await call("PUT /config/{key}", { params, body: { value: 7 } })).toMatchObject({ value: 7 });
  expect((await call("GET /config")).settings).toContainEqual(expect.objectContaining({ ...params, value: 7 }));
  expect(await call("DELETE /config/{key}", { params })).toMatchObject({ value: 20, layer: "default" });
});

test("reading pages until one is empty gives each row once", async () => {
  const query = { area: "access", actor: "user" };
  const all = await call("GET /activity", { query: { ...query, per_page: 500 } });
  const pageAt = async (page) => (await call("GET /activity", { query: { ...query, per_page: 4, page } })).rows;
  const count = Math.ceil(all.total / 4);
  const pages = await Promise.all(Array.from({ length: count + 1 }, (_, index) => pageAt(index + 1)));
  expect(count).toBeGreaterThan(1);
  expect([pages.flat(), pages.at(-1)]).toEqual([all.rows, []]);
});

test.each([
  ["GET /proposals", { query: { status: "open" } }, 400, '"status"'],
  ["GET /candidates", { query: { kind: "twin" } }, 400, "kind: "],
  ["GET /activity", { query: { per_page: 501 } }, 400, "per_page: "],
  ["GET /deliveries", { query: { page: "two" } }, 400, "page: "],
  ["GET /passes/{number}", { params: { number: "one" } }, 404, "not found"],
  ["GET /scans/{id}", { params: { id: "\0" } }, 404, "not found"],
  ["POST /passes", { body: "{" }, 400, "not JSON"],
  ["POST /passes", { body: " ".repeat(2 ** 20 + 1) }, 400, "1 MB"],
  ["PUT /config/{key}", { params: { key: "stacked_pr" } }, 400, "A value is"],
  ["DELETE /config/{key}", { params: { key: "stacked" } }, 400, "stacked_pr"],
])("%s names what is wrong with a request (%#)", async (name, request, http, words) => {
  expect(await call(name, request)).toMatchObject({ http, error: { message: expect.stringContaining(words) } });
});

test("results come as a raw body, or as a form with its details", async () => {
  const query = { commit: "ab12".repeat(10), name: "a.xml", attempt: "" };
  expect(await call("POST /results", { query, body: junitOf({ a: "." }) })).toMatchObject({
    run: { number: 1 },
    files: [{ name: "a.xml", status: "stored", counts: { passed: 1 } }],
  });
  expect((await call("POST /results", { body: "<html/>" })).error.message).toContain("report: It is an HTML page");

  const body = new FormData();
  body.append("commit", query.commit);
  body.append("file", new Blob([`%PDF${"x".repeat(200_000)}`]), "guide.pdf");
  for (let shard = 0; shard < 40; shard++) body.append("file", new Blob([junitOf({ [shard]: "F" })]), `é/${shard}.xml`);
  const { run, refused, files } = await call("POST /results", { body });
  expect([run.number, refused, files.length, files[40].name]).toEqual([1, 1, 41, "é/39.xml"]);

  body.append("branch", "late");
  expect((await call("POST /results", { body })).error.message).toContain('"branch" before the files');
});

test.each([150, -10, -80])("a form cut short at %i stores nothing", async (end) => {
  const form = new FormData();
  for (const name of ["x", "y"]) form.append("file", new Blob([junitOf({ [name]: "." })]), name);
  const whole = new Response(form);
  const headers = { "content-type": whole.headers.get("content-type") };
  const body = (await whole.text()).slice(0, end);
  const before = await team.ctx.db.receipt.count();
  expect((await call("POST /results", { body, headers })).error.message).toContain("cut short");
  expect(await team.ctx.db.receipt.count()).toBe(before);
});
