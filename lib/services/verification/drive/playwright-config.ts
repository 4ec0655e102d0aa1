/**
 * The text of a module that stands in for the repository's configuration. It keeps all of that but what would reach
 * another server: `webServer` and `baseURL`. It lies outside the checkout, so relative paths are resolved here.
 */
export const configurationOver = (folder: string, file: string | null, isModule: boolean): string => `
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, file, isModule] = ${JSON.stringify([folder, file, isModule])};
const require = createRequire(join(folder, "package.json"));
let own = !file ? {} : isModule ? await import(pathToFileURL(file)) : require(file);
own = (await own.default) ?? own;

function spareChromium() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  try {
    if (existsSync(require("@playwright/test").chromium.executablePath())) return undefined;
  } catch {}
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  return names.flatMap((name) => process.env.PATH.split(delimiter).map((each) => join(each, name))).find(existsSync);
}

function steer(project) {
  const use = { ...own.use, ...project.use, baseURL: process.env.BASE_URL, screenshot: "on" };
  const isChromium = (use.browserName ?? use.defaultBrowserType ?? "chromium") === "chromium" && !use.channel;
  if (isChromium) use.launchOptions = { ...use.launchOptions, executablePath: use.launchOptions?.executablePath ?? spareChromium() };
  const snapshots = project.snapshotDir ?? own.snapshotDir;
  const template = project.snapshotPathTemplate ?? own.snapshotPathTemplate;
  return {
    ...project,
    use,
    testDir: resolve(folder, project.testDir ?? own.testDir ?? "."),
    snapshotDir: snapshots && resolve(folder, snapshots),
    snapshotPathTemplate: template?.replace(/^(?![{/])/, () => folder + "/"),
  };
}

const script = (name) => require.resolve(existsSync(resolve(folder, name)) ? resolve(folder, name) : name);
const scripts = (names) => names && (Array.isArray(names) ? names.map(script) : script(names));

export default {
  ...own,
  testDir: resolve(folder, own.testDir ?? "."),
  projects: (own.projects ?? [{}]).map(steer),
  globalSetup: scripts(own.globalSetup),
  globalTeardown: scripts(own.globalTeardown),
  tsconfig: own.tsconfig && resolve(folder, own.tsconfig),
  reporter: undefined,
  webServer: undefined,
};
`;
