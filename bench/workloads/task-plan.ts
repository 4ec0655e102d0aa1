export interface PlanWorkload {
  /** The repository, by path. */
  files: Record<string, string>;
  yaml: string;
  spec: string;
  misses: number;
}

const MISTYPED_EVERY = 50;
const OTHER_FILES_PER_TASK = 8;

const source = (task: number): string => `src/area-${task % 25}/part-${task}.ts`;
const tests = (task: number): string => source(task).replace(".ts", ".test.ts");
const isRefactor = (task: number): boolean => task % 5 === 0;

function taskText(task: number): string {
  const path = task % MISTYPED_EVERY === 0 ? source(task).replace("part", "prat") : source(task);
  const entry = isRefactor(task)
    ? `disposition: covered-by-existing, covered_by: "${tests(task)}::doubles ${task}"`
    : `disposition: new-surface, file: ${tests(task)}, given_when_then: "Given a number, when it is tripled, then it grows", skeleton: "it('triples', () => {})"`;
  const work = isRefactor(task) ? "mechanical, test_surface: update-existing" : "imitate, test_surface: new-tests";
  return `  - id: T${task}
    title: Rework part ${task}
    declared_files: [${path}, ${tests(task)}, docs/area-${task % 25}/*.md]
    depends_on: [${[task - 25, task - 7]
      .filter((other) => other > 0)
      .map((other) => `T${other}`)
      .join(", ")}]
    requirements: [R${task}]
    grounding:
      - { path: ${path}, disposition: exists, evidence: read }
      - { path: ${tests(task)}, disposition: ${isRefactor(task) ? "exists" : "new"}, evidence: globbed }
      - { path: docs/area-${task % 25}/*.md, disposition: exists, evidence: globbed }
    facets: { breadth: 3, novelty: ${work}, logic: branching, uncertainty: low, risk: [] }
    tdd_spec:
      - { requirement: R${task}, task: T${task}, ${entry} }
`;
}

export function planWorkload(count: number): PlanWorkload {
  const tasks = Array.from({ length: count }, (_, index) => index + 1);
  const files: Record<string, string> = {};
  for (const task of tasks) {
    files[source(task)] = `// Part ${task}\nexport const double${task} = (n: number) => n * 2;\n`;
    if (isRefactor(task))
      files[tests(task)] = `it("doubles ${task}", () => {\n  expect(double${task}(2)).toBe(4);\n});\n`;
    for (let page = 0; page < OTHER_FILES_PER_TASK; page++)
      files[`docs/area-${task % 25}/${task}-${page}.md`] = "Text\n";
  }
  const rows = tasks.map(
    (task) => `| R${task} | Part ${task} triples | buildable | ${source(task)}:2 "double${task}" |\n`,
  );
  return {
    files,
    yaml: `run: { id: bench }\ntasks:\n${tasks.map(taskText).join("")}`,
    spec: `---\nscope_closed: true\n---\n${rows.join("")}`,
    misses: Math.floor(count / MISTYPED_EVERY),
  };
}
