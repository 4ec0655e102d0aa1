import { crc32, deflateRawSync } from "node:zlib";
import type { IncomingFile } from "@/lib/services/intake/read-files";

const BODIES: Record<string, string> = { ".": "", F: '<failure message="It went wrong"/>', s: "<skipped/>" };

/** By title: `.` passed, `F` failed, `s` skipped. */
export function junitOf(marks: Record<string, string>, { file = "shop.test.js", timestamp = "" } = {}): string {
  const cases = Object.entries(marks).map(
    ([title, mark]) =>
      `<testcase classname="Shop" name="${title}" file="${file}" time="0.1">${BODIES[mark]}</testcase>`,
  );
  return `<testsuite name="Shop"${timestamp && ` timestamp="${timestamp}"`}>${cases.join("")}</testsuite>`;
}

type Contents = Record<string, string | Uint8Array>;

export const filesOf = (contents: Contents): IncomingFile[] =>
  Object.entries(contents).map(([name, content]) => ({
    name,
    chunks: (async function* () {
      yield Buffer.from(content);
    })(),
  }));

/** Little-endian fields, each as its width in bytes and its value. */
function fields(...values: [width: number, value: number][]): Buffer {
  return Buffer.concat(
    values.map(([width, value]) => {
      const field = Buffer.alloc(width);
      field.writeUIntLE(value, 0, Math.min(width, 4));
      return field;
    }),
  );
}

export function zipOf(contents: Contents): Buffer {
  const [entries, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(contents)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(bytes);
    const method = fields([2, 20], [2, 0x800], [2, 8], [4, 0]);
    const sizes = fields([4, crc32(bytes)], [4, packed.length], [4, bytes.length], [4, name.length]);
    const entry = Buffer.concat([fields([4, 0x04034b50]), method, sizes, name, packed]);
    directory.push(
      Buffer.concat([fields([4, 0x02014b50], [2, 20]), method, sizes, fields([10, 0], [4, offset]), name]),
    );
    entries.push(entry);
    offset += entry.length;
  }
  const [list, count] = [Buffer.concat(directory), entries.length];
  const end = fields([8, 0x06054b50], [2, count], [2, count], [4, list.length], [4, offset], [2, 0]);
  return Buffer.concat([...entries, list, end]);
}
