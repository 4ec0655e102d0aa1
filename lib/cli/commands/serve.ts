import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { ownerSignInLink } from "@/lib/services/access/sign-in-links";
import { WANTED_PAGE_HEADER } from "@/lib/services/access/wanted-page";
import { offerDemo } from "@/lib/services/demo/lifecycle";
import { keepFiguresReady } from "@/lib/services/results/prepare";
import { openRuntime, packageRoot } from "@/lib/services/runtime";
import { shareRuntime } from "@/lib/services/shared-runtime";
import { startWorkers } from "@/lib/services/workers";
import { signInProvidersOf, stopSignal, storeOf } from "../environment";
import { optimiseOnlyHotCode } from "../hot-code";
import { limited } from "../limited";
import { printLines } from "../output";

interface ServeOptions {
  port: number;
  host: string;
  dataDir: string;
  publicUrl?: string;
  poll: number;
  worker: boolean;
  demo?: boolean;
  signInLink?: boolean;
  dev?: boolean;
}

const REQUEST_GRACE_MS = 3000;
const LONGEST_UPLOAD_MS = 60 * 60_000;
/** Longer than proxies and clients keep an idle connection, so that none is closed just as they use it again. */
const KEEP_ALIVE_MS = 125_000;

async function listen(handler: RequestListener, { port, host }: ServeOptions): Promise<Server> {
  const timeouts = { requestTimeout: LONGEST_UPLOAD_MS, keepAliveTimeout: KEEP_ALIVE_MS };
  const server = createServer(timeouts, limited(handler)).listen(port, host);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE"
      ? new Error(`Port ${port} is in use. Stop what has it, or choose another with --port.`)
      : error;
  });
  return server;
}

function addressOf(server: Server, host: string): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
}

async function loadDashboard(httpServer: Server, options: ServeOptions): Promise<RequestListener> {
  const { default: next } = await import("next");
  const { hostname, port } = new URL(addressOf(httpServer, options.host));
  const app = next({ dev: options.dev, dir: packageRoot(), hostname, port: Number(port), httpServer });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => {
    request.headers[WANTED_PAGE_HEADER] = request.url;
    void handle(request, response);
  };
}

export async function serve(options: ServeOptions): Promise<void> {
  if (!options.dev && !existsSync(join(packageRoot(), ".next", "BUILD_ID")))
    throw new Error('The dashboard has not been built. Run "npm run build".');
  const store = { ...storeOf(options.dataDir), signInProviders: signInProvidersOf(process.env) };
  if (!options.worker && !store.databaseUrl)
    throw new Error("--no-worker needs DATABASE_URL: no other process could do the work.");
  Object.assign(process.env, { NODE_ENV: options.dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  if (options.publicUrl) process.env.AUTH_URL = options.publicUrl;

  // The port is taken first, since the links need its number. Early requests wait until the dashboard can answer.
  let ready: (dashboard: RequestListener) => void = () => {};
  const dashboard = new Promise<RequestListener>((resolve) => {
    ready = resolve;
  });
  const server = await listen(async (request, response) => (await dashboard)(request, response), options);
  const runtime = await openRuntime({ ...store, publicUrl: options.publicUrl ?? addressOf(server, options.host) });
  optimiseOnlyHotCode();
  shareRuntime(runtime);
  if (options.demo) await offerDemo(runtime);
  const link = await ownerSignInLink(runtime, options.signInLink ?? false);
  ready(await loadDashboard(server, options));
  const stopPolling = options.worker ? await startWorkers(runtime, options.poll) : null;
  const stopPreparing = keepFiguresReady(runtime);

  const stopRequested = stopSignal();
  printLines([
    "",
    `Winnow is running at ${runtime.publicUrl}`,
    ...(link ? ["Sign in with this link, which works once:", "", `  ${link}`] : []),
    "",
  ]);
  await stopRequested;

  stopPolling?.();
  stopPreparing();
  setTimeout(() => server.closeAllConnections(), REQUEST_GRACE_MS);
  await once(server.close(), "close");
  await runtime.close();
  process.exit(0);
}
