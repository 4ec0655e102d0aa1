import { basename, join } from "node:path";
import { build } from "esbuild";
import { execaNode } from "execa";
import { packageRoot } from "@/lib/adapters/package-root";

/**
 * Bundles a probe as the product is bundled, and returns a function that runs it in a new process, so that nothing is
 * compiled or cached beforehand. A probe takes its input as one JSON argument and prints its result as JSON.
 */
export async function freshProcess<Input, Output>(probe: string): Promise<(input: Input) => Promise<Output>> {
  const outfile = join(packageRoot(), "node_modules", ".cache", "winnow-bench", `${basename(probe, ".ts")}.mjs`);
  await build({
    entryPoints: [join(import.meta.dirname, "probes", probe)],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  return async (input) => JSON.parse((await execaNode(outfile, [JSON.stringify(input)], { nodeOptions: [] })).stdout);
}
