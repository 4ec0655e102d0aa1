import { setFlagsFromString } from "node:v8";

/**
 * By default V8 spends nearly as long optimising a scan or an upload as running it, and compiles each pattern twice.
 * Call this once most modules are loaded, since Node's own load slowly after a flag has changed.
 */
export function optimiseOnlyHotCode(): void {
  // Later versions of V8 have no such budget, and complain of a flag that they do not know.
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString("--interrupt-budget=400000");
  setFlagsFromString("--no-regexp-tier-up");
}
