import { type Layers, type ResolvedSetting, resolveEach } from "@/lib/engines/config/resolve";
import { allowedValues, checkKey, describeSetting } from "@/lib/formats/config";
import type { Checked } from "@/lib/formats/problem";
import { ServiceError } from "../errors";

export interface SettingView extends ResolvedSetting {
  description: string;
  allowed: string;
}

export function describeLayers(layers: Layers): SettingView[] {
  return resolveEach(layers).map((setting) => ({
    ...setting,
    description: describeSetting(setting.key),
    allowed: allowedValues(setting.key),
  }));
}

export function accepted<T>(checked: Checked<T>): T {
  if (!checked.ok) throw new ServiceError("invalid", checked.message);
  return checked.value;
}

export function pickSetting(settings: SettingView[], name: string): SettingView {
  const key = accepted(checkKey(name));
  return settings.find((setting) => setting.key === key) as SettingView;
}
