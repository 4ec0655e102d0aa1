import { closest } from "fastest-levenshtein";
import configSchema from "@/schemas/config.schema.json";
import { type BandRow, readBandRows } from "./band-rows";
import type { Checked, LineProblem } from "./problem";
import { validatorFor } from "./schema";
import { isRecord, lineFinder, readYaml, spelled, wholeFile } from "./yaml";

export interface Settings {
  scan_budget_plans: number | "all";
  scan_interval_minutes: number;
  cofailure_window_days: number;
  cofailure_window_events: number;
  cofailure_min_joint: number;
  cofailure_min_ratio: number;
  results_branch: string;
  results_window_days: number;
  results_retention_days: number;
  sprint_days: number;
  emit_after_merge: "auto" | "manual";
  require_second_approver: boolean;
  pull_request_audits: "off" | "advisory" | "binding";
  stacked_pr: "ask" | "on" | "off";
  stacked_pr_loc: number;
  stacked_pr_files: number;
  stacked_pr_max_layers: number;
  max_wave_tasks: number;
  batch_pause_every: number;
  run_budget_dispatches: number;
  tdd_loop_max: number;
  security_review: "off" | "ask" | "on";
  gotchas_max: number;
  rubric_bands_override: BandRow[];
  opus5_only: boolean;
  audit_p0_paths: string;
  audit_p1_paths: string;
  audit_p2_paths: string;
  audit_p3_paths: string;
}

export type SettingKey = keyof Settings;
export type SettingValue = Settings[SettingKey];
export type Overrides = Partial<Settings>;

interface ValueRule {
  type?: string;
  minimum?: number;
  maximum?: number;
  enum?: string[];
  anyOf?: ValueRule[];
}

const RULES: Record<SettingKey, ValueRule & { description: string; default: unknown }> = configSchema.properties;
const checkSchema = validatorFor(configSchema);

export const SETTING_KEYS = Object.keys(RULES) as SettingKey[];
export const DEFAULT_SETTINGS = Object.fromEntries(
  SETTING_KEYS.map((key) => [key, RULES[key].default]),
) as unknown as Settings;

/** Keys that grant or limit authority. Neither a repository nor a single run may set them. */
const ADMIN_ONLY_KEYS: SettingKey[] = ["require_second_approver", "results_retention_days", "pull_request_audits"];
/** The keys that Winnow shares with an ORC project's configuration. They shape how a proposal is split and carried out. */
const ORC_KEYS: string[] = [
  "stacked_pr",
  "stacked_pr_loc",
  "stacked_pr_files",
  "stacked_pr_max_layers",
  "max_wave_tasks",
  "batch_pause_every",
  "run_budget_dispatches",
  "tdd_loop_max",
  "security_review",
  "gotchas_max",
  "rubric_bands_override",
  "opus5_only",
] satisfies SettingKey[];

const isAdminOnly = (key: SettingKey): boolean => ADMIN_ONLY_KEYS.includes(key);
export const isSharedWithOrc = (name: string): boolean => ORC_KEYS.includes(name);
export const describeSetting = (key: SettingKey): string => RULES[key].description;

/** As a person would type it, so that `checkSetting` reads it back. */
export function settingText(value: SettingValue): string {
  if (!Array.isArray(value)) return String(value);
  const rows = value.map(({ min, max, agent }) => `{ min: ${min}, max: ${max}, agent: ${JSON.stringify(agent)} }`);
  return `[${rows.join(", ")}]`;
}

function describeRule(rule: ValueRule): string {
  if (rule.anyOf) return rule.anyOf.map(describeRule).join(", or ");
  if (rule.enum) return rule.enum.join(" or ");
  if (rule.type === "string") return "text";
  if (rule.type === "array") return "a list such as [{ min: 0, max: 100, agent: NAME }]";
  if (rule.type === "boolean") return "true or false";
  const range = `from ${rule.minimum} to ${rule.maximum?.toLocaleString("en")}`;
  return `${rule.type === "integer" ? "a whole number" : "a number"} ${range}`;
}

