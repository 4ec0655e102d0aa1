import { argumentsIn, dotted, isNamed, lastNameOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Term, TermOf } from "@/lib/formats/test-code/anatomy/terms";
import { isLooserText } from "./patterns";
import { isSame, keyOf, quote } from "./terms";

const ANYTHING =
  /^(?:expect\.any(?:thing)?|(?:\w+\.)*ANY|mock\.Anything\w*|gomock\.Any|(?:sinon\.)?match\.\w+|(?:\w*(?:Mockito|Matchers)\.)?(?:any(?:[A-Z]\w*)?|isA|notNull|isNotNull|nullable))$/;
const PARTLY = /^(?:expect\.(?:\w+Containing|stringMatching|closeTo)|(?:sinon\.)?match|(?:pytest\.)?approx)$/;

const isWildcard = (term: Term): boolean => ANYTHING.test(dotted(term));
const isPartial = (term: Term): boolean => term.kind === "call" && PARTLY.test(dotted(term));
const unwrapped = (term: Term): Term => (lastNameOf(term) === "eq" ? argumentsIn(term)[0] : undefined) ?? term;

function firstOf<Item>(items: Item[], find: (item: Item, at: number) => string | null): string | null {
  return items.map(find).find(Boolean) ?? null;
}

function ofFields(was: TermOf<"record">, now: TermOf<"record">, isOpen: boolean): string | null {
  const values = new Map(now.fields.map(({ key, value }) => [keyOf(key), value]));
  const dropped = was.fields.filter(({ key }) => !values.has(keyOf(key)));
  if (isOpen && dropped.length > 0 && now.fields.length < was.fields.length)
    return `any ${dropped.map(({ key }) => textIn(key) ?? quote(key)).join(" and any ")}`;
  return firstOf(was.fields, ({ key, value }) => {
    const next = values.get(keyOf(key));
    return next ? looserValue(value, next, isOpen && value.kind === "record") : null;
  });
}

function ofItems(was: Term[], now: Term[], isOpen: boolean): string | null {
  const dropped = was.filter((item) => !now.some((other) => isSame(item, other)));
  if (isOpen && dropped.length > 0 && dropped.length === was.length - now.length)
    return `a result without ${quote(dropped[0])}`;
  if (was.length !== now.length) return null;
  return firstOf(was, (item, at) => looserValue(item, now[at] as Term, false));
}

/**
 * What an expected value now lets through, in words. Null if it is as strict, however different.
 * Where `isOpen`, the result may hold more than is listed, so to list less is to accept more.
 */
export function looserValue(before: Term, after: Term, isOpen: boolean): string | null {
  const [was, now] = [unwrapped(before), unwrapped(after)];
  if (isSame(was, now)) return null;
  if (isWildcard(was)) return argumentsIn(was)[0] && /anything$/i.test(dotted(now)) ? "a value of any type" : null;
  if (isWildcard(now) || (isPartial(now) && !isPartial(was))) return `${quote(now)} in place of ${quote(was)}`;
  const [[inner], [next]] = [argumentsIn(was), argumentsIn(now)];
  if (isPartial(now) && inner && next) return looserValue(inner, next, true);
  if (was.kind === "record" && now.kind === "record")
    return ofFields(was, now, isOpen && isNamed(was) === isNamed(now));
  if (was.kind === "list" && now.kind === "list") return ofItems(was.items, now.items, isOpen);
  if (was.kind === "call" && now.kind === "call" && isSame(was.callee, now.callee))
    return ofItems(was.args, now.args, false);
  return isOpen && isLooserText(was, now, [false, false])
    ? `anything with ${quote(now)}, not only ${quote(was)}`
    : null;
}
