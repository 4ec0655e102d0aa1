import { PLANS_FOLDER, planPath, specPath } from "@/lib/formats/paths";
import { type DemoFeature, FEATURES } from "./product";

const CODEOWNERS = `${PLANS_FOLDER}/ @larkspur/qa\n`;

const exists = ({ since = 0, until }: { since?: number; until?: [number, string] }, era: number): boolean =>
  since <= era && era < (until?.[0] ?? Number.POSITIVE_INFINITY);

export const testsAt = (feature: DemoFeature, era: number): DemoFeature["tests"] =>
  feature.tests.filter((test) => exists(test, era));

function specText({ id, title, criteria }: DemoFeature, era: number): string {
  const items = criteria
    .filter((criterion) => exists(criterion, era))
    .map((criterion) => `- **${criterion.id}** — ${criterion.text}`);
  return `# ${id} — ${title}\n\nPart of Larkspur, an invented bike-share service.\n\n## Acceptance criteria\n\n${items.join("\n")}\n`;
}

function planText(feature: DemoFeature, era: number): string {
  const entries = testsAt(feature, era).flatMap(({ test_id, tier, covers, commands, expected }) => [
    `  - test_id: ${test_id}`,
    `    tier: ${tier}`,
    `    covers: ${JSON.stringify(covers)}`,
    "    commands:",
    ...commands.map((command) => `      - ${JSON.stringify(command)}`),
    `    expected: ${JSON.stringify(expected)}`,
  ]);
  const body = ["## Notes", "The API is expected on port 8080, with the seed data loaded.", ...(feature.notes ?? [])];
  return `---\nschema_version: 1\nfeature_correlation_id: ${feature.id}\ntests:\n${entries.join("\n")}\n---\n\n${body.join("\n\n")}\n`;
}

export interface DemoCommit {
  message: string;
  files: Record<string, string>;
}

/** One commit for the era's new work, and one for each criterion or test that it removes, so that history can name it. */
export function specsCommits(era: number): DemoCommit[] {
  const present = FEATURES.filter((feature) => exists(feature, era));
  const removalAmong = (items: { until?: [number, string] }[]): string | undefined =>
    items.find(({ until }) => until?.[0] === era)?.until?.[1];
  const files = present.flatMap((feature) => [
    { path: planPath(feature.id), text: planText(feature, era), removal: removalAmong(feature.tests) },
    { path: specPath(feature.id), text: specText(feature, era), removal: removalAmong(feature.criteria) },
  ]);
  const added = present.filter(({ since }) => since === era).map(({ title }) => title.toLowerCase());
  const newWork = files.flatMap(({ path, text, removal }) => (removal ? [] : [[path, text]]));
  return [
    {
      message: added.length > 0 ? `Specify: ${added.join(", ")}` : "Add tests",
      files: { ...Object.fromEntries(newWork), CODEOWNERS },
    },
    ...files.flatMap(({ path, text, removal }) => (removal ? { message: removal, files: { [path]: text } } : [])),
  ];
}
