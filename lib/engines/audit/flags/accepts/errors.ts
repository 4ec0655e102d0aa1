import { argumentsIn, dotted, fieldIn, isOperation, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import type { Term } from "@/lib/formats/test-code/anatomy/terms";
import { afterLast } from "@/lib/formats/text";
import { isLooserText } from "./patterns";
import { literalsIn, quote, readsError } from "./terms";
import { looserValue } from "./values";

/** The higher, the more types descend from it. */
const BREADTH: Record<string, number> = {
  RuntimeException: 1,
  Error: 2,
  Exception: 2,
  Warning: 2,
  Throwable: 3,
  BaseException: 3,
  Object: 4,
  object: 4,
};

/** Well-known types of the standard libraries, by their parents. */
const CHILDREN: Record<string, RegExp> = {
  LookupError: /^(?:Key|Index)Error$/,
  ArithmeticError: /^(?:ZeroDivision|Overflow)Error$/,
  OSError: /^(?:File(?:NotFound|Exists)|Permission|Connection\w*|Timeout|\w+ADirectory)Error$/,
  ValueError: /^(?:Unicode\w*|JSONDecode)Error$/,
  IOException: /^(?:FileNotFound|EOF|NoSuchFile|Socket\w*)Exception$/,
  IllegalArgumentException: /^NumberFormatException$/,
  IndexOutOfBoundsException: /^\w+IndexOutOfBoundsException$/,
};

const nameOf = (type: Term): string => afterLast(".", (dotted(type) || quote(type)).replace(/\.class$/, ""));
const typesIn = (term: Term): Term[] => (term.kind === "list" ? term.items : [term]);

/** Whether the types in `now` take in all those in `was`, and more. */
export function isBroader(was: Term[], now: Term[]): boolean {
  const [old, next] = [was.flatMap(typesIn).map(nameOf), now.flatMap(typesIn).map(nameOf)];
  const isAbove = (parent: string, child: string): boolean =>
    (BREADTH[parent] ?? 0) > (BREADTH[child] ?? 0) ||
    (parent !== child && child.endsWith(parent)) ||
    Boolean(CHILDREN[parent]?.test(child));
  const isKept = old.every((child) => next.some((parent) => parent === child || isAbove(parent, child)));
  return old.length > 0 && isKept && next.some((type) => !old.includes(type));
}

const isText = (term: Term): boolean =>
  term.kind === "literal" ||
  isOperation(term, "+", "%") ||
  /(?:escape|compile|RegExp|format|Sprintf|[mM]essage|[mM]sg)$/.test(dotted(term));

/** `new TypeError("a")` and `{ name, message }` say both what the error is and what it says. */
function detailsOf({ expected }: Assertion): { types: Term[]; texts: Term[] } {
  const parts = expected.flatMap((term) => {
    if (term.kind === "call" && !isText(term)) return [term.callee, ...argumentsIn(term).filter(isText)];
    const message = fieldIn(term, "message");
    if (!message || term.kind !== "record") return [term];
    return term.fields.length > 1 ? [term, message] : [message];
  });
  return { types: parts.filter((term) => !isText(term)), texts: parts.filter(isText) };
}

const takesExpression = ({ matcher }: Assertion): boolean => /^(?:raises|warns)$|Regex/.test(matcher);
const WHOLE_MESSAGE = /(?:EqualErrorf?|hasMessage|withMessage)$/;
const PART_OF_MESSAGE = /(?:ErrorContainsf?|Message(?:Containing|StartingWith|EndingWith|Matching))$/;

export const needsWholeMessage = ({ matcher, expected }: Assertion): boolean =>
  WHOLE_MESSAGE.test(matcher) || (matcher === "assert.Error" && expected.length > 0);

/** Where a check of an error's whole message gave way to a search in it. */
export function searchedMessage(was: Assertion, others: Assertion[]): Assertion | undefined {
  const isSearch = ({ relation, isNegated }: Assertion): boolean =>
    /^(?:includes|matches)$/.test(relation) && !isNegated;
  const about = others.filter(({ subject }) => readsError(subject, was.subject));
  return needsWholeMessage(was) && about.every(isSearch) ? about[0] : undefined;
}

export const isErrorSnapshot = ({ matcher }: Assertion): boolean => matcher.startsWith("toThrowErrorMatching");

/** Where an error's snapshot gave way to a plain check that something fails. */
export function looserThanSnapshot(was: Assertion, now: Assertion): string | null {
  const whole = literalsIn(was.expected)
    .join("")
    .replace(/^\W*(?:\w*Error: )?|\W*$/g, "");
  const part = textIn(now.expected[0]);
  const isLess = now.expected.length === 0 || (part !== null && part.length < whole.length && whole.includes(part));
  return isLess && !now.isNegated ? "an error with another message than its snapshot's" : null;
}

/** For two assertions that something fails. */
export function looserError(was: Assertion, now: Assertion): string | null {
  const [old, next] = [detailsOf(was), detailsOf(now)];
  const [[type], [text], [nextText]] = [old.types, old.texts, next.texts];
  const isAnyType = !type || (BREADTH[nameOf(type)] ?? 0) > 1;
  if (now.expected.length === 0 && (text || !isAnyType)) return `any error, not only ${quote(was.expected[0])}`;
  if (isBroader(old.types, next.types))
    return `any ${next.types.map((each) => quote(each)).join(" or ")}, not only ${quote(type)}`;
  if (text && !nextText && (type || isBroader([text], next.types)))
    return `an error with any message, not only ${quote(text)}`;
  if (!isAnyType && text && next.types.length === 0) return `an error of any type, not only ${quote(type)}`;
  if (was.matcher === "assertThrowsExactly" && now.matcher === "assertThrows") return `subtypes of ${quote(type)}`;
  const [fields, nextFields] = [was.expected[0], now.expected[0]];
  const fewer = fields?.kind === "record" && nextFields?.kind === "record" && looserValue(fields, nextFields, true);
  if (fewer) return fewer;
  if (!text || !nextText || needsWholeMessage(now)) return null;
  const isShorter =
    isLooserText(text, nextText, [takesExpression(was), takesExpression(now)]) ||
    (needsWholeMessage(was) && PART_OF_MESSAGE.test(now.matcher));
  return isShorter ? `any error whose message has ${quote(nextText)}, where it needed ${quote(text)}` : null;
}
