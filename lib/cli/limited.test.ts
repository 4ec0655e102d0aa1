import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { MOST_REQUESTS, MOST_SIGN_INS, requestLimits } from "@/lib/services/access/request-limits";
import { limited } from "./limited";

const arrival = (headers, path = "/w/shop") => ({ method: "GET", path, headers, address: "proxy" });
const session = (name) => arrival({ authorization: "Basic shared", cookie: `a=1; authjs.session-token=${name}` });
const refusedOf = (times, send) => Array.from({ length: times }, (_, index) => send(index)).filter(Boolean).length;

it("counts each session and token behind one address apart, and starts afresh after a minute", () => {
  let now = 0;
  const check = requestLimits(() => now);
  expect(refusedOf(MOST_REQUESTS + 2, () => check(session("ana")))).toBe(2);
  now = 45_000;
  expect(check(session("ana"))).toMatchObject({ status: 429, retryAfterSeconds: 15 });
  const others = [session("ben"), arrival({ authorization: "Bearer ci" }), arrival({})];
  expect([...others, { ...session("ana"), path: "/api/health" }].map(check)).toEqual([null, null, null, null]);
  now = 60_000;
  expect(check(session("ana"))).toBeNull();
});

it("counts credentials that are new against their address, and still serves those that it knows", () => {
  const check = requestLimits(() => 0);
  check(session("ana"));
  expect(refusedOf(MOST_REQUESTS, (index) => check(session(index)))).toBe(1);
  expect(check(session("ana"))).toBeNull();
});

it("refuses with the cause, as JSON for a script and as text for a page", async () => {
  let served = 0;
  const listener = limited((_, response) => response.end(String(++served)));
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const post = (path, init) => fetch(`http://127.0.0.1:${server.address().port}${path}`, { method: "POST", ...init });

  const large = await post("/w/shop", { headers: { "next-action": "a" }, body: Buffer.alloc(6 * 1024 ** 2) });
  expect([large.status, await large.text(), served]).toEqual([413, "The request is over the limit of 5 MB.", 0]);

  const signIn = { method: "POST", url: "/sign-in?next=/", headers: {}, socket: { remoteAddress: "127.0.0.1" } };
  for (let count = 0; count < MOST_SIGN_INS; count++) listener(signIn, { end() {} });
  const refused = await post("/api/auth/callback/password");
  expect([refused.status, refused.headers.has("retry-after"), served]).toEqual([429, true, MOST_SIGN_INS]);
  expect((await refused.json()).error).toEqual({
    code: "rate_limited",
    message: expect.stringContaining("600 sign-ins a minute"),
  });
});
