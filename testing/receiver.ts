import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Receiver {
  host: string;
  /** Its path stands for the secret part of a webhook's URL. */
  url: string;
  requests: { headers: IncomingHttpHeaders; body: string }[];
  /** Replace it to answer otherwise, or not at all. */
  answer(response: ServerResponse): unknown;
  close(): void;
}

/** A real HTTP server on loopback that keeps what it is sent. */
export async function startReceiver(): Promise<Receiver> {
  const server = createServer(async (request, response) => {
    receiver.requests.push({ headers: request.headers, body: await text(request) });
    receiver.answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const receiver: Receiver = {
    host,
    url: `http://${host}/hooks/hush_hush`,
    requests: [],
    answer: (response) => response.end("ok"),
    close: () => server.close().closeAllConnections(),
  };
  return receiver;
}
