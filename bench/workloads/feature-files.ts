import type { PlanTest } from "@/lib/formats/plan";
import { type Random, seededRandom } from "./random";

export interface FeatureFiles {
  id: string;
  plan: string;
  spec: string;
  /** The spec before any of its criteria was removed. */
  formerSpec: string;
  registry: string;
  log: string;
}

export const NOW = "2026-06-01T00:00:00Z";

const TESTS_PER_PLAN = 10;
const EVENTS_PER_LOG = 200;
const SHARES = { orphans: 0.015, duplicates: 0.015, plansWithRename: 0.02, failedRuns: 0.1, regressions: 0.01 };
const NOUNS = ["invoice", "parcel", "ticket", "booking", "voucher", "account", "shipment", "review"];
const FIELDS = ["title", "owner", "region", "quantity", "due_date", "currency", "priority", "channel"];
const CURL = "curl -sS -w '%{http_code}'";
const JSON_HEADER = "-H 'Content-Type: application/json'";

type Behaviour = Pick<PlanTest, "commands" | "expected"> & { criterion: string };

function behaviourOf(random: Random, path: string, noun: string, number: number): Behaviour {
  const [field, value, file] = [random.pick(FIELDS), random.below(9000), `/tmp/${noun}_${number}.json`];
  const url = `http://localhost:8080${path}`;
  const create = `-X POST ${url} ${JSON_HEADER} -d '{"name":"Sample ${number}","${field}":${value}}'`;
  return random.pick([
    {
      criterion: `GET ${path}?${field}=${value} returns HTTP 200 with a JSON array of the matching ${noun} objects, newest first.`,
      commands: [`${CURL} -o ${file} '${url}?${field}=${value}&page=${number}'`],
      expected: `HTTP status is 200 and ${file} parses as a JSON array of at most 25 ${noun} objects, each with ${field} equal to ${value}.`,
    },
    {
      criterion: `POST ${path} with a ${field} of ${value} returns HTTP 201 with the stored ${noun}, including a generated id.`,
      commands: [`${CURL} -o ${file} ${create} -H 'Idempotency-Key: key-${random.below(1e9)}'`],
      expected: `HTTP status is 201 and ${file} contains a non-empty id field and ${field} equal to ${value}.`,
    },
    {
      criterion: `PATCH ${path}/:id with a ${field} of -${value} returns HTTP 422 and leaves the ${noun} as it was.`,
      commands: [
        `ID=$(curl -sS ${create} | jq -r .id)`,
        `${CURL} -o ${file} -X PATCH ${url}/$ID ${JSON_HEADER} -d '{"${field}":-${value}}' > status.txt`,
      ],
      expected: `HTTP status is 422 and ${file} contains a JSON object where error.code equals '${field}_out_of_range'.`,
    },
  ]);
}

function planOf(id: string, tests: PlanTest[], request: string): string {
  const entries = tests.map(({ test_id, covers, commands, expected }) =>
    [
      `  - test_id: ${test_id}`,
      `    covers: ${JSON.stringify(covers)}`,
      "    commands:",
      ...commands.map((command) => `      - ${JSON.stringify(command)}`),
      `    expected: ${JSON.stringify(expected)}\n`,
    ].join("\n"),
  );
  const notes = `## Coverage notes\n\nOne test for each criterion. The service listens on port 8080.\n${request}`;
  return `---\nschema_version: 1\nfeature_correlation_id: ${id}\ntests:\n${entries.join("\n")}---\n\n${notes}`;
}

