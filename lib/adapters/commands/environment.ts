import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

export type Variables = Record<string, string>;

/** Winnow's settings, and those that its database driver and its sign-in library read. */
const OWN_VARIABLE = /^(?:WINNOW_|(?:NEXT)?AUTH_|DATABASE_URL$|PG[A-Z]+$)/i;
const OWN_SECRET = /SECRET|TOKEN|PASSWORD|DATABASE_URL/i;
const SHORTEST_SECRET = 8;

/** Where each tool is told to keep its downloads, under the dependency cache. */
const CACHES = {
  XDG_CACHE_HOME: "xdg",
  npm_config_cache: "npm",
  PNPM_HOME: "pnpm",
  YARN_CACHE_FOLDER: "yarn",
  PIP_CACHE_DIR: "pip",
  UV_CACHE_DIR: "uv",
  GOMODCACHE: "go-modules",
  GOCACHE: "go-build",
  GRADLE_USER_HOME: "gradle",
};

/** They say where this machine's tools are, and how it reaches its registries. */
const MACHINE_VARIABLES = [
  /^(?:(?:JAVA|RUSTUP|COREPACK)_HOME|PYENV_VERSION|PLAYWRIGHT_BROWSERS_PATH|CHROMIUM_PATH)$/,
  /^(?:HTTPS?|ALL|NO)_PROXY$/i,
  /^(?:SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS|REQUESTS_CA_BUNDLE|GIT_SSL_CAINFO)$/,
  /^GO(?:ROOT|PROXY|SUMDB|PRIVATE|TOOLCHAIN)$/,
  /^(?:npm_config_(?:registry|cafile|(?:https_)?proxy)|COREPACK_NPM_REGISTRY|YARN_(?:REGISTRY|NPM_REGISTRY_SERVER))$/i,
  /^PIP_(?:(?:EXTRA_)?INDEX_URL|NO_INDEX|FIND_LINKS|TRUSTED_HOST|PROXY|CERT)$/,
  /^UV_(?:(?:DEFAULT_)?INDEX|(?:EXTRA_)?INDEX_URL|NATIVE_TLS)$/,
];

export const toolVariables = (): string[] =>
  Object.keys(process.env).filter((name) => MACHINE_VARIABLES.some((pattern) => pattern.test(name)));

export const isOwnVariable = (name: string): boolean => OWN_VARIABLE.test(name);

const ownSecrets = (): string[] =>
  Object.entries(process.env).flatMap(([name, value = ""]) =>
    isOwnVariable(name) && OWN_SECRET.test(name) && value.length >= SHORTEST_SECRET ? value : [],
  );

/** The server's values for these names. A secret of Winnow's stays behind, whatever name it goes by. */
export function allowedVariables(names: string[]): Variables {
  const secrets = ownSecrets();
  return Object.fromEntries(
    names.flatMap((name) => {
      const value = process.env[name];
      const isHeldBack = isOwnVariable(name) || secrets.some((secret) => value?.includes(secret));
      return typeof value !== "string" || isHeldBack ? [] : [[name, value]];
    }),
  );
}

/** Also as they are written in JSON and in a URL. */
export function hideValues(text: string, allowed: Variables): string {
  return [...ownSecrets(), ...Object.values(allowed)]
    .flatMap((value) => value.split(/\r?\n/))
    .filter((line) => line.length >= SHORTEST_SECRET)
    .flatMap((line) => [line, JSON.stringify(line).slice(1, -1), encodeURIComponent(line)])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, line) => rest.replaceAll(line, "[hidden]"), text);
}

/** Without what npm added for Winnow itself, so that a repository is never tested with Winnow's own tools. */
export const searchPath = (): string =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.endsWith(join("node_modules", ".bin")))
    .join(delimiter);

export const isInstalled = (program: string): boolean =>
  searchPath()
    .split(delimiter)
    .some((folder) => existsSync(join(folder, program)));

export function cacheVariables(cache: string): Variables {
  return {
    ...Object.fromEntries(Object.entries(CACHES).map(([name, folder]) => [name, join(cache, folder)])),
    MAVEN_OPTS: `-Dmaven.repo.local=${join(cache, "maven")}`,
  };
}
