import { once } from "node:events";
import { PassThrough, type Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Busboy } from "@fastify/busboy";
import { ServiceError } from "@/lib/services/errors";
import type { IncomingFile, IncomingFiles } from "@/lib/services/intake/read-files";
import { chunksOf } from "./body";

type Part = { name: string; stream: Readable } | { name: string; value: string };

const FIELD_LIMITS = { fields: 50, fieldSize: 64 * 1024 };

const brokenForm = (): ServiceError =>
  new ServiceError("invalid", "The request's form is malformed or cut short, so nothing was stored.");

function partsOf(request: Request, type: string): AsyncIterableIterator<Part> {
  if (!/boundary=\S/i.test(type)) throw brokenForm();
  const parts = new PassThrough({ objectMode: true });
  const form = new Busboy({ headers: { "content-type": type }, preservePath: true, limits: FIELD_LIMITS });
  let latest: Readable | undefined;
  const fail = (): void => {
    latest?.destroy(brokenForm());
    parts.destroy(brokenForm());
  };
  form.on("field", (name, value) => parts.write({ name, value }));
  form.on("file", (field, stream, name) => {
    latest = stream.on("error", fail);
    parts.write({ name: name || field, stream });
  });
  // Small files fit in their streams' buffers, so they alone would never slow the sender.
  async function* paced(): AsyncIterable<Uint8Array> {
    for await (const chunk of chunksOf(request)) {
      if (parts.writableNeedDrain) await once(parts, "drain");
      yield chunk;
    }
  }
  pipeline(paced, form).then(() => parts.end(), fail);
  return parts[Symbol.asyncIterator]();
}

async function* contentOf(stream: Readable): AsyncIterable<Uint8Array> {
  try {
    yield* stream.iterator({ destroyOnReturn: false });
  } catch {
    throw brokenForm();
  } finally {
    // The next file lies behind the rest of this one.
    stream.resume();
  }
}

export interface SentFiles {
  fields: Record<string, string>;
  files: IncomingFiles;
}

/** Streams the files of a multipart form, after its fields. Any other body is one file, with the given name. */
export async function filesIn(request: Request, name = ""): Promise<SentFiles> {
  const type = request.headers.get("content-type") ?? "";
  if (!/^multipart\/form-data/i.test(type)) return { fields: {}, files: [{ name, chunks: chunksOf(request) }] };

  const parts = partsOf(request, type);
  const fields: [string, string][] = [];
  let next = await parts.next();
  for (; !next.done && "value" in next.value; next = await parts.next())
    fields.push([next.value.name, next.value.value]);

  async function* files(): AsyncIterable<IncomingFile> {
    for (; !next.done; next = await parts.next()) {
      const part = next.value;
      if ("value" in part) throw new ServiceError("invalid", `Send the field "${part.name}" before the files.`);
      yield { name: part.name, chunks: contentOf(part.stream) };
    }
  }
  return { fields: Object.fromEntries(fields), files: files() };
}

export async function fileIn(request: Request): Promise<Pick<SentFiles, "fields"> & { file: IncomingFile }> {
  const { fields, files } = await filesIn(request, "The file");
  for await (const file of files) return { fields, file };
  throw new ServiceError("invalid", "The upload has no file.");
}
