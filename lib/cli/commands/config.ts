import { settingText } from "@/lib/formats/config";
import { describeLayers, pickSetting, type SettingView } from "@/lib/services/config/describe";
import { ServiceError } from "@/lib/services/errors";
import { readFolderLayers } from "@/lib/services/scan/scan-folders";
import { callServer, type ServerOptions } from "../api-client";
import { printResult } from "../output";

type ReadOptions = ServerOptions & { repo?: string };

function toLines(settings: SettingView[]): string[] {
  const width = Math.max(...settings.map(({ key }) => key.length));
  return settings.map(({ key, value, layer }) => `${key.padEnd(width)}  ${settingText(value).padEnd(6)}  ${layer}`);
}

async function readSettings(options: ReadOptions): Promise<SettingView[]> {
  if (options.repo === undefined)
    return (await callServer<{ settings: SettingView[] }>(options, "GET", "/config")).settings;
  const { layers, problems } = await readFolderLayers(options.repo);
  const [problem] = problems;
  if (problem) throw new ServiceError("invalid", `${problem.file}:${problem.line}: ${problem.message}`);
  return describeLayers(layers);
}

const printOne = (options: ServerOptions, setting: SettingView): void =>
  printResult(options, setting, () => toLines([setting]));

/** A wrong key is caught here, before it could bend the request's path. */
const pathOf = (key: string): string => `/config/${pickSetting(describeLayers({}), key).key}`;

export async function list(options: ReadOptions): Promise<void> {
  const settings = await readSettings(options);
  printResult(options, { settings }, () => toLines(settings));
}

export async function get(key: string, options: ReadOptions): Promise<void> {
  printOne(options, pickSetting(await readSettings(options), key));
}

export async function set(key: string, value: string, options: ServerOptions): Promise<void> {
  printOne(options, await callServer(options, "PUT", pathOf(key), { value }));
}

export async function unset(key: string, options: ServerOptions): Promise<void> {
  printOne(options, await callServer(options, "DELETE", pathOf(key)));
}