export const allowedValues = (key: SettingKey): string => describeRule(RULES[key]);

const wordsOf = (rule: ValueRule): string[] => rule.enum ?? (rule.type === "boolean" ? ["true", "false"] : []);

/** Every value that a setting takes, or none if they are too many to list. */
export const choicesOf = (key: SettingKey): string[] => wordsOf(RULES[key]);

function nearestValue(rule: ValueRule, value: unknown): unknown {
  const options = rule.anyOf ?? [rule];
  const numeric = options.find((option) => option.minimum !== undefined);
  if (numeric && typeof value === "number") {
    const rounded = numeric.type === "integer" ? Math.round(value) : value;
    return Math.min(Math.max(rounded, numeric.minimum ?? rounded), numeric.maximum ?? rounded);
  }
  const words = options.flatMap(wordsOf);
  if (typeof value === "boolean" && words.includes("on")) return value ? "on" : "off";
  return words.length > 0 ? closest(spelled(value).toLowerCase(), words) : undefined;
}

export function checkKey(name: string): Checked<SettingKey> {
  const key = SETTING_KEYS.find((known) => known === name);
  if (key) return { ok: true, value: key };
  return { ok: false, message: `There is no setting "${name}". Did you mean "${closest(name, SETTING_KEYS)}"?` };
}

/** Checks one key and value. Text is read as it would be in YAML, since forms and command lines have only text. */
export function checkSetting(name: string, given: unknown, setter: "admin" | "other"): Checked<Overrides> {
  const checked = checkKey(name);
  if (!checked.ok) return checked;
  const key = checked.value;
  if (setter !== "admin" && isAdminOnly(key)) {
    return { ok: false, message: `"${key}" can be set only by an admin, in the workspace's settings.` };
  }
  const parsed = typeof given === "string" && RULES[key].type !== "string" ? readYaml(wholeFile(given)) : null;
  const isGlobList = key.endsWith("_paths") && Array.isArray(given) && given.every((glob) => typeof glob === "string");
  const value = parsed?.ok ? parsed.value : isGlobList ? given.join(", ") : given;
  if (key === "rubric_bands_override") {
    const rows = readBandRows(value);
    return rows.ok ? { ok: true, value: { [key]: rows.value } } : { ok: false, message: `"${key}": ${rows.message}` };
  }
  if (value !== undefined && checkSchema({ [key]: value }).length === 0) return { ok: true, value: { [key]: value } };
  const nearest = nearestValue(RULES[key], value);
  const hint = nearest === undefined ? "" : ` Did you mean ${nearest}?`;
  return { ok: false, message: `"${key}" must be ${allowedValues(key)}, not ${JSON.stringify(given)}.${hint}` };
}

const MOST_PROBLEMS = 100;

export interface ConfigFile {
  overrides: Overrides;
  problems: LineProblem[];
}

/** A wrong entry is reported and left out; the others still apply. */
export function readConfigFile(text: string, dialect: "winnow" | "orc"): ConfigFile {
  const source = wholeFile(text);
  const data = readYaml(source);
  if (!data.ok) return { overrides: {}, problems: data.problems };
  const entries = data.value ?? {};
  if (!isRecord(entries)) return { overrides: {}, problems: [{ line: 1, message: "Expected lines of key: value." }] };

  const file: ConfigFile = { overrides: {}, problems: [] };
  const lineOf = lineFinder(source);
  for (const [name, value] of Object.entries(entries)) {
    if (dialect === "orc" && !isSharedWithOrc(name)) continue;
    const checked = checkSetting(name, value, "other");
    if (checked.ok) Object.assign(file.overrides, checked.value);
    else if (file.problems.length < MOST_PROBLEMS)
      file.problems.push({ line: lineOf([name]), message: checked.message });
  }
  return file;
}
