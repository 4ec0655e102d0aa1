import * as build from "../build";
import type { Term } from "../terms";
import type { Chain } from "./chain";
import { type Claim, claim, claimOf, outcomeOf, type Reading } from "./claims";
import { vocabulary } from "./vocabulary";

const MATCHERS = vocabulary({
  equals: `Equal BeIdenticalTo BeComparableTo HaveExactElements BeNil=null BeZero=0 BeEmpty@length=0 HaveLen@length
    HaveHTTPStatus@status`,
  resembles: "BeEquivalentTo ConsistOf MatchJSON MatchYAML MatchXML",
  includes: "ContainSubstring ContainElement ContainElements HavePrefix@start HaveSuffix@end HaveKey@keys",
  matches: "MatchRegexp",
  "one-of": "BeElementOf",
  truthy: "BeTrue !BeFalse",
  type: "BeAssignableToTypeOf",
  fails: "HaveOccurred !Succeed MatchError Panic PanicWith",
});
/** By the first argument of `BeNumerically` and `BeTemporally`. */
const COMPARISONS: Record<string, Claim["relation"]> = {
  "==": "equals",
  ">": "above",
  ">=": "at-least",
  "<": "below",
  "<=": "at-most",
};
const OPENER = /^(?:Expect|Ω|Eventually|Consistently)(WithOffset)?$/;
const VERB = /^(?:To|Should|(NotTo|ToNot|ShouldNot))$/;
const TAKES_ITEMS = /^(?:HaveExactElements|ConsistOf|ContainElements|BeElementOf)$/;
const COMBINING = /^(?:Not|And|Or|SatisfyAll|SatisfyAny|Be(?:Numerically|Temporally)|HaveKeyWithValue|HaveField)$/;

const isMatcher = (term: Term): boolean =>
  term.kind === "call" && (MATCHERS.has(build.lastNameOf(term)) || COMBINING.test(build.lastNameOf(term)));
const isInUse = ({ text }: Chain): boolean => text.includes('"github.com/onsi/g');

/** Whether a call only makes a matcher, or tells Ginkgo of a step. */
export const isOfGomega = (chain: Chain): boolean =>
  (isMatcher(chain.term) || /^(?:By|GinkgoHelper|New(?:Gomega)?WithT)$/.test(chain.last.name)) && isInUse(chain);

function ofAlternatives(subject: Term, matcher: Term): Claim {
  const choices = build.argumentsIn(matcher).flatMap((each) => ofMatcher(subject, each, false));
  const values = choices.flatMap(({ relation, isNegated, expected }) =>
    relation === "equals" && !isNegated ? expected : [],
  );
  return values.length === choices.length
    ? claim("one-of", subject, [build.list(matcher, values)])
    : claim("unknown", subject, [matcher]);
}

function ofSingle(subject: Term, matcher: Term): Claim {
  const [name, args] = [build.lastNameOf(matcher), build.argumentsIn(matcher)];
  if (/^(?:Or|SatisfyAny)$/.test(name)) return ofAlternatives(subject, matcher);
  if (/^Be(?:Numerically|Temporally)$/.test(name)) {
    const relation = COMPARISONS[build.textIn(args[0]) ?? ""];
    if (relation && args.length === 2) return claim(relation, subject, args.slice(1));
    const near = { sense: "near", isNegated: false, isExpectedFirst: false, aspect: null, implied: null } as const;
    return claimOf(near, subject, args.slice(1), "go");
  }
  const word = MATCHERS.get(name);
  const isSpread = TAKES_ITEMS.test(name) && !(args.length === 1 && args[0]?.kind === "list");
  return word
    ? claimOf(word, subject, isSpread ? [build.list(matcher, args)] : args, "go")
    : claim("unknown", subject, [matcher]);
}

function ofMatcher(subject: Term, matcher: Term, isNegated: boolean): Claim[] {
  if (matcher.kind !== "call") return [claim("unknown", subject, [matcher], isNegated)];
  const [name, [first, second]] = [build.lastNameOf(matcher), matcher.args];
  if (name === "Not" && first) return ofMatcher(subject, first, !isNegated);
  if (/^(?:And|SatisfyAll)$/.test(name) && !isNegated)
    return matcher.args.flatMap((each) => ofMatcher(subject, each, false));
  if (/^Have(?:KeyWithValue|Field)$/.test(name) && first && second) {
    const field = name === "HaveField" && build.textIn(first);
    const part = field ? build.member(first, subject, field) : build.operation(first, "[]", subject, first);
    return isMatcher(second) ? ofMatcher(part, second, isNegated) : [claim("equals", part, [second], isNegated)];
  }
  const made = ofSingle(subject, matcher);
  return [{ ...made, isNegated: made.isNegated !== isNegated }];
}

/** `Expect(x).To(Equal(1))`, `Eventually(f).ShouldNot(BeNil())`, and Ginkgo's `Fail`. */
export function readGomega(chain: Chain): Reading | null {
  const { links, last, args, path } = chain;
  if (/^(?:ginkgo\.)?Fail$/.test(path) && isInUse(chain)) return { claims: [], isFailure: true };
  const opener = links.find(({ name, args }) => args?.length && OPENER.test(name));
  if (!opener) return null;
  const [verb, [matcher]] = [VERB.exec(last.name), args];
  if (!verb || !matcher) return isInUse(chain) ? { claims: [] } : null;
  const subject = outcomeOf(opener.args?.[Number(opener.name.endsWith("WithOffset"))]);
  return { claims: subject ? ofMatcher(subject, matcher, Boolean(verb[1])) : [] };
}
