import { plural } from "../../text";
import { joinMessage } from "../messages";
import { tidyPart } from "../names";
import type { Origin, Repeats } from "../repeats";
import type { Outcome, TestReport } from "../report";
import type { Attributes, XmlHandler } from "../syntax/xml";
import { Tally } from "../tally";
import { parseDuration } from "../values";
import { type Case, nameOfCase, type Suite } from "./dialects";

interface OpenSuite extends Suite {
  project: string;
  path: string[];
  origin?: Origin;
}

interface OpenCase {
  attributes: Attributes;
  isSkipped: boolean;
  isFlaky: boolean;
  /** The message of its first failure, and of its first failed attempt. */
  failure?: string;
  attempt?: string;
}

const FAILURES = new Set(["failure", "error"]);
const FAILED_ATTEMPTS = new Set(["flakyFailure", "flakyError", "rerunFailure", "rerunError"]);
const SKIPPED_STATUS = /^(?:disabled|notrun|skipped)$/i;
const FAILED_STATUS = /^(?:fail|failed|failure|error)$/i;

function outcomeOf({ attributes, isSkipped, isFlaky, failure }: OpenCase): Outcome {
  if (failure !== undefined) return "failed";
  if (isSkipped || SKIPPED_STATUS.test(attributes.get("status") ?? "")) return "skipped";
  return isFlaky ? "flaky" : "passed";
}

export class JunitReader implements XmlHandler {
  private readonly tally = new Tally();
  private readonly elements: { name: string; attributes: Attributes }[] = [];
  private readonly outside: OpenSuite = { name: "", file: "", hostname: "", project: "", path: [] };
  private readonly suites: OpenSuite[] = [];
  private readonly cases: OpenCase[] = [];
  private root: Case["root"] = { name: "", hasId: false };
  /** Under Cypress, only the empty first suite names the file of those that follow. */
  private rootSuiteFile = "";
  private headerTotal = 0;
  private impliedFailures = 0;

  open(name: string, attributes: Attributes): boolean {
    const parent = this.elements.at(-1)?.name;
    this.elements.push({ name, attributes });
    if (!parent) {
      this.root = { name: attributes.get("name") ?? "", hasId: name === "testsuites" && attributes.has("id") };
      this.headerTotal += Number(attributes.get("tests"));
    }
    if (name === "testcase") this.cases.push({ attributes, isSkipped: false, isFlaky: false });
    else if (name === "testsuite") this.openSuite(attributes);
    else if (name === "testsuites") this.tally.started(attributes.get("timestamp"));
    return FAILURES.has(name) || FAILED_ATTEMPTS.has(name);
  }

  close(name: string, text: string): void {
    const attributes = this.elements.pop()?.attributes as Attributes;
    const parent = this.elements.at(-1)?.name;
    const message = (): string => joinMessage(attributes.get("message"), text) || (attributes.get("type") ?? "");
    if (name === "testcase") this.closeCase(this.cases.pop() as OpenCase);
    else if (name === "testsuite") this.suites.pop();
    else if (parent === "testcase") {
      const open = this.cases.at(-1) as OpenCase;
      open.isSkipped ||= name === "skipped";
      open.isFlaky ||= name === "flakyFailure" || name === "flakyError";
      if (FAILURES.has(name)) open.failure ||= message();
      else if (FAILED_ATTEMPTS.has(name)) open.attempt ||= message();
    } else if (FAILURES.has(name) && (parent === "testsuite" || parent === "testsuites")) {
      this.tally.suiteError(this.suite.name, message());
    }
  }

  report(): TestReport {
    const { tally, headerTotal, impliedFailures } = this;
    if (headerTotal >= 0 && headerTotal !== tally.counts.total) {
      tally.notes.push(`Its header says ${plural(headerTotal, "test")}. The entries were counted instead.`);
    }
    if (impliedFailures > 0) {
      tally.notes.push(
        `Took ${plural(impliedFailures, "entry", "entries")} with no <failure> as failed, for a failed status or rerun.`,
      );
    }
    return tally.report("junit");
  }

  private get suite(): OpenSuite {
    return this.suites.at(-1) ?? this.outside;
  }

  private openSuite(attributes: Attributes): void {
    const name = attributes.get("name") ?? "";
    const ownFile = attributes.get("file") ?? attributes.get("filepath");
    if (name === "Root Suite") this.rootSuiteFile = ownFile ?? "";
    this.tally.started(attributes.get("timestamp"));
    this.suites.push({
      name,
      file: ownFile || this.suite.file || this.rootSuiteFile,
      hostname: attributes.get("hostname") ?? this.suite.hostname,
      project: attributes.get("project") ?? attributes.get("package") ?? this.suite.project,
      path: [...this.suite.path, name],
    });
  }

  private originFor(repeats: Repeats): Origin {
    const { suite } = this;
    if (suite.origin?.repeats !== repeats) {
      const labels = [suite.project, suite.name, suite.path.slice(0, -1).join(" "), suite.hostname];
      suite.origin = { repeats, labels: labels.map(tidyPart).join("\n") };
    }
    return suite.origin;
  }

  private closeCase(open: OpenCase): void {
    const { tally, suite, root } = this;
    const { attributes, failure, attempt } = open;
    const it: Case = {
      name: attributes.get("name") ?? "",
      classname: attributes.get("classname") ?? attributes.get("class") ?? "",
      file: attributes.get("file")?.replace(/:\d+$/, "") || suite.file,
      path: suite.path,
      suite,
      root,
    };
    let outcome = outcomeOf(open);
    tally.count(outcome);
    if (outcome === "passed" && (attempt !== undefined || FAILED_STATUS.test(attributes.get("status") ?? ""))) {
      outcome = "failed";
      this.impliedFailures++;
    }
    const { name, repeats } = nameOfCase(it);
    const message = outcome === "skipped" ? null : tally.messages.keep(failure || attempt);
    const verdict = { outcome, durationMs: parseDuration(attributes.get("time")), message };
    tally.add(
      name,
      verdict,
      this.originFor(repeats),
      it.name + (attributes.get("line") ?? attributes.get("lineno") ?? attributes.get("file") ?? ""),
    );
  }
}
