import type { Expectation, HttpCall } from "@/lib/formats/verification/model";
import type { CommandReply, HttpReply } from "@/lib/formats/verification/reply";
import { isRecord } from "@/lib/formats/yaml";

/** What `${name}` stands for. A name that is not here is left as it was written. */
export type Values = Record<string, unknown>;

const PLACEHOLDER = /\$\{([\w.-]+)\}/g;

const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

export function fillText(text: string, values: Values, write = (value: string, _at: number) => value): string {
  return text.replace(PLACEHOLDER, (whole, name: string, at: number) =>
    Object.hasOwn(values, name) ? write(textOf(values[name]), at) : whole,
  );
}

const mapValues = <T, U>(record: Record<string, T>, change: (value: T) => U): Record<string, U> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

/** A string that is one placeholder and nothing else takes the value's own type. */
function fillJson(json: unknown, values: Values): unknown {
  if (Array.isArray(json)) return json.map((item) => fillJson(item, values));
  if (isRecord(json)) return mapValues(json, (value) => fillJson(value, values));
  if (typeof json !== "string") return json;
  const name = /^\$\{(.+)\}$/.exec(json)?.[1];
  return name && Object.hasOwn(values, name) ? values[name] : fillText(json, values);
}

/** Through a buffer, since half of a surrogate pair cannot be encoded. */
const inUrl = (value: string): string => encodeURIComponent(Buffer.from(value).toString());

function fillBody(body: string, headers: HttpCall["headers"], values: Values): string {
  const type = Object.entries(headers).find(([name]) => name.toLowerCase() === "content-type")?.[1] ?? "";
  return fillText(body, values, /x-www-form-urlencoded/i.test(type) ? inUrl : undefined);
}

export function fillCall(call: HttpCall, values: Values): HttpCall {
  return {
    ...call,
    // One that opens the path is itself a path, such as a saved `Location`.
    path: fillText(call.path, values, (value, at) => (at === 0 ? value : inUrl(value))),
    headers: mapValues(call.headers, (value) => fillText(value, values)),
    ...(call.json !== undefined && { json: fillJson(call.json, values) }),
    ...(call.body !== undefined && { body: fillBody(call.body, call.headers, values) }),
  };
}

export function fillExpectation({ json, ...rest }: Expectation, values: Values): Expectation {
  const texts = mapValues(values, textOf);
  return { ...(fillJson(rest, texts) as Expectation), json: fillJson(json, values) };
}

const variableFor = (name: string): string => `SAVED_${name.replace(/\W/g, (mark) => `_${mark.charCodeAt(0)}_`)}`;

export const variablesFor = (values: Values): Record<string, string> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [variableFor(name), textOf(value)]));

const SHELL_TOKEN = /\$\{[\w.-]+\}|\$\(|[\s\S]/g;

/**
 * A value never enters the line: it goes in a variable, and the line gets a reference that suits the quotes around
 * it. So even where those are misread, the shell runs nothing that a value holds.
 */
export function fillCommand(command: string, values: Values): { line: string; env: Record<string, string> } {
  const env: Record<string, string> = {};
  const open: string[] = [];
  let isEscaped = false;
  const line = command.replace(SHELL_TOKEN, (token) => {
    const within = open.at(-1);
    const name = token.slice(2, -1);
    if (isEscaped) isEscaped = false;
    else if (name && Object.hasOwn(values, name)) {
      const variable = variableFor(name);
      env[variable] = textOf(values[name]);
      const reference = `\${${variable}}`;
      return within === '"' ? reference : within === "'" ? `'"${reference}"'` : `"${reference}"`;
    } else if (token === within) open.pop();
    else if (within === "'") return token;
    else if (token === "\\") isEscaped = true;
    else if (token === "$(" || (token === "(" && within !== '"')) open.push(")");
    else if (token === "`" || token === '"' || (token === "'" && within !== '"')) open.push(token);
    return token;
  });
  return { line, env };
}

function fieldAt(json: unknown, field: string): unknown {
  const keys = field.replace(/^\$(?=$|[.[])/, "").split(/[.[\]]+/);
  const inside = (holder: unknown, key: string): unknown =>
    holder && typeof holder === "object" && Object.hasOwn(holder, key) ? (holder as Values)[key] : undefined;
  return keys.filter(Boolean).reduce(inside, json);
}

/** A field of the JSON, or else of the reply itself. Undefined if neither has it. */
export function savedValue(reply: HttpReply | CommandReply, field: string): unknown {
  const inJson = fieldAt(reply.json, field);
  if (inJson !== undefined) return inJson;
  if ("stdout" in reply) return fieldAt({ stdout: reply.stdout.trim(), json: reply.json }, field);
  const { headers, body, json } = reply;
  const cookies = headers["set-cookie"]?.replace(/;.*/g, "").replaceAll("\n", "; ");
  return fieldAt(
    { headers, cookies, body: body.trim(), json },
    field.replace(/^headers\..+/, (name) => name.toLowerCase()),
  );
}
