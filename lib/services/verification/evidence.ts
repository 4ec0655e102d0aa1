import { isUtf8 } from "node:buffer";
import { authorize, type Runtime, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";
import { numbered } from "./store";

const MEGABYTE = 1024 * 1024;
const MOST_FILE_BYTES = 4 * MEGABYTE;
const MOST_CYCLE_BYTES = 100 * MEGABYTE;
/** What a text keeps once its cycle has used up its room. */
const LEAST_FILE_BYTES = 4096;

const TEXT = "text/plain; charset=utf-8";
const OPAQUE = "application/octet-stream";
/** How each starts, in hex. */
const PICTURES = {
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^474946383[79]61/,
  "image/webp": /^52494646.{8}57454250/,
};

export interface StoredEvidence {
  /** Never one that a browser reads as markup. */
  mediaType: string;
  content: Buffer;
}

/** By the bytes alone: the name and the claimed type come from the code that is being verified. */
function mediaTypeOf(content: Buffer): string {
  const start = content.subarray(0, 12).toString("hex");
  const [picture] = Object.entries(PICTURES).find(([, signature]) => signature.test(start)) ?? [];
  return picture ?? (content.includes(0) && !isUtf8(content) ? OPAQUE : TEXT);
}

/** A text that is too long keeps its start and its end. Half a picture is no use, so that gives way to a note. */
export function fitEvidence(content: Buffer, room: number): StoredEvidence {
  const mediaType = mediaTypeOf(content);
  if (content.length <= room) return { mediaType, content };
  const size = `${content.length.toLocaleString("en")} bytes`;
  if (mediaType !== TEXT)
    return { mediaType: TEXT, content: Buffer.from(`This file, of ${size}, was too large to keep.\n`) };
  const gap = Buffer.from(`\n[The middle of these ${size} was left out.]\n`);
  const half = Math.floor((room - gap.length) / 2);
  return { mediaType, content: Buffer.concat([content.subarray(0, half), gap, content.subarray(-half)]) };
}

/** Replaces what the path held, as when a phase is run again after an interruption. */
export async function storeEvidence(
  { db }: Runtime,
  verificationId: string,
  path: string,
  given: Buffer,
): Promise<StoredEvidence> {
  const { _sum: used } = await db.evidence.aggregate({ where: { verificationId }, _sum: { bytes: true } });
  const left = Math.max(LEAST_FILE_BYTES, MOST_CYCLE_BYTES - (used.bytes ?? 0));
  const kept = fitEvidence(given, Math.min(MOST_FILE_BYTES, left));
  const data = { mediaType: kept.mediaType, content: new Uint8Array(kept.content), bytes: kept.content.length };
  await db.evidence.upsert({
    where: { verificationId_path: { verificationId, path } },
    create: { ...data, verificationId, path },
    update: data,
    select: { path: true },
  });
  return kept;
}

export async function readEvidence(
  ctx: WorkspaceContext,
  number: number | string,
  path: string,
): Promise<StoredEvidence> {
  authorize(ctx, "read");
  const where = { verification: numbered(ctx, number), path: asKey(path) };
  const { mediaType, content } = found(await ctx.db.evidence.findFirst({ where }), "That evidence file");
  return { mediaType, content: Buffer.from(content) };
}
