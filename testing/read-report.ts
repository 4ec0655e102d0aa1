import { readReport } from "@/lib/formats/reports/read";

/** Reads a text or bytes as a report that arrives in chunks of this size. */
export function reportOf(content: string | Uint8Array | object, chunkSize = 65_536) {
  const isPlain = typeof content === "string" || content instanceof Uint8Array;
  const bytes = Buffer.from(isPlain ? content : JSON.stringify(content));
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  return readReport(chunks());
}

/** Each result as `file | suite | … | title [variant]: outcome`. */
export async function linesOf(content: string | object) {
  const { results } = await reportOf(content);
  return results.map(
    ({ file, suite, title, variant, outcome }) =>
      `${[file, ...suite, title].join(" | ").trim()}${variant && ` [${variant}]`}: ${outcome}`,
  );
}
