import { argumentsIn, fieldIn, lastNameOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import { isSame, quote } from "./terms";

const QUERY = /^(?:get|find)(?:All)?By[A-Z]/;

/** In Testing Library and Playwright, what an element must say is in the query that finds it. */
export function looserQuery(was: Assertion, now: Assertion): string | null {
  const name = lastNameOf(was.subject);
  if (!QUERY.test(name) || name !== lastNameOf(now.subject) || was.relation !== "present" || was.isNegated) return null;
  const [[text, options], [nextText, nextOptions]] = [argumentsIn(was.subject), argumentsIn(now.subject)];
  const label = fieldIn(options, "name");
  if (isSame(text, nextText)) return label && !nextOptions ? `an element of any name, not only ${quote(label)}` : null;
  if (text?.kind !== "literal" || text.type !== "string" || nextText?.kind !== "literal") return null;
  const piece = nextText.type === "pattern" && /^\/([\w ]+)\/\w*$/.exec(textIn(nextText) ?? "")?.[1];
  const isPiece = piece && piece.length < text.value.length && text.value.toLowerCase().includes(piece.toLowerCase());
  return isPiece ? `any element that matches ${quote(nextText)}, where it needed ${quote(text)}` : null;
}
