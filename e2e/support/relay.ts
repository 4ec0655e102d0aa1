import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** Passes webhook deliveries on unchanged, and keeps each so that a test can send it again. */
export async function startRelay(target) {
  const deliveries = [];
  const send = async ({ headers, body }) => (await fetch(target, { method: "POST", headers, body })).status;
  const server = createServer(async (request, response) => {
    const headers = Object.entries(request.headers).filter(([name]) => /^(?:x-|content-type)/.test(name));
    const delivery = { headers: Object.fromEntries(headers), body: await buffer(request) };
    const status = await send(delivery).catch(() => 502);
    deliveries.push({ ...delivery, status });
    response.writeHead(status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, deliveries, send, stop: () => server.close() };
}
