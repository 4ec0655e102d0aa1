import { isRead } from "../actions";
import type { Trial } from "../trial";
import type { Tried } from "../try-out";
import { excerpt } from "./outcome";
import { echoesOf, unescaped, withoutEntities } from "./round-trip";
import { viewsOf } from "./stored";

/** Values that are rightly reduced to a few characters. */
const NORMALISED = /slug|file|path|url|link|key|handle|alias|code|tag/i;

/** Reports text that was accepted, and comes back as other text. What is read back counts before the reply. */
export function reportChangedText(trial: Trial, tried: Tried, sent: string): void {
  const { input, label } = tried.variant;
  if (!input || input.place === "path" || isRead(tried.action) || NORMALISED.test(input.name)) return;
  const shown = viewsOf(tried).map((view) =>
    echoesOf(view, tried.token)
      .filter(({ isWhole }) => isWhole)
      .map(({ text }) => {
        const isExact = view.reply.json !== undefined;
        return {
          text,
          isKept: isExact ? text.toLowerCase() === sent : unescaped(text).toLowerCase() === unescaped(sent),
        };
      }),
  );
  const read = shown.slice(1).flat();
  const echoes = read.length > 0 ? read : shown.flat();
  const [first] = echoes;
  if (!first || echoes.some(({ isKept }) => isKept)) return;
  const message = `With ${label}, ${trial.name} was accepted, but ${sent} came back as ${excerpt(first.text) || "nothing"}`;
  // What is only in a reply, and makes no record, may be a calculation's result.
  if (read.length === 0 && tried.outcome.code !== 201) return;
  // Escaping on the way in loses nothing.
  if (withoutEntities(first.text) === sent) trial.report("LOW", 80, message);
  else trial.report("CRITICAL", 85, message);
}
