import * as build from "../build";
import type { Chain } from "./chain";
import { claim, claimOf, type Reading } from "./claims";
import { vocabulary } from "./vocabulary";

const CHECKERS = vocabulary({
  equals: `Equals DeepEquals CmpEquals IsNil=null HasLen@length ShouldEqual !ShouldNotEqual ShouldResemble !ShouldNotResemble
    ShouldBeNil=null ShouldHaveLength@length ShouldBeEmpty@length=0 !ShouldNotBeEmpty@length=0`,
  resembles: "ContentEquals JSONEquals ShouldEqualJSON",
  includes: `Contains ShouldContain !ShouldNotContain ShouldContainSubstring !ShouldNotContainSubstring ShouldStartWith@start
    ShouldEndWith@end`,
  matches: "Matches",
  "one-of": "ShouldBeIn",
  near: "ShouldAlmostEqual",
  above: "ShouldBeGreaterThan",
  "at-least": "ShouldBeGreaterThanOrEqualTo",
  below: "ShouldBeLessThan",
  "at-most": "ShouldBeLessThanOrEqualTo",
  truthy: "IsTrue !IsFalse ShouldBeTrue !ShouldBeFalse",
  present: "IsNotNil NotNil ShouldNotBeNil",
  type: "FitsTypeOf",
  fails: "ErrorMatches ErrorIs ErrorAs Panics PanicMatches ShouldBeError ShouldPanic !ShouldNotPanic",
});

/** gocheck's `c.Assert(x, Equals, 1)`, quicktest's `c.Assert(x, qt.Equals, 1)` and GoConvey's `So(x, ShouldEqual, 1)`. */
export function readChecker({ last, args, isHandle }: Chain): Reading | null {
  if (!/^(?:Assert|Check|So)$/.test(last.name)) return null;
  const at = isHandle(last.owner)
    ? 1
    : args.findIndex((arg, index) => index > 0 && /^(?:qt\.|(?:convey\.)?Should[A-Z])/.test(build.dotted(arg)));
  const [subject, given] = [args[at - 1], args[at]];
  if (!subject || !given) return null;
  const isNegated = build.lastNameOf(given) === "Not";
  const checker = isNegated ? build.argumentsIn(given)[0] : given;
  const word = CHECKERS.get(build.lastNameOf(checker));
  const expected = args.slice(at + 1).filter((arg) => build.lastNameOf(arg) !== "Commentf");
  const made = word ? claimOf(word, subject, expected, "go") : claim("unknown", subject, [given, ...expected]);
  return { claims: [{ ...made, isNegated: made.isNegated !== isNegated }] };
}
