// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a request writes its placeholders so.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { describeProcess } from "@/lib/adapters/commands/offspring";
import { withWorkbench } from "@/lib/adapters/commands/workbench";
import { GitRepository } from "@/testing/git-repository";
import { call, httpStep, runStep, scenarioOf } from "@/testing/scenarios";
import { evidenceInFolder } from "./evidence";
import { runScenario } from "./scenario";
import { NotReadyError, withStage } from "./stage";

const scratch = mkdtempSync(join(tmpdir(), "winnow-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const SERVER = `
process.on("SIGTERM", () => { require("fs").writeFileSync("asked", "to end"); process.exit(); });
require("http").createServer((request, response) => {
  const { url, method, headers } = request;
  if (url === "/health") return response.end();
  if (url === "/sick") return response.writeHead(503).end();
  if (url === "/moved") return response.writeHead(302, { location: "/crash" }).end();
  if (url === "/hang") return response.write("a");
  if (url === "/flood") return response.end("a".repeat(9e6));
  if (url === "/crash") throw new Error("out of parts");
  let body = "";
  request.on("error", () => console.log("cut off after", body)).on("data", (chunk) => (body += chunk));
  request.on("end", () => {
    console.log(method, url, process.env.SHOP_KEY);
    response.writeHead(method === "POST" ? 201 : 200);
    response.end(JSON.stringify({ url, pid: process.pid, type: headers["content-type"], data: body && JSON.parse(body) }));
  });
}).listen(process.argv[2], "127.0.0.1");`;
const shop = new GitRepository(join(scratch, "shop"), false);
const ref = { gitDir: shop.location, commit: shop.commit({ "server.cjs": SERVER, "shots/old.txt": "old" }) };
const APP = { start: "node server.cjs '${PORT}'", ready: "http://localhost:${PORT}/health", readyWithinSeconds: 120 };

const onBench = (work, more = {}) => withWorkbench(ref, { timeLimitMs: 120_000, ...more }, work);
function output(round = 0) {
  const out = mkdtempSync(join(scratch, "out-"));
  return {
    out,
    read: (path) => readFileSync(join(out, path), "utf8"),
    options: { app: APP, round, keepEvidence: evidenceInFolder(out) },
  };
}

test("a scenario carries values between requests and commands, and leaves evidence with no secret", async () => {
  vi.stubEnv("SHOP_KEY", "a-secret-key");
  const { read, options } = output();
  const name = `a b/'"; touch made; $(touch made)`;
  const steps = [
    httpStep(
      "POST",
      "/orders",
      { json: { name } },
      { status: [201], json: { type: "application/json" } },
      { name: "data.name" },
    ),
    httpStep("GET", "/orders/${name}", {}, { json: { url: `/orders/${encodeURIComponent(name)}` } }),
    runStep('echo ${name} $SHOP_KEY; echo "$BASE_URL" >&2; exit 3', {
      exit: 3,
      stdout: `\${name} a-secret-key`,
      stderr: ":${PORT}",
    }),
    httpStep("GET", "/moved", {}, { status: [302], headers: { Location: "/crash" } }),
  ];
  await onBench(
    async (bench) => {
      const pid = await withStage(bench, options, async (stage) => {
        const good = await runScenario(stage, scenarioOf("order", steps, { evidencePath: "proof/order.log" }));
        expect(good).toMatchObject({
          status: "passed",
          issues: [],
          evidence: [{ path: "proof/order.log", of: "order" }],
        });

        const bad = await runScenario(
          stage,
          scenarioOf("bad", [runStep("echo $SHOP_KEY", { stdout: "A1" }), runStep("touch made")]),
        );
        expect(bad.actual).toBe('Step 1, echo $SHOP_KEY: standard output lacks "A1": it is "[hidden]\\n".');
        expect(bad).toMatchObject({ status: "failed", issues: [{ severity: "CRITICAL", location: "echo $SHOP_KEY" }] });

        const unsaved = await runScenario(stage, scenarioOf("unsaved", [runStep("true", {}, { id: "data.id" })]));
        expect(unsaved.actual).toContain("there is no data.id to save as id");
        const prose = await runScenario(stage, scenarioOf("prose", [runStep("exit 2")], { needsJudging: true }));
        expect(prose).toMatchObject({ status: "unjudged", actual: "exit 2 exited with 2." });
        return (await stage.send(call("GET", "/"))).json.pid;
      });
      expect(describeProcess(pid)).toBeUndefined();
      expect(existsSync(join(bench.repository, "made"))).toBe(false);
    },
    { variables: ["SHOP_KEY"] },
  );
  expect(read("proof/order.log")).toMatch(/> POST \/orders\n.*< 201\n.*exited with 3.*app\| POST \/orders \[hidden\]/s);
  expect(read("proof/order.log")).not.toContain("a-secret-key");
  expect(read("evidence/round-0/application.txt")).toContain("app| POST /orders [hidden]");
});

