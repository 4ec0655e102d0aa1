import type { RequestListener } from "node:http";
import { requestLimits } from "@/lib/services/access/request-limits";

/** Refuses a request that is past a limit, before the dashboard sees it. */
export function limited(handle: RequestListener): RequestListener {
  const refusalOf = requestLimits(() => performance.now());
  return (request, response) => {
    const { method = "", url = "", headers, socket } = request;
    const path = url.split("?", 1)[0] ?? "";
    const refusal = refusalOf({ method, path, headers, address: socket.remoteAddress ?? "" });
    if (!refusal) return handle(request, response);
    const { status, code, message, retryAfterSeconds } = refusal;
    // Next hands a refused action's text to the page only if its type is exactly text/plain.
    const isForPerson = "next-action" in headers || headers.accept?.includes("text/html");
    response.writeHead(status, {
      "content-type": isForPerson ? "text/plain" : "application/json",
      "cache-control": "no-store",
      ...(retryAfterSeconds && { "retry-after": String(retryAfterSeconds) }),
    });
    response.end(isForPerson ? message : JSON.stringify({ error: { code, message } }));
  };
}
