import { setFlagsFromString } from "node:v8";

/**
 * By default V8 spends nearly as long optimising a scan or an upload as running it.
 * Call this once most modules are loaded, since Node's own load slowly after a flag has changed.
 * Only a budget is safe to change in a running process: a flag that changes how code is compiled is not.
 */
export function optimiseOnlyHotCode(): void {
  // Later versions of V8 have no such budget, and complain of a flag that they do not know.
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString("--interrupt-budget=400000");
}
