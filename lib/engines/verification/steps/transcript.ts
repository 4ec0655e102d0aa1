import { plural } from "@/lib/formats/text";
import type { HttpCall } from "@/lib/formats/verification/model";
import type { CommandReply, HttpReply } from "@/lib/formats/verification/reply";
import { endingOf } from "./expect";

const MOST_CHARACTERS = 16_000;

/** Call it on text whose secrets are hidden already: half of one could no longer be found. */
export function clip(text: string): string {
  if (text.length <= MOST_CHARACTERS) return text;
  const half = MOST_CHARACTERS / 2;
  return `${text.slice(0, half)}\n[${plural(text.length - MOST_CHARACTERS, "character")} left out]\n${text.slice(-half)}`;
}

/** Every line has its mark, so nothing that a program says can pass for a line of Winnow's. */
export const marked = (mark: string, text: string): string => (text ? text.trimEnd().replace(/^/gm, `${mark} `) : "");

const headerLines = (headers: Record<string, string>): string =>
  Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}`)
    .join("\n");

export function exchangeLines(call: HttpCall, sent: string, reply: HttpReply): string[] {
  const request = [`${call.method} ${call.path}`, headerLines(call.headers), sent];
  const answer = [reply.status === null ? "" : `${reply.status}`, headerLines(reply.headers), reply.body];
  return [
    ...request.map((part) => marked(">", part)),
    ...answer.map((part) => marked("<", part)),
    `${reply.failure?.message ?? `Status ${reply.status}.`} It took ${reply.durationMs} ms.`,
  ];
}

export function commandLines(command: string, env: Record<string, string>, reply: CommandReply): string[] {
  return [
    marked("$", command),
    ...Object.entries(env).map(([name, value]) => marked("with", `${name}=${value}`)),
    marked("out|", reply.stdout),
    marked("err|", reply.stderr),
    `The command ${endingOf(reply)}. It took ${reply.durationMs} ms.`,
  ];
}
