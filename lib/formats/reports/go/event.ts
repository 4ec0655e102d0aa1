import { LONGEST_VALUE } from "../limits";

export interface GoEvent {
  action: string;
  /** Or the import path of what is being built. */
  goPackage: string;
  test: string;
  output: string;
  seconds: number | undefined;
  time: string;
  failedBuild: string;
}

const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
/** A build's path may name the test binary that it is for: `pkg [pkg.test]`. */
const packageOf = (value: unknown): string => textOf(value).replace(/(?:_test)? \[.*|\.test$/, "");

function parsed(line: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(line.replace(/\p{Cc}/gu, " "));
  } catch {
    return undefined;
  }
}

/** Nothing for a line that is no event. A line that was cut for its length ends inside its output. */
export function parseEvent(line: string): GoEvent | undefined {
  const start = line.indexOf("{");
  if (start === -1) return undefined;
  const isCut = line.length === LONGEST_VALUE;
  const event = parsed(isCut ? `${line.slice(start).replace(/\\[\\\w]{0,200}$/, "")}"}` : line.slice(start));
  if (typeof event?.Action !== "string") return undefined;
  return {
    action: event.Action,
    goPackage: packageOf(event.Package ?? event.ImportPath),
    test: textOf(event.Test),
    output: textOf(event.Output),
    seconds: typeof event.Elapsed === "number" ? event.Elapsed : undefined,
    time: textOf(event.Time),
    failedBuild: packageOf(event.FailedBuild),
  };
}
