import { plural } from "../../text";
import { cutShort, MOST_ENTRIES, pastLimit } from "../limits";
import { goName } from "../names";
import type { Origin } from "../repeats";
import type { Outcome, TestReport } from "../report";
import type { LineReader } from "../syntax/lines";
import { detached } from "../syntax/parser";
import { Tally } from "../tally";
import { durationOf } from "../values";
import { type GoEvent, parseEvent } from "./event";
import { isCrash, Outputs } from "./output";

interface OpenPackage {
  running: Set<string>;
  hasFailedTest: boolean;
}

const ORIGIN: Origin = { repeats: "attempts" };
const OUTCOMES = new Map<string, Outcome>([
  ["pass", "passed"],
  ["fail", "failed"],
  ["skip", "skipped"],
]);
/** Before Go 1.24, this line was all that the stream said of a failed build. */
const PLAIN_BUILD_FAILURE = /^FAIL\s+(\S+) \[(?:build|setup) failed\]/;
const MOST_NAMED = 5;

const keyOf = (goPackage: string, test = ""): string => `${goPackage} ${test}`;

export class GoReader implements LineReader<TestReport> {
  private readonly tally = new Tally();
  private readonly outputs = new Outputs();
  private readonly packages = new Map<string, OpenPackage>();
  /** Why each package failed outside its tests. */
  private readonly broken = new Map<string, string>();
  private readonly blamedBuilds = new Set<string>();
  private junkLines = 0;
  private starts = 0;

  line(text: string): void {
    const event = parseEvent(text);
    if (event) this.read(event);
    else if (text.trim()) {
      this.junkLines++;
      const unbuilt = PLAIN_BUILD_FAILURE.exec(text)?.[1];
      if (unbuilt) this.break(detached(unbuilt), "It could not be built.");
    }
  }

  end(rest: string): TestReport {
    if (rest.trimStart().startsWith("{") && !(rest.trimEnd().endsWith("}") && parseEvent(rest))) {
      throw cutShort("in the middle of a line");
    }
    this.line(rest);
    const { tally } = this;
    for (const [name, message] of this.broken) if (!this.blamedBuilds.has(name)) tally.suiteError(name, message);
    for (const [name, { running }] of this.packages) {
      tally.breakRun(name, this.unfinished(name, running) || "The report ends before this package does.");
    }
    if (this.junkLines > 0) tally.notes.push(`Skipped ${plural(this.junkLines, "line")} of other output.`);
    return tally.report("go-test-json");
  }

  private read(event: GoEvent): void {
    const { action, goPackage, test, output } = event;
    const outcome = OUTCOMES.get(action);
    if (action === "output" || action === "build-output") this.outputs.add(keyOf(goPackage, test), output);
    else if (action === "build-fail") this.break(goPackage, this.outputs.take(keyOf(goPackage)));
    else if (action === "start" || action === "run") this.start(event);
    else if (action === "bench") this.packages.get(goPackage)?.running.delete(test);
    else if (outcome && test) this.finishTest(event, outcome);
    else if (outcome) this.finishPackage(event, outcome);
  }

  private packageOf({ goPackage, time }: GoEvent): OpenPackage {
    const known = this.packages.get(goPackage);
    if (known) return known;
    const opened = { running: new Set<string>(), hasFailedTest: false };
    this.packages.set(goPackage, opened);
    this.tally.started(time);
    return opened;
  }

  private start(event: GoEvent): void {
    if (++this.starts > 2 * MOST_ENTRIES) throw pastLimit(MOST_ENTRIES, "entries");
    const { running } = this.packageOf(event);
    if (event.test) running.add(event.test);
  }

  private finishTest(event: GoEvent, outcome: Outcome): void {
    const { goPackage, test, seconds } = event;
    const open = this.packageOf(event);
    open.running.delete(test);
    open.hasFailedTest ||= outcome === "failed";
    const output = this.outputs.take(keyOf(goPackage, test));
    const message = outcome === "failed" ? this.tally.messages.keep(output) : null;
    const durationMs = durationOf(seconds && seconds * 1000);
    this.tally.count(outcome);
    this.tally.add(goName(goPackage, test), { outcome, durationMs, message }, ORIGIN, test);
  }

  private finishPackage(event: GoEvent, outcome: Outcome): void {
    const { goPackage, failedBuild } = event;
    const { running, hasFailedTest } = this.packageOf(event);
    this.packages.delete(goPackage);
    const [unfinished, output] = [this.unfinished(goPackage, running), this.outputs.take(keyOf(goPackage))];
    // Benchmarks start, and report no end.
    if (outcome !== "failed") return;
    const cause = [this.broken.get(failedBuild), unfinished, output].filter(Boolean).join("\n");
    if (failedBuild && failedBuild !== goPackage) this.blamedBuilds.add(failedBuild);
    if (!hasFailedTest) this.break(goPackage, cause);
    else if (unfinished || isCrash(output)) this.tally.breakRun(goPackage, cause);
  }

  private break(goPackage: string, cause: string): void {
    if (this.broken.size === MOST_ENTRIES) throw pastLimit(MOST_ENTRIES, "entries");
    this.broken.set(goPackage, this.tally.messages.keep(cause) ?? "");
  }

  /** Such tests get no result: most were only waiting when another crashed or timed out. */
  private unfinished(goPackage: string, running: Set<string>): string {
    if (running.size === 0) return "";
    const tests = [...running];
    const crash = tests.map((test) => this.outputs.take(keyOf(goPackage, test))).find(isCrash) ?? "";
    const names = tests.slice(0, MOST_NAMED).join(", ") + (tests.length > MOST_NAMED ? ", …" : "");
    return `${plural(tests.length, "test")} did not finish: ${names}\n${crash}`;
  }
}
