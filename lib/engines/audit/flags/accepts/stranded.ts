import { dotted, lastNameOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import type { Term, TermOf } from "@/lib/formats/test-code/anatomy/terms";
import { contains, type Span } from "@/lib/formats/test-code/model";
import { afterLast } from "@/lib/formats/text";
import type { Version } from "../change";
import { constantsOf, truthOf } from "../disabled/truth";
import { claimKey } from "./align";
import { type Loss, type Survivor, siteIn } from "./loss";
import { callsIn, stepsIn } from "./terms";

/** A stretch of a test in which a check cannot fail it. */
type Dead = Pick<Loss, "words" | "isNote"> & { at: Span };

const NO_TURN = "now makes this check in a loop over nothing";

/** Only where it is written out, since a variable that starts empty may be filled later. */
function isEmpty(term: Term | null): boolean {
  if (term?.kind === "list") return term.items.length === 0;
  if (term?.kind === "record") return term.fields.length === 0;
  if (term?.kind !== "call") return false;
  if (dotted(term) !== "range")
    return term.args.length === 0 && /^(?:list|tuple|set|(?:List|Set)\.of|Collections\.empty\w+)$/.test(dotted(term));
  const [first = Number.NaN, second] = term.args.map((arg) => Number(textIn(arg) ?? Number.NaN));
  return term.args.length < 3 && (second === undefined ? first <= 0 : second <= first);
}

function deadIn(call: TermOf<"call">, { file, anatomy: { test } }: Version): Dead | [] {
  const [name, [first], at] = [lastNameOf(call), call.args, call];
  if (/^(?:forEach|map)$/.test(name) && call.callee.kind === "member" && isEmpty(call.callee.owner))
    return { at, words: NO_TURN };
  if (file.model.language !== "java" || !first) return [];
  const textOf = ({ start, end }: Span): string => file.text.slice(start, end);
  if (/^assertThrows/.test(name) && /^(?:Assertion\w*Error|Error|Throwable)$/.test(lastNameOf(first)))
    return { at, words: "now passes when this check fails, as its failure is expected" };
  if (name === "assumingThat") {
    const truth = truthOf(first, constantsOf(file));
    const words = `now passes without this check unless \`${textOf(first)}\``;
    return truth ? [] : { at, words, isNote: truth === null };
  }
  // A handler or a future may carry the failure back.
  const isLost = name === "Thread" && !/\bcatch\b|UncaughtException|FutureTask|\)\.run\(\)/.test(textOf(test.body));
  return isLost ? { at, words: "now makes this check in another thread, where its failure is lost" } : [];
}

/** The test's checks, each with the dead stretch that holds it, or holds the call to its helper. */
function placed(version: Version): { check: Assertion; dead: Dead | undefined }[] {
  const { steps, assertions } = version.anatomy;
  const calls = callsIn(steps);
  const stretches: Dead[] = [
    ...stepsIn(steps).flatMap((at) => (at.kind === "loop" && isEmpty(at.over) ? { at, words: NO_TURN } : [])),
    ...calls.flatMap((call) => deadIn(call, version)),
  ];
  const holds = ({ at }: Dead, { site, via: [helper] }: Assertion): boolean => {
    const places = helper ? calls.filter((call) => lastNameOf(call) === afterLast(".", helper)) : [site];
    return places.length > 0 && places.every((place) => contains(at, place) && place.start > at.start);
  };
  return assertions.map((check) => ({ check, dead: stretches.find((each) => holds(each, check)) }));
}

/** Checks that read as before, and have moved to where they cannot fail the test. */
export function stranded({ before, after }: Survivor): Loss[] {
  const news = placed(after);
  if (!news.some(({ dead }) => dead)) return [];
  // A test of an assertion expected its failure already, in another way.
  const { start, end } = before.anatomy.test;
  if (/Assertion\w*Error|\bThrowable\b/.test(before.file.text.slice(start, end))) return [];
  const live = (all: typeof news): Map<string, Assertion> =>
    new Map(all.flatMap(({ check, dead }) => (dead ? [] : [[claimKey(check), check] as const])));
  const [olds, kept] = [live(placed(before)), live(news)];
  return news.flatMap(({ check, dead }) => {
    const was = !kept.has(claimKey(check)) && olds.get(claimKey(check));
    if (!was || !dead) return [];
    const { at, ...loss } = dead;
    return { ...loss, was, now: siteIn(after.file, at) };
  });
}
