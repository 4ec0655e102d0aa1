export interface CappedLog {
  add(chunk: Buffer): void;
  text(): string;
}

const HEAD_BYTES = 16 * 1024;
const TAIL_BYTES = 48 * 1024;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colours and cursor moves start with one.
const TERMINAL_CODE = /\x1b\[[0-?]*[ -/]*[@-~]/g;

const readable = (bytes: Buffer): string => bytes.toString().replace(TERMINAL_CODE, "");

/** Keeps how the output began and how it ended, in a fixed amount of memory. */
export function cappedLog(): CappedLog {
  let [head, tail] = [Buffer.alloc(0), Buffer.alloc(0)];
  let total = 0;
  return {
    add(chunk) {
      total += chunk.length;
      const room = HEAD_BYTES - head.length;
      if (room > 0) head = Buffer.concat([head, chunk.subarray(0, room)]);
      tail = Buffer.concat([tail, chunk.subarray(room)]).subarray(-TAIL_BYTES);
    },
    text() {
      if (total <= HEAD_BYTES + TAIL_BYTES) return readable(Buffer.concat([head, tail]));
      // Cut between lines, since half of a secret could no longer be found and hidden.
      const start = head.subarray(0, head.lastIndexOf("\n") + 1 || head.length);
      const end = tail.subarray(tail.subarray(0, -1).indexOf("\n") + 1);
      const missing = (total - start.length - end.length).toLocaleString("en");
      return `${readable(start)}[${missing} bytes left out]\n${readable(end)}`;
    },
  };
}
