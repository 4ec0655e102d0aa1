import { isFeatureId } from "./ids";

export const PLANS_FOLDER = "product/test-plans";
export const SPECS_FOLDER = "product/features";
export const REGISTRIES_FOLDER = "features";
export const EVENTS_FOLDER = "events";
export const CONFIG_FILE = "winnow.config.yaml";
export const ORC_CONFIG_FILE = ".claude/orc.config.yaml";

export const planPath = (feature: string): string => `${PLANS_FOLDER}/${feature}.md`;
export const specPath = (feature: string): string => `${SPECS_FOLDER}/${feature}.md`;
export const registryPath = (feature: string): string => `${REGISTRIES_FOLDER}/${feature}.md`;
export const logPath = (feature: string): string => `${EVENTS_FOLDER}/${feature}.jsonl`;

/** The feature that a file directly in `folder` is named after. Letter case is forgiven: a missed log would hide regressions. */
export function featureOfPath(path: string, folder: string, extension: string): string | null {
  if (!path.startsWith(`${folder}/`) || !path.toLowerCase().endsWith(extension)) return null;
  const name = path.slice(folder.length + 1, -extension.length).toUpperCase();
  return isFeatureId(name) ? name : null;
}

export const featureOfPlanPath = (path: string): string | null => featureOfPath(path, PLANS_FOLDER, ".md");
