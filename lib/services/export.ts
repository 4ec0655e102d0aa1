import { stringify } from "csv-stringify/sync";
import { testKey } from "@/lib/formats/ids";
import { listActivity } from "./activity/read";
import { authorize, type WorkspaceContext } from "./context";
import { listDeliveries } from "./delivery/read";
import { found } from "./errors";
import { listProposals } from "./proposals/list";
import { type CandidateRow, listCandidates, listRefused } from "./suite/candidates";
import { listCoFailures } from "./suite/co-failures";
import { listFeatures } from "./suite/features";
import { listProblems } from "./suite/problems";
import { listTests } from "./suite/tests";
import type { TablePage, TableQuery } from "./table";

type Lister<Row> = (ctx: WorkspaceContext, query: TableQuery) => Promise<TablePage<Row>>;
type Cell = string | number | boolean | Date | null;

interface ExportedTable {
  columns: string[];
  list: Lister<Cell[]>;
}

/** Column names are a contract with people's scripts, so each is spelled out here and not taken from the row. */
function table<Row>(list: Lister<Row>, columns: Record<string, (row: Row) => Cell>): ExportedTable {
  return {
    columns: Object.keys(columns),
    async list(ctx, query) {
      const page = await list(ctx, query);
      return { ...page, rows: page.rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row))) };
    },
  };
}

const candidateColumns: Record<string, (row: CandidateRow) => Cell> = {
  kind: (row) => row.kind,
  status: (row) => row.status,
  tests: (row) => row.subjects.map(testKey).join(" "),
  keep: (row) => row.keep && testKey(row.keep),
  reason: (row) => row.reason,
};

const TABLES = {
  tests: table(listTests, {
    feature: (row) => row.featureId,
    test_id: (row) => row.testId,
    covers: (row) => row.covers,
    criteria: (row) => row.criteria,
    tier: (row) => row.tier,
    trace: (row) => row.state,
    failures: (row) => row.failures,
    open_regression: (row) => row.isProtected,
  }),
  features: table(listFeatures, {
    feature: (row) => row.id,
    title: (row) => row.title,
    tests: (row) => row.testCount,
    criteria: (row) => row.criteriaCount,
    criteria_without_test: (row) => row.uncoveredCount,
    open_regressions: (row) => row.regressionCount,
  }),
  "co-failures": table(listCoFailures, {
    feature_a: (row) => row.featureA,
    test_a: (row) => row.testA,
    criteria_a: (row) => row.criteriaA,
    feature_b: (row) => row.featureB,
    test_b: (row) => row.testB,
    criteria_b: (row) => row.criteriaB,
    counted: (row) => row.unit,
    joint: (row) => row.joint,
    own_a: (row) => row.ownA,
    own_b: (row) => row.ownB,
    ratio_a: (row) => row.ratioA,
    ratio_b: (row) => row.ratioB,
    qualifies: (row) => row.cluster !== null,
  }),
  candidates: table(listCandidates, candidateColumns),
  refused: table(listRefused, { ...candidateColumns, refusal: (row) => row.refusalCode, remedy: (row) => row.remedy }),
  problems: table(listProblems, { file: (row) => row.file, line: (row) => row.line, message: (row) => row.message }),
  proposals: table(listProposals, {
    number: (row) => row.number,
    title: (row) => row.title,
    state: (row) => row.state,
    items: (row) => row.items,
    decided: (row) => row.decided,
    created_by: (row) => row.createdBy,
    updated_at: (row) => row.updatedAt,
  }),
  deliveries: table(listDeliveries, {
    url: (row) => row.url,
    title: (row) => row.title,
    branch: (row) => row.branch,
    state: (row) => row.state,
    event_place: (row) => row.eventPlace,
    updated_at: (row) => row.updatedAt,
  }),
  activity: table(listActivity, {
    at: (row) => row.at,
    actor: (row) => row.actorName,
    actor_type: (row) => row.actorType,
    action: (row) => row.action,
    summary: (row) => row.summary,
    proposal: (row) => row.proposalNumber,
  }),
};

export type TableName = keyof typeof TABLES;

const ROWS_PER_CHUNK = 2000;
// A cell that starts like a formula is marked as text, so that a spreadsheet does not run it.
const CSV_OPTIONS = {
  escape_formulas: true,
  record_delimiter: "windows",
  quoted_match: /[\r\n]/,
  cast: { date: (date: Date) => date.toISOString(), boolean: String },
} as const;

/** Every row that the query matches, not just its page. It throws before the first chunk if it is going to. */
export function exportTable(ctx: WorkspaceContext, name: string, query: TableQuery): AsyncIterable<string> {
  authorize(ctx, "read");
  const { columns, list } = found(Object.hasOwn(TABLES, name) ? TABLES[name as TableName] : null, "That table");
  return (async function* chunks() {
    yield stringify([columns], { ...CSV_OPTIONS, bom: true });
    for (let page = 1, total = 1; (page - 1) * ROWS_PER_CHUNK < total; page++) {
      const result = await list(ctx, { ...query, page, pageSize: ROWS_PER_CHUNK });
      total = result.total;
      if (result.page === page) yield stringify(result.rows, CSV_OPTIONS);
    }
  })();
}
