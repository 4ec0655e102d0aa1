import * as build from "../build";
import type { Term } from "../terms";
import type { Chain, Link } from "./chain";
import { between, type Claim, claim, claimOf, type Reading, times } from "./claims";
import { ASSERT_THAT } from "./words";

const DESCRIPTIONS = /^(?:as|describedAs|with\w+|using\w+|ignoring\w+|overridingErrorMessage|inOrder|isWithin|that)$/;
const PROJECTIONS =
  /^(?:extracting|flatExtracting|filteredOn|first|last|element|singleElement|asString|get|cause|rootCause|hasMessageThat|hasCauseThat)$/;
const THROWN = /^assertThat(?:ThrownBy|Code|\w*Exception\w*)$/;

const isMatcher = (term: Term): boolean =>
  term.kind === "call" &&
  (ASSERT_THAT.has(build.lastNameOf(term)) || /^(?:is|not|allOf|anyOf)$/.test(build.lastNameOf(term)));

/** For a library that takes either. */
export const ofValueOrMatcher = (subject: Term, given: Term): Claim[] =>
  isMatcher(given) ? ofMatcher(subject, given, false) : [claim("equals", subject, [given])];

export function ofMatcher(subject: Term, matcher: Term, isNegated: boolean): Claim[] {
  const [name, args] = [matcher.kind === "call" ? build.lastNameOf(matcher) : "", build.argumentsIn(matcher)];
  const [inner] = args;
  if (inner && (name === "is" || name === "not")) {
    const flipped = isNegated !== (name === "not");
    return isMatcher(inner) ? ofMatcher(subject, inner, flipped) : [claim("equals", subject, [inner], flipped)];
  }
  if (name === "allOf" && !isNegated) return args.flatMap((each) => ofMatcher(subject, each, false));
  const choices = name === "anyOf" ? args.flatMap((each) => ofMatcher(subject, each, false)) : [];
  if (choices.length > 0 && choices.every((each) => each.relation === "equals" && !each.isNegated))
    return [
      claim(
        "one-of",
        subject,
        [
          build.list(
            matcher,
            choices.flatMap(({ expected }) => expected),
          ),
        ],
        isNegated,
      ),
    ];
  const made =
    ofWord(name === "contains" ? "containsExactly" : name, subject, args) ?? claim("unknown", subject, [matcher]);
  return [{ ...made, isNegated: made.isNegated !== isNegated }];
}

function ofWord(name: string, subject: Term | undefined, args: Term[]): Claim | undefined {
  const word = ASSERT_THAT.get(name);
  const isOfItems =
    /^(?:contains(?:Exactly|InAnyOrder|Only|ExactlyInAnyOrder)|is(?:Not)?In|isAnyOf|oneOf|isOneOf|exactly)$/.test(name);
  return word && claimOf(word, subject, isOfItems && args[0] ? [build.list(args[0], args)] : args, "java");
}

/** Truth's `Expect` collects failures, and reports them when the test ends. */
const isTruthRule = (owner: Term | null | undefined): boolean =>
  /^(?:ASSERT|expect|Expect\.create)$/.test(build.dotted(owner));

/** AssertJ, Truth and Hamcrest. */
export function readAssertThat(chain: Chain): Reading | null {
  const { links, last, args } = chain;
  const at = links.findIndex(
    ({ name, args, owner }) =>
      args &&
      (/^assert(?:That|WithMessage|_)$/.test(name) ||
        THROWN.test(name) ||
        (/^(?:that|withMessage)$/.test(name) && isTruthRule(owner))),
  );
  const opener = links[at];
  if (!opener) return null;
  const [subject, matcher] = opener.args?.slice(-2) ?? [];
  if (opener === last && subject && matcher) return { claims: ofMatcher(subject, matcher, false) };
  const rest = links.slice(at + 1);
  if (THROWN.test(opener.name)) return { claims: ofThrown(opener, rest, last) };
  if (opener === last || DESCRIPTIONS.test(last.name) || PROJECTIONS.test(last.name)) return { claims: [] };
  if (last.name === "has" && args.length === 0) return { claims: [] };
  const projected = rest.reduce(
    (owner, link) =>
      link.name === "that"
        ? link.args?.[0]
        : owner && PROJECTIONS.test(link.name)
          ? build.call(owner, build.member(owner, owner, link.name), link.args ?? [])
          : owner,
    subject,
  );
  if (last.name === "isBetween") return { claims: between(projected, args) };
  const within = rest.find(({ name }) => name === "isWithin")?.args;
  return {
    claims: [
      (within ? ofWord("isCloseTo", projected, [...args, ...within]) : ofWord(last.name, projected, args)) ??
        claim("unknown", projected, args),
    ],
  };
}

function ofThrown(opener: Link, rest: Link[], last: Link): Claim[] {
  const isTypeFirst = opener.name.includes("Exception");
  const subject = (isTypeFirst ? rest.find(({ name }) => name === "isThrownBy") : opener)?.args?.[0];
  if (!subject || last.name === "as" || (opener === last && opener.name === "assertThatCode")) return [];
  if (last.name === "doesNotThrowAnyException" || opener.name === "assertThatNoException")
    return [claim("fails", subject, [], true)];
  if (opener === last) return [claim("fails", subject)];
  const type = opener.args?.[0] ?? build.name(subject, opener.name.replace("assertThat", ""));
  return [claim("fails", subject, last.name === "isThrownBy" ? [type] : (last.args ?? []))];
}

/** Mockito's `verify(mock, times(2)).save(x)`, and gomock's `mock.EXPECT().Save(x)`. */
export function readVerify({ links, last, args, term }: Chain): Reading | null {
  const isOpener = (link: Link | undefined): boolean =>
    link?.name === "EXPECT" ||
    (link?.name === "verify" && Boolean(link.args?.length) && /^$|Mockito|[oO]rder/.test(build.dotted(link.owner))) ||
    (link?.name === "should" && build.lastNameOf(link.owner) === "then");
  const opener = links.at(-2);
  if (!opener || !isOpener(opener)) return isOpener(last) && last.name !== "verify" ? { claims: [] } : null;
  const [mock, mode] =
    opener.name === "verify"
      ? (opener.args ?? [])
      : [opener.name === "should" ? build.argumentsIn(opener.owner)[0] : opener.owner, opener.args?.[0]];
  const count =
    build.dotted(mode) === "times" ? build.argumentsIn(mode)[0] : (mode ?? build.literal(term, "number", "1"));
  const isNever = build.lastNameOf(mode) === "never" || build.textIn(count) === "0";
  const expected = [...(args.length > 0 ? [build.list(term, args)] : []), ...(count && !isNever ? [times(count)] : [])];
  const relation = opener.name === "verify" && /[oO]rder/.test(build.dotted(opener.owner)) ? "call-order" : "called";
  return { claims: [claim(relation, mock && build.member(term, mock, last.name), expected, isNever)] };
}
