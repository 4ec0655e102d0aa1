import { methodOf } from "./actions";
import { withCall } from "./inputs/calls";
import type { Driven } from "./model";
import type { Variant } from "./variants";

const using = (method: string): Variant => ({
  label: `${method} for its method`,
  apply: (action) => withCall(action, () => ({ method })),
});

/** Every server can parse it, and no route means to serve it. The usual methods may each be a route of their own. */
export const UNUSED_METHOD: Variant = using("PROPFIND");

/** Never DELETE, and never PUT with no body: either may be a real route that empties a record. */
export function methodVariants(good: Driven): Variant[] {
  const method = methodOf(good);
  const others = method === "POST" ? ["PUT", "PATCH"] : ["POST", "PATCH"];
  return method ? [...others.filter((other) => other !== method).map(using), UNUSED_METHOD] : [];
}
