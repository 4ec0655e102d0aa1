import { amountOf } from "@/lib/formats/test-code/anatomy/amount";
import { argumentsIn, fieldIn, lastNameOf } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import type { Term } from "@/lib/formats/test-code/anatomy/terms";
import { afterLast } from "@/lib/formats/text";
import { quote } from "./terms";
import { looserValue } from "./values";

const LOOSER_MATCHER: Record<string, [matcher: string, accepts: string]> = {
  assert_called_with: ["assert_any_call", "other calls after this one"],
  toHaveBeenLastCalledWith: ["toHaveBeenCalledWith", "other calls after this one"],
  toHaveBeenNthCalledWith: ["toHaveBeenCalledWith", "this call at any place among the others"],
  calledWithExactly: ["calledWith", "more arguments after these"],
  calledWith: ["calledWithMatch", "arguments that match only in part"],
};

const countIn = ({ expected }: Assertion): Term | undefined =>
  expected.map((each) => fieldIn(each, "times")).find(Boolean);
const argumentsOf = ({ expected }: Assertion): Term | undefined => expected.find(({ kind }) => kind === "list");
const isOpenEnded = (count: Term): boolean => /^at(?:Least|Most)/.test(lastNameOf(count));
const leastOf = (count: Term): number => (lastNameOf(count) === "atLeastOnce" ? 1 : amountOf(argumentsIn(count)[0]));

/** For assertions that a mock was called. The count and the arguments may be checked apart, so `all` holds each about that mock. */
export function looserCall(was: Assertion, now: Assertion, all: Assertion[]): string | null {
  const [count, args] = [countIn(was), argumentsOf(was)];
  const [nextCount, nextArgs] = [countIn(now) ?? all.map(countIn).find(Boolean), argumentsOf(now)];
  if (args && !nextArgs && !all.some(argumentsOf) && !/^(?:verify|then)\b/.test(now.site.text))
    return `a call with any arguments, not only ${quote(args)}`;
  if (count && !nextCount) return `any number of calls, not only ${quote(count)}`;
  if (count && nextCount && isOpenEnded(nextCount)) {
    const isLower = lastNameOf(nextCount).startsWith("atLeast") && leastOf(nextCount) < leastOf(count);
    if (!isOpenEnded(count) || isLower) return `${quote(nextCount)} calls, not only ${quote(count)}`;
  }
  const [old, next] = [afterLast(".", was.matcher), afterLast(".", now.matcher)];
  if (LOOSER_MATCHER[old]?.[0] === next) return LOOSER_MATCHER[old][1];
  return args && nextArgs ? looserValue(args, nextArgs, false) : null;
}
