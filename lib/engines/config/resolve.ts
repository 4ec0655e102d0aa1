import {
  DEFAULT_SETTINGS,
  type Overrides,
  SETTING_KEYS,
  type SettingKey,
  type Settings,
  type SettingValue,
} from "@/lib/formats/config";

/** From weakest to strongest. */
const OVERRIDING_LAYERS = ["orc", "repository", "workspace", "run"] as const;

export type Layer = "default" | (typeof OVERRIDING_LAYERS)[number];
export type Layers = Partial<Record<Exclude<Layer, "default">, Overrides>>;

export interface ResolvedSetting {
  key: SettingKey;
  value: SettingValue;
  layer: Layer;
}

export function resolveEach(layers: Layers): ResolvedSetting[] {
  return SETTING_KEYS.map((key) => {
    const layer = OVERRIDING_LAYERS.findLast((name) => layers[name]?.[key] !== undefined);
    return { key, value: (layer && layers[layer]?.[key]) ?? DEFAULT_SETTINGS[key], layer: layer ?? "default" };
  });
}

export function resolveSettings(layers: Layers): Settings {
  return Object.fromEntries(resolveEach(layers).map(({ key, value }) => [key, value])) as unknown as Settings;
}