function specOf(id: string, noun: string, criteria: string[]): string {
  return `${[
    `# ${id} — Manage each ${noun}`,
    `## Summary\n\nClients can list, create and change a ${noun} through the public API, with the validation of the \`admin\` console.`,
    "## Scope\n\n- Listing with filters and pages.\n- Creating, with an idempotency key.\n- Partial updates.",
    `## Acceptance criteria\n\n${criteria.join("\n")}`,
    "## Out of scope\n\n- Bulk changes.\n- Exports.",
  ].join("\n\n")}\n`;
}

function registryOf(id: string): string {
  const tasks = ["implementation", "qa_authoring", "qa_execution", "qa_curation"].map(
    (type, index) =>
      `  - id: T0${index + 1}\n    type: ${type}\n    depends_on: [${index ? `T0${index}` : ""}]\n    assigned_repo: acme/api\n`,
  );
  return `---\ncorrelation_id: ${id}\nstate: done\ntask_graph:\n${tasks.join("")}---\n\n## Description\n\nSee \`product/features/${id}.md\`.\n`;
}

function logOf(random: Random, id: string, tests: PlanTest[]): string {
  const lines: string[] = [];
  let time = Date.parse(NOW) - 90 * 86_400_000;
  const add = (event_type: string, payload: object): string => {
    time += random.below(70_000) * 1000;
    const timestamp = new Date(time).toISOString().replace(".000", "");
    const correlation_id = `${id}/T03`;
    lines.push(
      JSON.stringify({ timestamp, correlation_id, event_type, source: "qa", source_version: "1.4.0", payload }),
    );
    return timestamp;
  };
  add("task_created", { task_type: "qa_execution", title: `[${id}/T03] Run the plan`, issue: "acme/api#7" });
  while (lines.length < EVENTS_PER_LOG) {
    const commit_sha = random
      .below(2 ** 30)
      .toString(16)
      .padStart(40, "a");
    const run = {
      task_correlation_id: `${id}/T03`,
      commit_sha,
      plan_path: `product/test-plans/${id}.md`,
      test_count: tests.length,
    };
    const { test_id } = random.pick(tests);
    if (random.chance(SHARES.regressions)) {
      const about = { implementation_task_correlation_id: `${id}/T01`, test_id };
      const filed_event_ts = add("qa_regression_filed", { ...about, failing_commit_sha: commit_sha });
      if (random.chance(0.9))
        add("qa_regression_resolved", { ...about, filed_event_ts, resolving_commit_sha: commit_sha });
    } else if (random.chance(SHARES.failedRuns)) {
      add("qa_execution_failed", {
        ...run,
        failed_tests: [{ test_id, first_signal: "HTTP status was 500", exit_code: 1 }],
      });
    } else add("qa_execution_completed", { ...run, total_duration_seconds: random.below(300) });
  }
  return `${lines.join("\n")}\n`;
}

export function featureFiles(index: number): FeatureFiles {
  const random = seededRandom(index);
  const id = `FEAT-2026-${String(index).padStart(4, "0")}`;
  const noun = random.pick(NOUNS);
  const criteria: { line: string; isRemoved: boolean }[] = [];
  const tests: PlanTest[] = [];
  for (let number = 1; number <= TESTS_PER_PLAN; number++) {
    const { criterion, ...own } = behaviourOf(random, `/v1/area-${index}/${noun}s`, noun, number);
    const { commands, expected } = (random.chance(SHARES.duplicates) && tests.at(-1)) || own;
    tests.push({ test_id: `${noun}-behaviour-${number}`, covers: `AC-${number}: ${criterion}`, commands, expected });
    const line = `- **AC-${number}** — ${criterion.replace(/^\w+ \S+/, "`$&`")}`;
    criteria.push({ line, isRemoved: random.chance(SHARES.orphans) });
  }
  const request = random.chance(SHARES.plansWithRename)
    ? `\nrename-request: ${noun}-behaviour-1 -> ${noun}-first\n`
    : "";
  const spec = (kept: typeof criteria): string =>
    specOf(
      id,
      noun,
      kept.map(({ line }) => line),
    );
  return {
    id,
    plan: planOf(id, tests, request),
    spec: spec(criteria.filter(({ isRemoved }) => !isRemoved)),
    formerSpec: spec(criteria),
    registry: registryOf(id),
    log: logOf(random, id, tests),
  };
}
