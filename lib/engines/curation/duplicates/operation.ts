import type { PlanTest } from "@/lib/formats/plan";
import { VARIABLE_MARK } from "@/lib/formats/shell";
import { compareText } from "@/lib/formats/text";
import { isRecord } from "@/lib/formats/yaml";
import { isBodyOption, type Option } from "./curl";
import { replaceFileNames, type Script, type ScriptStep, scriptOf, startsService } from "./script";

export interface Operation {
  /** Equal for tests that do the same thing, once any service is up. */
  key: string;
  /** The service that the test starts first, if any. */
  setUp: string;
}

const SEPARATOR = "\u0001";
const QUIETING_OPTIONS = new Set(["silent", "show-error", "no-progress-meter", "verbose"]);
const ONE_OFF_HEADER = /^((?:x-)?(?:idempotency-key|request-id|correlation-id|trace-id|nonce)|traceparent): (.+)$/;
const ONE_OFF_FIELD = /^-{0,2}(?:idempotency[-_]?key|nonce)$/i;

type OneOffNamer = (value: string) => string;

/** Numbers one-off values by first use, so that sending one key twice stays distinct from sending two. */
function oneOffNamer(): OneOffNamer {
  const seen: string[] = [];
  return (value) => {
    const isMadeAfresh = /\(|`|RANDOM/.test(value);
    const known = isMadeAfresh ? -1 : seen.indexOf(value);
    return `«one-off ${known === -1 ? seen.push(value) : known + 1}»`;
  };
}

function plainParameters(query: string, nameOneOff: OneOffNamer): string {
  return query
    .split("&")
    .map((parameter) => parameter.split(/=(.*)/s))
    .sort(([a = ""], [b = ""]) => compareText(a, b))
    .map(([name = "", value]) =>
      value === undefined ? name : `${name}=${value && ONE_OFF_FIELD.test(name) ? nameOneOff(value) : value}`,
    )
    .join("&");
}

function plainBody(body: string, nameOneOff: OneOffNamer): string {
  if (!/^\s*[[{]/.test(body)) return /^[\w-]+=/.test(body) ? plainParameters(body, nameOneOff) : body;
  // Parsing would round a long number and turn 1.0 into 1, which may be the very thing under test.
  if (/\d{16}|\d\.\d*0(?!\d)/.test(body.replace(/"[^"]*"/g, ""))) return body;
  try {
    return JSON.stringify(JSON.parse(body), (name, value: unknown) => {
      if (typeof value === "string" && value !== "" && ONE_OFF_FIELD.test(name)) return nameOneOff(value);
      return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b))) : value;
    });
  } catch {
    return body;
  }
}

function plainOptionValue({ name, value }: Option, nameOneOff: OneOffNamer): string | null {
  if (!value) return value;
  if (isBodyOption(name)) return plainBody(value, nameOneOff);
  if (name === "header") return value.replace(ONE_OFF_HEADER, (_, header, key) => `${header}: ${nameOneOff(key)}`);
  return ONE_OFF_FIELD.test(name) ? nameOneOff(value) : value;
}

/** The step without what makes no difference to the system under test. */
function essenceOf(step: ScriptStep, nameOneOff: OneOffNamer): ScriptStep {
  const { program, options, operands } = step.invocation;
  const invocation = {
    program,
    options: options
      .filter(({ name }) => !QUIETING_OPTIONS.has(name))
      .map((option) => ({ name: option.name, value: plainOptionValue(option, nameOneOff) })),
    operands: operands.map((operand) =>
      operand.replace(/^(https?:[^?]*\?)([^#]*)/, (_, address, query) => address + plainParameters(query, nameOneOff)),
    ),
  };
  return { ...step, invocation };
}

function spell(steps: ScriptStep[], { scratchFiles }: Script): string {
  const placeholders = new Map(scratchFiles.map((file, index) => [file, `«file ${index + 1}»`]));
  const plain = (word: string): string => replaceFileNames(word, placeholders);
  const lines = steps.map(({ invocation: { program, options, operands }, redirects, followedBy }) => {
    let line = plain(program);
    for (const { name, value } of options) {
      // Other programs may choose a format by the extension of the file that they write.
      const format = program !== "curl" && value && placeholders.has(value) ? (/\.\w+$/.exec(value)?.[0] ?? "") : "";
      line += `${SEPARATOR}${name}${value === null ? "" : `=${plain(value)}${format}`}`;
    }
    for (const operand of operands) line += `${SEPARATOR}:${plain(operand)}`;
    for (const { operator, target } of redirects) line += `${SEPARATOR}${operator}${plain(target)}`;
    return `${line}${SEPARATOR}${followedBy}`;
  });
  return lines.join(SEPARATOR);
}

function splitSetUp({ steps }: Script): [setUp: ScriptStep[], rest: ScriptStep[]] {
  const firstOwn = steps.findIndex((step, index) => !(startsService(step) || (index > 0 && step.words[0] === "sleep")));
  return firstOwn > 0 ? [steps.slice(0, firstOwn), steps.slice(firstOwn)] : [[], steps];
}

export function operationOf(test: PlanTest): Operation {
  const script = scriptOf(test);
  const [setUp, rest] = splitSetUp(script);
  const nameOneOff = oneOffNamer();
  const key = spell(
    rest.map((step) => essenceOf(step, nameOneOff)),
    script,
  );
  return { key: key || test.commands.join(SEPARATOR), setUp: spell(setUp.filter(startsService), script) };
}

/** Whether the commands are the same but for quoting, flag order and scratch-file names. */
export function haveSameCommands(a: PlanTest, b: PlanTest): boolean {
  const [first, second] = [scriptOf(a), scriptOf(b)];
  return spell(first.steps, first) === spell(second.steps, second);
}

/** What the test does, in a line a step: "POST /orders" for a request. */
export function describeOperation(test: PlanTest): string[] {
  const [, steps] = splitSetUp(scriptOf(test));
  return steps
    .filter(({ words }) => words.length > 0)
    .map(({ words, invocation: { options, operands } }) => {
      const method = options.find(({ name }) => name === "request")?.value;
      return (method ? `${method} ${operands[0] ?? ""}` : words.join(" ")).replaceAll(VARIABLE_MARK, "$");
    });
}
