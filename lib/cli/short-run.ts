import { setFlagsFromString } from "node:v8";

/**
 * For a command that parses code and then ends. Optimising a grammar's WebAssembly takes about half a second of
 * processor time, which so short a run never wins back, and the process cannot exit until it is done.
 */
export function skipOptimisingGrammars(): void {
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
}
