import { messageOf } from "@/lib/formats/problem";
import { ForgeError } from "../errors";
import { apiUrlOf, hostOf } from "./client";
import { explainFailure } from "./failures";
import type { Patience } from "./patience";
import type { Session } from "./session";

const DOWNLOAD_TIME_LIMIT_MS = 10 * 60_000;
const HEADERS = { "user-agent": "winnow" };

/** The API answers with the address of a storage service, which is good for a minute and needs no credential. */
export async function locateDownload({ hosted, token }: Session, patience: Patience, path: string): Promise<URL> {
  const host = hostOf(hosted);
  const response = await fetch(`${apiUrlOf(hosted)}${path}`, {
    headers: { ...HEADERS, authorization: `token ${token}` },
    redirect: "manual",
    signal: AbortSignal.timeout(patience.timeLimitMs),
  }).catch((error) => {
    throw explainFailure(error.cause ?? error, host, token);
  });
  const { status, headers } = response;
  const data = await response.json().catch(() => undefined);
  if (status >= 400)
    throw explainFailure({ response: { status, headers: Object.fromEntries(headers), data } }, host, token);
  const url = URL.parse(headers.get("location") ?? "");
  if (url && ["https:", new URL(hosted.siteUrl).protocol].includes(url.protocol)) return url;
  throw new ForgeError(`${host} gave no safe address for the download (${status}).`, status);
}

/** Its errors never hold the address, which is signed. */
export async function* download(url: URL, mostBytes: number): AsyncIterable<Uint8Array> {
  let size = 0;
  try {
    const response = await fetch(url, { headers: HEADERS, signal: AbortSignal.timeout(DOWNLOAD_TIME_LIMIT_MS) });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      throw new Error(`it answered ${response.status}`);
    }
    for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > mostBytes) throw new Error("it sent more than the limit");
      yield chunk;
    }
  } catch (error) {
    throw new ForgeError(`The download from ${url.host} failed: ${messageOf(error)}.`, null, true);
  }
}
