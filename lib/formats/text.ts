/** UTF-16 has a byte order mark unless it is `bare`. */
export type Encoding = "utf-8" | "utf-8-bom" | `utf-16${"le" | "be"}${"" | "-bare"}`;

export interface DecodedText {
  text: string;
  encoding: Encoding;
}

/** A byte order mark decides. Without one, UTF-16 shows in the zero bytes of its first two characters. */
function encodingOf([first, second, third, fourth]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  if (first && second === 0 && third && fourth === 0) return "utf-16le-bare";
  if (first === 0 && second && third === 0 && fourth) return "utf-16be-bare";
  return first === 0xef && second === 0xbb && third === 0xbf ? "utf-8-bom" : "utf-8";
}

/** `otherwise` names the encoding of bytes that show none. Bytes that do not fit become U+FFFD. */
export function decoderFor(head: Uint8Array, otherwise = (): string => "utf-8"): TextDecoder {
  const encoding = encodingOf(head);
  return new TextDecoder(encoding === "utf-8" ? otherwise() : encoding.replace(/-(?:bom|bare)$/, ""));
}

const UTF_8 = new TextDecoder();

export function decodeText(bytes: Uint8Array): DecodedText {
  const encoding = encodingOf(bytes);
  return { encoding, text: (encoding === "utf-8" ? UTF_8 : decoderFor(bytes)).decode(bytes) };
}

/** Encodes text that goes after existing content, so without a byte order mark. */
export function encodeFragment({ text, encoding }: DecodedText): Buffer {
  if (encoding.startsWith("utf-16le")) return Buffer.from(text, "utf16le");
  if (encoding.startsWith("utf-16be")) return Buffer.from(text, "utf16le").swap16();
  return Buffer.from(text);
}

export function encodeText({ text, encoding }: DecodedText): Buffer {
  const isMarked = encoding !== "utf-8" && !encoding.endsWith("-bare");
  return encodeFragment({ encoding, text: isMarked ? `\uFEFF${text}` : text });
}

export function lineEndOf(text: string): "\r\n" | "\n" {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

export const splitLines = (text: string): string[] => text.split(text.includes("\r") ? /\r?\n/ : "\n");

/** The one-based line that holds an offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** Users' text must not steer a terminal, so control characters are shown and not sent. Tabs and line ends stay. */
export const withoutControls = (text: string): string => text.replace(/(?![\t\n]|\r\n)\p{Cc}/gu, "\uFFFD");

export const printable = (text: string): string => withoutControls(oneLine(text));

export function shorten(text: string, limit: number): string {
  const characters = [...text];
  return characters.length <= limit ? text : `${characters.slice(0, limit - 1).join("")}…`;
}

/** All of the text where it has no separator. */
export function afterLast(separator: string, text: string): string {
  const at = text.lastIndexOf(separator);
  return at === -1 ? text : text.slice(at + separator.length);
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** The source of a regular expression that matches just this text. */
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : many}`;
}

/** Orders text the same way on every machine, unlike `localeCompare`. */
export function compareText(left: string, right: string): number {
  return left === right ? 0 : left < right ? -1 : 1;
}
