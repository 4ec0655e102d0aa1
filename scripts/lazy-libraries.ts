import { build, type Plugin } from "esbuild";

/** Large libraries that most runs never call, because a quick reader takes the usual input. By the file that each becomes. */
const LIBRARIES = { ajv: "ajv/dist/2020.js", yaml: "yaml", "markdown-it": "markdown-it" };
const fileOf = (name: string): string => `./library-${name}.cjs`;

/** A module with the library's exports, which loads it when one is first used. A default export must be a function. */
async function standInFor(name: string, library: string): Promise<string> {
  const names = Object.keys(await import(library)).filter((key) => key !== "default" && key !== "__esModule");
  return `
    let loaded;
    const load = () => (loaded ??= require("${fileOf(name)}"));
    module.exports = (...args) => (load().default ?? load())(...args);
    for (const key of ${JSON.stringify(names)}) Object.defineProperty(module.exports, key, { get: () => load()[key] });`;
}

/** Bundles each library apart, into `outdir`. The plugin keeps it from slowing the start of every command. */
export async function lazyLibraries(outdir: string): Promise<Plugin> {
  const entries = Object.entries(LIBRARIES);
  await build({
    entryPoints: entries.map(([name, library]) => ({ in: library, out: `library-${name}` })),
    outdir,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "node",
    target: "node20",
    logLevel: "warning",
  });
  return {
    name: "lazy-libraries",
    setup({ onResolve, onLoad }) {
      for (const [name, library] of entries) {
        onResolve({ filter: new RegExp(`^${library}$`) }, () => ({ path: name, namespace: name }));
        onResolve({ filter: /./, namespace: name }, ({ path }) => ({ path, external: true }));
        onLoad({ filter: /./, namespace: name }, async () => ({ contents: await standInFor(name, library) }));
      }
    },
  };
}
