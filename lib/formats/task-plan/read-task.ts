import type { Field } from "./field";
import type { Facets, Grounding, PlanTask, Risk, TddEntry } from "./model";
import { plainPath } from "./references";

/** ORC has an uncertainty followed by its reason. */
const LEVEL = /^(low|medium|high)(?=\s*[(:,;—–]|\s+-\s)/;

const OTHER_ENTRY_KEYS = ["kind", "requirement", "task", "file", "skeleton", "given_when_then", "covered_by", "reason"];

function readGrounding(entry: Field): Grounding {
  return {
    ...entry.place("path", "disposition", "evidence"),
    path: plainPath(entry.get("path").text()) || entry.fail("has no path"),
    disposition: entry.get("disposition").text(),
    evidence: entry.get("evidence").prose(),
  };
}

function readRisk(risk: Field): Risk {
  if (risk.isText) return { ...risk.place(), class: risk.text(), cite: "" };
  return { ...risk.place("class", "cite"), class: risk.get("class").text(), cite: risk.get("cite").prose() };
}

function readFacets(facets: Field): Facets {
  const word = (key: string): string | null => facets.get(key).prose() || null;
  const [breadth, doubt, risks] = [word("breadth"), facets.get("uncertainty"), facets.get("risk", "risks")];
  if (!risks.isGiven) facets.refuseMisspelt("risk");
  const uncertainty = doubt.isMap ? doubt.get("level", "value").text() : doubt.prose();
  return {
    ...facets.place("breadth", "novelty", "logic", "test_surface", "uncertainty"),
    breadth: breadth && /^\d{1,9}(?:\.0)?$/.test(breadth) ? Number(breadth) : breadth,
    novelty: word("novelty"),
    logic: word("logic"),
    testSurface: word("test_surface"),
    uncertainty: LEVEL.exec(uncertainty)?.[1] ?? (uncertainty || null),
    risks: risks.isText && risks.text() === "none" ? [] : risks.items().map(readRisk),
  };
}

export function readTddEntry(entry: Field): TddEntry {
  entry.refuseMisspelt("disposition");
  if (!entry.get("disposition", ...OTHER_ENTRY_KEYS).isGiven)
    entry.fail("is not an entry with a requirement and a disposition");
  const skeleton = entry.get("skeleton");
  const file = entry.get("file").text() || (skeleton.isMap ? skeleton.get("file", "path").text() : "");
  return {
    ...entry.place("task", "disposition", "file", "covered_by"),
    requirement: entry.get("requirement").texts().join(", "),
    task: entry.get("task").text(),
    disposition: entry.get("disposition", "kind").text(),
    file: plainPath(file),
    givenWhenThen: entry.get("given_when_then").prose(),
    skeleton: skeleton.prose(),
    coveredBy: entry.get("covered_by").prose(),
    reason: entry.get("reason").prose(),
  };
}

function readOverride(task: Field): PlanTask["scoreOverride"] {
  const given = task.get("score_override", "override_score");
  if (given.isEmpty) return null;
  const score = given.isMap ? given.get("score") : given;
  if (!/^(?:100|\d\d?)$/.test(score.text())) score.fail("must be a whole number from 0 to 100");
  const reason = given.isMap ? given.get("reason") : task.get("override_reason");
  return { ...given.place(), score: Number(score.text()), reason: reason.prose() };
}

export function readTask(task: Field): PlanTask {
  const id = task.get("id").text() || task.fail("has no id");
  task.refuseMisspelt("declared_files", "depends_on", "requirements", "grounding", "facets", "tdd_spec");
  const files = task.get("declared_files");
  if (!files.isGiven) task.fail(`(${id}) has no declared_files`);
  const ifGiven = <T>(key: string, read: (field: Field) => T): T | null => {
    const field = task.get(key);
    return field.isEmpty ? null : read(field);
  };
  return {
    ...task.place("declared_files", "depends_on", "requirements"),
    id,
    title: task.get("title").prose(),
    declaredFiles: files.texts().map(plainPath),
    dependsOn: task.get("depends_on").texts(),
    requirements: ifGiven("requirements", (field) => field.texts()),
    grounding: ifGiven("grounding", (field) => field.items().map(readGrounding)),
    facets: ifGiven("facets", readFacets),
    tddSpec: ifGiven("tdd_spec", (field) => field.items().map(readTddEntry)),
    scoreOverride: readOverride(task),
  };
}
