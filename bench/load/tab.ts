import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ReviewCommand } from "@/components/review/use-review";
import { packageRoot } from "@/lib/adapters/package-root";
import type { PolledPulse } from "@/lib/services/workspaces/poll-pulse";
import { WrongAnswer } from "./tally";

const TIME_LIMIT_MS = 60_000;
/** Next streams, so an error can follow a status of 200. It is a row of the payload, which HTML holds as a string. */
const STREAMED_ERROR = /\b[0-9a-f]+:E\{\\?"digest/;

/** The requests that one browser tab makes. Paths are under the workspace. */
export interface Tab {
  load(path: string): Promise<string>;
  /** As on following a link, or on a refresh. */
  render(path: string): Promise<string>;
  pulse(): Promise<PolledPulse>;
  review(pass: number, command: ReviewCommand): Promise<string>;
}

function actionId(name: string): string {
  const manifest = readFileSync(join(packageRoot(), ".next/server/server-reference-manifest.json"), "utf8");
  const actions: Record<string, { exportedName: string }> = JSON.parse(manifest).node;
  const id = Object.keys(actions).find((key) => actions[key]?.exportedName === name);
  if (!id) throw new Error(`The built dashboard has no ${name}.`);
  return id;
}

export function openTab(origin: string, slug: string, cookie: string): Tab {
  const action = actionId("reviewAction");
  async function send(path: string, headers: Record<string, string> = {}, body?: string): Promise<string> {
    const response = await fetch(`${origin}/w/${slug}${path}`, {
      method: body ? "POST" : "GET",
      headers: { ...headers, cookie, origin },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(TIME_LIMIT_MS),
    });
    if (!response.ok) throw new WrongAnswer(`${path} answered ${response.status}.`);
    const text = await response.text();
    if (STREAMED_ERROR.test(text)) throw new WrongAnswer(`${path} failed while it was being sent.`);
    return text;
  }
  return {
    load: (path) => send(path),
    render: (path) => send(`${path}${path.includes("?") ? "&" : "?"}_rsc`, { rsc: "1" }),
    pulse: async () => JSON.parse(await send("/pulse")),
    review: (pass, command) =>
      send(`/proposals/${pass}`, { "next-action": action }, JSON.stringify([slug, pass, command])),
  };
}
