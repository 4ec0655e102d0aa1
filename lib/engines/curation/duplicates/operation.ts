import { isDeepStrictEqual } from "node:util";
import type { PlanTest } from "@/lib/formats/plan";
import { VARIABLE_MARK } from "@/lib/formats/shell";
import { withSortedKeys } from "@/lib/formats/sorted-keys";
import { compareText } from "@/lib/formats/text";
import { isBodyOption, type Option } from "./curl";
import { readInvocation } from "./invocation";
import { replaceFileNames, type Script, type ScriptStep, scriptOf } from "./script";
import { startsService } from "./service";

export interface Operation {
  /** Equal for tests that do the same thing, once any service is up. */
  key: string;
  /** Also equal where only the reading of a flag sets two keys apart, which `haveSameOperation` settles. */
  looseKey: string;
  /** The service that the test starts first, if any. */
  setUp: string;
}

const SEPARATOR = "\u0001";
const LOOSE_SEPARATOR = new RegExp(`${SEPARATOR}:?|=`);
const CAPTURE = new RegExp(String.raw`^(\w+)=${VARIABLE_MARK}\{\}`);
const VARIABLE_NAME = new RegExp(String.raw`(?<=${VARIABLE_MARK}\{)\w+(?=\})|\b\w+(?==${VARIABLE_MARK}\{\})`, "g");
const QUIETING_OPTIONS = new Set(["silent", "show-error", "no-progress-meter", "verbose"]);
/** They say what to keep of a response. With a single request, `expected` cannot be about any other. */
const RECORDING_OPTIONS = new Set(["output", "dump-header", "include"]);
const STATUS_ONLY_FORMAT = /^(?:\\n|\s)*%\{(?:http|response)_code\}(?:\\n|\s)*$/;
const FILE_OPTIONS = new Set(["output", "dump-header", "cookie", "cookie-jar", "upload-file", "config", "cert", "key"]);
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
      return withSortedKeys(value);
    });
  } catch {
    return body;
  }
}

const plainOptionName = ({ name, value }: Option): string =>
  (name === "data-raw" || name === "data-binary") && !value?.startsWith("@") ? "data" : name;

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
      .map((option) => ({ name: plainOptionName(option), value: plainOptionValue(option, nameOneOff) })),
    operands: operands.map((operand) =>
      operand.replace(/^(https?:[^?]*\?)([^#]*)/, (_, address, query) => address + plainParameters(query, nameOneOff)),
    ),
  };
  return { ...step, invocation };
}

function withoutRecording(step: ScriptStep): ScriptStep {
  const { invocation } = step;
  const options = invocation.options.filter(
    ({ name, value }) =>
      !RECORDING_OPTIONS.has(name) && !(name === "write-out" && STATUS_ONLY_FORMAT.test(value ?? "")),
  );
  const redirects = step.redirects.filter(({ operator }) => operator !== ">");
  return { ...step, redirects, invocation: { ...invocation, options } };
}

const extensionOf = (file: string): string => /\.\w+$/.exec(file)?.[0] ?? "";

function spell(steps: ScriptStep[], { scratchFiles, inputFiles }: Script): string {
  const placeholders = new Map(
    scratchFiles.map((file, index) => [
      file,
      `«file ${index + 1}»${inputFiles.includes(file) ? extensionOf(file) : ""}`,
    ]),
  );
  const plain = (word: string): string => replaceFileNames(word, placeholders);
  const lines = steps.map(({ invocation: { program, options, operands }, redirects, followedBy }) => {
    let line = plain(program);
    for (const { name, value } of options) {
      line += `${SEPARATOR}${name}`;
      if (value === null) continue;
      // A name that is sent to the server is data, even where a scratch file has it too.
      const isSent = program === "curl" && !name.startsWith("-") && !FILE_OPTIONS.has(name) && !/[@<]/.test(value);
      // Other programs may choose a format by the extension of the file that they write.
      const format = program !== "curl" && placeholders.has(value) ? extensionOf(value) : "";
      line += `=${isSent ? value : plain(value)}${format}`;
    }
    for (const operand of operands) line += `${SEPARATOR}:${operand.includes("://") ? operand : plain(operand)}`;
    for (const { operator, target } of redirects) line += `${SEPARATOR}${operator}${plain(target)}`;
    return `${line}${SEPARATOR}${followedBy}`;
  });
  return lines.join(SEPARATOR);
}

function splitSetUp({ steps }: Script): [setUp: ScriptStep[], rest: ScriptStep[]] {
  const firstOwn = steps.findIndex((step, index) => !(startsService(step) || (index > 0 && step.words[0] === "sleep")));
  return firstOwn > 0 ? [steps.slice(0, firstOwn), steps.slice(firstOwn)] : [[], steps];
}

/** A variable that holds a command's output is named as freely as a scratch file. */
function withNumberedVariables(key: string, steps: ScriptStep[]): string {
  const names = steps.flatMap(({ words }) => CAPTURE.exec(words[0] ?? "")?.[1] ?? []);
  if (names.length === 0) return key;
  return key.replace(VARIABLE_NAME, (name) => (names.includes(name) ? `«variable ${names.indexOf(name)}»` : name));
}

function keyOf(script: Script): string {
  const [, rest] = splitSetUp(script);
  const isOneRequest = rest.length === 1 && rest[0]?.invocation.program === "curl";
  const nameOneOff = oneOffNamer();
  const steps = rest.map((step) => essenceOf(isOneRequest ? withoutRecording(step) : step, nameOneOff));
  return withNumberedVariables(spell(steps, script), steps);
}

export function operationOf(test: PlanTest): Operation {
  const script = scriptOf(test);
  const key = keyOf(script) || test.commands.join(SEPARATOR);
  return {
    key,
    looseKey: key.split(LOOSE_SEPARATOR).filter(Boolean).sort().join(SEPARATOR),
    setUp: spell(splitSetUp(script)[0].filter(startsService), script),
  };
}

/** A flag that either test shows to take no value takes none in both, which makes `-x -q file` equal `-q -x file`. */
function readTogether(a: PlanTest, b: PlanTest): [Script, Script] {
  const switchesAt = (index: number): Set<string> => {
    const options = [a, b].flatMap((test) => splitSetUp(scriptOf(test))[1][index]?.invocation.options ?? []);
    return new Set(options.filter(({ value }) => value === null).map(({ name }) => name));
  };
  const reread = (script: Script): Script => {
    const [setUp, rest] = splitSetUp(script);
    const steps = rest.map((step, index) => ({ ...step, invocation: readInvocation(step.words, switchesAt(index)) }));
    return { ...script, steps: [...setUp, ...steps] };
  };
  return [reread(scriptOf(a)), reread(scriptOf(b))];
}

export function haveSameOperation(a: PlanTest, b: PlanTest): boolean {
  const [first, second] = readTogether(a, b).map(keyOf);
  return first !== "" && first === second;
}

/** Whether the commands are the same but for quoting, flag order and scratch-file names. */
export function haveSameCommands(a: PlanTest, b: PlanTest): boolean {
  if (isDeepStrictEqual(a.commands, b.commands)) return true;
  const [first, second] = readTogether(a, b);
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
