import type { Runtime } from "./context";

// Next loads a module once for each of its bundles, so the one runtime of the process lives on the global object.
const KEY = Symbol.for("winnow.runtime");
const holder = globalThis as { [KEY]?: Runtime };

export function shareRuntime(runtime: Runtime): void {
  holder[KEY] = runtime;
}

export function sharedRuntime(): Runtime {
  const runtime = holder[KEY];
  if (!runtime) throw new Error('The dashboard must be started with "winnow serve", not with Next directly.');
  return runtime;
}
