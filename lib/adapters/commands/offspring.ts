import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Every command has this variable, and hands it down to whatever it starts. */
export const MARK = "WINNOW_COMMAND";

/** The signs by which the processes of a command are known. */
export interface Traces {
  /** Each leads a process group and a session. */
  leaders: number[];
  /** How their mark begins. */
  mark: string;
  /** A private folder: a daemon that dropped its environment may still be working in it. */
  folder?: string;
}

interface Process {
  pid: number;
  parent: number;
  session: number;
  hasTerminal: boolean;
  startedAt: string;
}

const GRACE_MS = 2000;
const PATIENCE_MS = 10_000;
const POLL_MS = 25;

/** A process can end at any moment, and another account's cannot be read. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Undefined if it has ended, or where there is no /proc. */
export function describeProcess(pid: number): Process | undefined {
  const stat = orNothing(() => readFileSync(`/proc/${pid}/stat`, "latin1"));
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (!fields || fields[0] === "Z") return undefined;
  const [, parent, , session, terminal] = fields.map(Number) as number[];
  return { pid, parent: parent ?? 0, session: session ?? 0, hasTerminal: terminal !== 0, startedAt: fields[19] ?? "" };
}

export const signal = (pid: number, name: NodeJS.Signals | 0): boolean =>
  orNothing(() => process.kill(pid, name)) ?? false;

function bearsTrace({ pid, session, hasTerminal }: Process, { leaders, mark, folder }: Traces): boolean {
  if (leaders.includes(session)) return true;
  if (orNothing(() => `\0${readFileSync(`/proc/${pid}/environ`, "latin1")}`.includes(`\0${MARK}=${mark}`))) return true;
  // With a terminal, it is a person who has come to look.
  if (!folder || hasTerminal) return false;
  return `${orNothing(() => readlinkSync(`/proc/${pid}/cwd`))}/`.startsWith(`${folder}/`);
}

/** `known` remembers each one by its id and start, since its parent, which gave it away, may end first. */
function findOffspring(traces: Traces, known: Set<string>): number[] {
  if (process.platform !== "linux") return traces.leaders.map((pid) => -pid).filter((group) => signal(group, 0));
  const keyOf = ({ pid, startedAt }: Process): string => `${pid} ${startedAt}`;
  const all = readdirSync("/proc").flatMap((name) =>
    /^\d+$/.test(name) && Number(name) !== process.pid ? (describeProcess(Number(name)) ?? []) : [],
  );
  const found = new Set(all.filter((one) => known.has(keyOf(one)) || bearsTrace(one, traces)));
  for (const one of found) {
    known.add(keyOf(one));
    for (const other of all) if (other.parent === one.pid) found.add(other);
  }
  return [...found].map(({ pid }) => pid);
}

/** Asks them to end, and then makes them. It looks again each time, since they may be starting others. */
export async function endOffspring(traces: Traces, graceMs = GRACE_MS): Promise<void> {
  const [known, asked] = [new Set<string>(), new Set<number>()];
  for (const start = performance.now(); performance.now() - start < PATIENCE_MS; await sleep(POLL_MS)) {
    const pids = findOffspring(traces, known);
    if (pids.length === 0) return;
    const isLate = performance.now() - start >= graceMs;
    // A signal to a whole group also reaches what was forked since the look.
    if (isLate) for (const leader of traces.leaders) if (pids.includes(leader)) signal(-leader, "SIGKILL");
    for (const pid of pids) {
      if (isLate || !asked.has(pid)) signal(pid, isLate ? "SIGKILL" : "SIGTERM");
      asked.add(pid);
    }
  }
}