test("requests stay with the application and within limits, and it can be dropped, killed and crashed", async () => {
  const { read, options } = output();
  await onBench((bench) =>
    withStage(bench, options, async (stage) => {
      const get = (path, more) => stage.send(call("GET", path), more);
      await stage.record({ id: "rough", evidencePath: null }, async () => {
        for (const path of ["http://127.0.0.1:1/", "@localhost/", `${stage.values.BASE_URL}0/`])
          expect((await get(path)).failure.kind).toBe("unsent");
        expect((await get(`${stage.values.BASE_URL}//a/../b é`)).json.url).toBe("//a/../b%20%C3%A9");
        expect((await stage.send(call("GET", "/", { headers: { a: "b\r\nc: d" } }))).failure.kind).toBe("unsent");
        expect((await get("/hang", { timeLimitMs: 50 })).failure.kind).toBe("timed-out");
        expect((await get("/flood")).failure.kind).toBe("too-large");
        expect((await stage.send(call("PUT", "/", { body: "123456" }), { drop: "mid-body" })).failure.kind).toBe(
          "dropped",
        );
        expect((await stage.run("sleep 600", { killWhen: async () => {} })).ending).toBe("stopped");

        const { pid } = (await get("/")).json;
        await stage.kill();
        expect([describeProcess(pid), existsSync(join(bench.repository, "asked"))]).toEqual([undefined, false]);
        expect([await stage.isAlive(), (await get("/")).failure.kind]).toEqual([false, "down"]);
        expect(await stage.restart()).toBeNull();
      });
      expect(read("evidence/round-0/rough.txt")).toContain("app| cut off after 123\n");

      expect((await runScenario(stage, scenarioOf("crash", [httpStep("GET", "/crash")]))).status).toBe("failed");
      expect(read("evidence/round-0/crash.txt")).toContain("Error: out of parts");
      expect((await runScenario(stage, scenarioOf("next", [httpStep("GET", "/")]))).status).toBe("passed");
    }),
  );
});

test("an application that is never ready gets a message and its log, and no work is done", async () => {
  const { read, options } = output();
  const work = vi.fn();
  await onBench(async (bench) => {
    const refusal = (app) => withStage(bench, { ...options, app: { ...APP, ...app } }, work).catch((error) => error);
    const early = await refusal({ start: "echo no database >&2; exit 4" });
    expect(early).toBeInstanceOf(NotReadyError);
    expect(early.message).toBe("The application exited with 4 before it was ready. Its log says: no database");
    expect(read(early.evidence[0].path)).toContain("app| no database");
    expect((await refusal({ start: "sleep 600 &" })).message).toContain("must stay in the foreground");
    expect((await refusal({ start: "sleep 600", readyWithinSeconds: 0.1 })).message).toMatch(
      /within 0.1 seconds. Nothing listened/,
    );
    expect((await refusal({ ready: "http://127.0.0.1:1/" })).message).toContain("The ready address must begin with");
  });
  expect(work).not.toHaveBeenCalled();
});

test("files that commands leave are collected, and all evidence stays in the output folder", async () => {
  const { out, read, options } = output();
  const leave = runStep(
    "printf '\\211PNG' > shots/a.png; : > shots/empty; ln -s ../server.cjs shots/link; echo b > $EVIDENCE_DIR/b.xml",
  );
  await onBench((bench) =>
    withStage(bench, { ...options, app: null, earlier: [{ path: "Checks.log" }] }, async (stage) => {
      const pathsOf = async (id, step, evidencePath) =>
        (await runScenario(stage, scenarioOf(id, [step], { evidencePath }))).evidence.map(
          ({ path, mediaType }) => `${path} ${mediaType}`,
        );
      expect(await pathsOf("flow", leave, "shots/")).toEqual([
        "shots/flow.txt text/plain",
        "shots/b.xml text/plain",
        "shots/a.png image/png",
      ]);
      expect(await pathsOf("../up", runStep("true"), "../up.txt")).toEqual(["evidence/round-0/-.-up.txt text/plain"]);
      expect(await pathsOf("flow", runStep("true"), "shots")).toEqual(["shots/flow-2.txt text/plain"]);
      expect(await pathsOf("flow", runStep("true"), "checks.log")).toEqual(["checks-2.log text/plain"]);
    }),
  );
  expect(read("shots/flow-2.txt")).toContain("$ true\nThe command exited with 0.");

  mkdirSync(join(scratch, "elsewhere"));
  symlinkSync(join(scratch, "elsewhere"), join(out, "link"));
  await expect(options.keepEvidence({ path: "link/a.txt" }, Buffer.from("a"))).rejects.toThrow("leads out of");
  expect(readdirSync(join(scratch, "elsewhere"))).toEqual([]);
});
