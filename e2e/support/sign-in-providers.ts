import { createHash, generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

export const CLIENT = { id: "winnow", secret: "the-client-secret" };

async function listen(handle) {
  const server = createServer((request, response) => handle(request, response, new URL(request.url, url)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, stop: () => server.close().closeAllConnections() };
}

/** Both providers ask who is there with one button for each person. Returns null until one has been pressed. */
async function askWho(request, response, people) {
  if (request.method === "POST") return new URLSearchParams(await text(request)).get("who");
  const buttons = [...Object.keys(people), "Cancel"].map((who) => `<button name="who" value="${who}">${who}</button>`);
  response.writeHead(200, { "content-type": "text/html" }).end(`<form method="post">${buttons.join("")}</form>`);
  return null;
}

/** A reverse proxy to `target`, which is set once the server behind it has started. */
export async function startProxy() {
  const proxy = await listen((request, response) => {
    const headers = { ...request.headers, host: new URL(proxy.target).host, "x-forwarded-host": request.headers.host };
    const onward = forward(proxy.target + request.url, { method: request.method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward).on("error", () => response.destroy());
  });
  return proxy;
}

export async function startOidc(publicUrl, people) {
  const server = await listen(async (request, response, { pathname }) => {
    if (!pathname.startsWith("/interaction/")) return provider.callback()(request, response);
    const accountId = await askWho(request, response, people);
    if (!accountId) return;
    const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope("openid profile email");
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, people[accountId] ? result : { error: "access_denied" });
  });
  const provider = new Provider(server.url, {
    clients: [
      { client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: [`${publicUrl}/api/auth/callback/oidc`] },
    ],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, name: sub, ...people[sub] }) }),
    features: { devInteractions: { enabled: false } },
    jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    renderError: (ctx, details) => Object.assign(ctx, { body: details }),
  });
  return server;
}

/** As much of a GitHub Enterprise as signing in uses. It gives lists one row a page, so that paging is needed. */
export async function startGithub(publicUrl, people) {
  const callback = `${publicUrl}/api/auth/callback/github`;
  const grants = new Map();

  async function authorize(request, response, query) {
    if (query.get("redirect_uri") !== callback) return response.writeHead(400).end("redirect_uri_mismatch");
    const who = await askWho(request, response, people);
    if (!who) return;
    const code = randomUUID();
    grants.set(code, { who, challenge: query.get("code_challenge"), scopes: query.get("scope").split(" ") });
    const outcome = new URLSearchParams({
      ...(people[who] ? { code } : { error: "access_denied" }),
      state: query.get("state"),
    });
    response.writeHead(302, { location: `${callback}?${outcome}` }).end();
  }

  async function exchange(request) {
    const form = new URLSearchParams(await text(request));
    const isClient = request.headers.authorization === `Basic ${btoa(`${CLIENT.id}:${CLIENT.secret}`)}`;
    const challenge = createHash("sha256").update(form.get("code_verifier")).digest("base64url");
    return isClient && grants.get(form.get("code"))?.challenge === challenge
      ? { access_token: `gho_${form.get("code")}`, token_type: "bearer" }
      : { error: "bad_verification_code" };
  }

  return listen(async (request, response, url) => {
    const send = (status, body, headers) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
    if (url.pathname === "/login/oauth/authorize") return authorize(request, response, url.searchParams);
    if (url.pathname === "/login/oauth/access_token") return send(200, await exchange(request));

    const grant = grants.get(request.headers.authorization?.split("gho_")[1]);
    if (!grant) return send(401, { message: "Bad credentials" });
    const { id, emails = [], memberships = [] } = people[grant.who];
    if (url.pathname === "/api/v3/user")
      return send(200, { id, login: grant.who, name: null, email: emails[0]?.email });
    const wanted = url.searchParams.get("state");
    const [scope, rows] = {
      "/api/v3/user/emails": ["user:email", emails],
      "/api/v3/user/memberships/orgs": ["read:org", memberships.filter(({ state }) => !wanted || state === wanted)],
    }[url.pathname];
    if (!grant.scopes.includes(scope)) return send(403, { message: `This needs ${scope}.` });
    const page = Number(url.searchParams.get("page") ?? 1);
    url.searchParams.set("page", page + 1);
    send(200, rows.slice(page - 1, page), page < rows.length ? { link: `<${url}>; rel="next"` } : {});
  });
}

/** A port for a server whose public address is not its own, and which therefore does not print it. */
