import { setFlagsFromString } from "node:v8";

/**
 * For a command that runs much code briefly. By default V8 spends nearly as long optimising a scan as running it, and
 * compiles each pattern twice. Call it once modules are loaded: Node's own load slowly after a flag has changed.
 */
export function optimiseOnlyHotCode(): void {
  // Later versions of V8 have no such budget, and complain of a flag that they do not know.
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString("--interrupt-budget=400000");
  setFlagsFromString("--no-regexp-tier-up");
}

/**
 * For a command that parses code and then ends. Optimising a grammar's WebAssembly takes about half a second of
 * processor time, which so short a run never wins back, and the process cannot exit until it is done.
 */
export function skipOptimisingGrammars(): void {
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
}
