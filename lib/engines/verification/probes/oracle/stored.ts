import { isRead } from "../actions";
import type { Outcome } from "../model";
import type { Tried } from "../try-out";
import { claimsSuccess } from "./outcome";
import { itemsOf, valuesNamed } from "./records";

/** The reply, and whatever could be read after it. */
export const viewsOf = ({ outcome, readings }: Pick<Tried, "outcome" | "readings">): Outcome[] =>
  [outcome, ...readings.map((reading) => reading.outcome)].filter(claimsSuccess);

/** What the written record now holds under the varied input's name. Lists hold other records too, and are left out. */
export function storedValues(tried: Tried): unknown[] {
  const name = tried.variant.input?.name;
  if (!name || isRead(tried.action)) return [];
  return viewsOf(tried).flatMap((view) => (itemsOf(view) ? [] : valuesNamed(view.reply.json, name)));
}
