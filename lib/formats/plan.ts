import planSchema from "@/schemas/test-plan.schema.json";
import { type Frontmatter, splitFrontmatter } from "./frontmatter";
import { type Parsed, unreadable } from "./problem";
import type { Trait } from "./quick-yaml/lines";
import { quickYamlValues } from "./quick-yaml/values";
import { type RenameRequest, readRenameRequests } from "./rename-requests";
import { type Violation, validatorFor } from "./schema";
import { type DecodedText, decodeText, encodeText, lineAt } from "./text";
import { lineFinder, readAnyYaml } from "./yaml";

/** One entry under `tests`, with the file's own key names. */
export interface PlanTest {
  test_id: string;
  covers: string;
  commands: string[];
  expected: string;
  tier?: string;
  components?: string[];
}

export interface Plan {
  feature: string;
  tests: PlanTest[];
  renameRequests: RenameRequest[];
  source: DecodedText;
  frontmatter: Frontmatter;
  /** Its layout is known to be one in which any valid change can be made in place. */
  hasSimpleLayout: boolean;
}

interface PlanData {
  feature_correlation_id: string;
  tests: PlanTest[];
}

const MOST_PROBLEMS_SHOWN = 5;
const checkSchema = validatorFor(planSchema);

function violationsOf(data: unknown): Violation[] {
  const violations = checkSchema(data);
  if (violations.length > 0) return violations;
  const seen = new Set<string>();
  (data as PlanData).tests.forEach(({ test_id }, index) => {
    if (seen.has(test_id)) {
      violations.push({ path: ["tests", index, "test_id"], message: `the test id "${test_id}" is used twice` });
    }
    seen.add(test_id);
  });
  return violations;
}

export function checkPlanTests(feature: string, tests: PlanTest[]): Violation[] {
  return violationsOf({ schema_version: 1, feature_correlation_id: feature, tests });
}

export function readPlan(bytes: Uint8Array): Parsed<Plan> {
  const source = decodeText(bytes);
  const replaced = source.text.indexOf("\uFFFD");
  // Editing a file that does not survive decoding would change bytes outside the edit.
  if (replaced !== -1 && !encodeText(source).equals(bytes)) {
    return unreadable(lineAt(source.text, replaced), "The file is not valid UTF-8. Save it as UTF-8.");
  }
  return readPlanText(source);
}

/** Once the entry between them is gone, a block scalar can take in a comment or a line of spaces. */
const isSimpleLayout = (traits: ReadonlySet<Trait>): boolean =>
  !traits.has("flow map") && !(traits.has("block scalar") && traits.has("loose line"));

export function readPlanText(source: DecodedText): Parsed<Plan> {
  const split = splitFrontmatter(source.text);
  if (!split.ok) return split;
  const frontmatter = split.value;
  const yamlSource = { file: source.text, ...frontmatter };
  const quick = quickYamlValues(frontmatter.yaml);
  const hasSimpleLayout = quick !== null && isSimpleLayout(quick.traits);
  const data: Parsed<unknown> = quick ? { ok: true, value: quick.value } : readAnyYaml(yamlSource);
  if (!data.ok) return data;

  const violations = violationsOf(data.value).slice(0, MOST_PROBLEMS_SHOWN);
  if (violations.length > 0) {
    const lineOf = lineFinder(yamlSource);
    const problems = violations.map(({ path, message }) => ({
      line: lineOf(path),
      message: `The plan is not valid: ${message}.`,
    }));
    return { ok: false, problems };
  }
  const { feature_correlation_id: feature, tests } = data.value as PlanData;
  const renameRequests = readRenameRequests(source.text, frontmatter.bodyOffset);
  return { ok: true, value: { feature, tests, renameRequests, source, frontmatter, hasSimpleLayout } };
}

const ID_ENTRY = /\b(?:test_id|feature_correlation_id)["']? *: *["']?([\w-]+)|\n *#.*/g;

/** The line that gives each test id, and the feature id, as a value. */
export function linesOfIds({ source, frontmatter }: Plan): Map<string, number> {
  const lines = new Map<string, number>();
  let line = lineAt(source.text, frontmatter.yamlOffset) - 1;
  const text = `\n${frontmatter.yaml}`;
  let lineEnd = 0;
  for (let entry = ID_ENTRY.exec(text); entry; entry = ID_ENTRY.exec(text)) {
    for (; lineEnd !== -1 && lineEnd < entry.index; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    const id = entry[1];
    if (id !== undefined && !lines.has(id)) lines.set(id, line);
  }
  return lines;
}
