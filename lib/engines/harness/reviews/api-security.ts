import type { Problem } from "@/lib/formats/problem";
import { listOf } from "@/lib/formats/sentence";
import { plural } from "@/lib/formats/text";
import { groupBy, memoize, unique } from "../../collections";
import type { HighValue } from "../categories";
import { chiefOf } from "../high-value/checks";
import { anyOf, inWords, SECURITY_TOPICS, type Topic, topicsIn } from "../high-value/words";
import type { Observation } from "../plan";
import type { Gap } from "./gaps";
import { type Findings, observe, type Route } from "./review";
import { placesOf, type Subject } from "./subjects";

const DENIAL = anyOf("den(?:y|ies|ied)|refus\\w+|rejects?|forbid\\w*|blocks?|cannot|unauthori[sz]ed|not allow\\w*");
const ACCESS: Topic[] = ["authentication", "permissions", "tenants"];

const topicsOf = memoize(({ place, value, checks }: Subject): Topic[] => {
  const statuses = checks.flatMap(({ status }) => status ?? []);
  const named = topicsIn([...place.suite, place.title, chiefOf(checks)?.unit].join(" "));
  const isGuard = value.all.includes("security-sensitive-behavior");
  const shown: (Topic | false)[] = [
    statuses.includes(401) && "authentication",
    statuses.includes(403) && "permissions",
    (statuses.length > 0 || value.all.includes("public-contract")) && "contracts",
    value.all.includes("schema-validation") && "schemas",
  ];
  const topics = unique([...named, ...shown.filter((topic) => topic !== false)]);
  // With no word or status to say so, only its input can have made it a test of security.
  return isGuard && !topics.some(isSecurity) ? [...topics, "unsafe input"] : topics;
});

const isSecurity = (topic: Topic): boolean => SECURITY_TOPICS.includes(topic);
const touched = (subjects: Subject[]): Topic[] => unique(subjects.flatMap(topicsOf));
const has = ({ value }: Subject, category: HighValue): boolean => value.all.includes(category);
const saysNo = ({ checks, place }: Subject): boolean =>
  checks.some(({ outcome }) => outcome === "fails" || outcome === "refuses") || DENIAL.test(inWords(place.title));

export function routeApi(subjects: Subject[], problems: Problem[], goal: string): Route {
  const topics = touched(subjects);
  const pressing = unique([...topics, ...problems.flatMap(({ file }) => topicsIn(file))]).filter(isSecurity);
  const asked = topicsIn(goal).filter(isSecurity);
  if (pressing.length > 0) return { need: "required", reason: `The targets touch ${listOf(pressing, 5)}.` };
  if (asked.length > 0) return { need: "required", reason: "The goal is about security." };
  if (topics.length === 0)
    return { need: "not needed", reason: "No test touches an interface, input checks or security." };
  const isAtStake = subjects.some((each) => each.item && each.item.action !== "keep" && topicsOf(each).length > 0);
  const stake = isAtStake ? "and the plan changes tests of that" : "but the plan leaves those tests alone";
  return { need: isAtStake ? "required" : "optional", reason: `The targets touch ${listOf(topics, 5)}, ${stake}.` };
}

function byUnit(subjects: Subject[]): Observation[] {
  return [...groupBy(subjects, ({ checks, place }) => chiefOf(checks)?.unit ?? place.file)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, tests]) => observe(`${name}: ${plural(tests.length, "test")}.`, placesOf(tests)));
}

export function reviewApi(route: Route, subjects: Subject[], problems: Problem[], gaps: Gap[]): Findings {
  if (route.need === "not needed") return { status: "NOT_APPLICABLE" };
  const topics = touched(subjects);
  const relevant = subjects.filter((subject) => topicsOf(subject).length > 0);
  const live = subjects.filter(({ checks, isSkipped }) => checks.length > 0 && !isSkipped);
  const isAccess = (subject: Subject): boolean => topicsOf(subject).some((topic) => ACCESS.includes(topic));
  const denied = live.filter((each) => isAccess(each) && saysNo(each));
  const rejected = live.filter(
    (each) => topicsOf(each).includes("unsafe input") || (has(each, "schema-validation") && saysNo(each)),
  );
  const failing = live.filter((each) => each.value.category === "meaningful-failure-handling");
  const idle = relevant.filter((each) => has(each, "security-sensitive-behavior") && each.isSkipped);

  const missing = (tests: Subject[], calledFor: Topic[], outcome: string): Observation[] => {
    const causes = topics.filter((topic) => calledFor.includes(topic));
    if (tests.length > 0 || causes.length === 0) return [];
    return [observe(`The targets touch ${listOf(causes)}, but no test in them shows ${outcome}.`)];
  };
  const isNamed = (category: HighValue): boolean => gaps.some(({ behaviour }) => behaviour.category === category);
  const sections = {
    Gaps: [
      ...gaps.map(({ behaviour }) => observe(`No test shows that ${behaviour.name}.`)),
      ...idle.map(({ place }) => observe("A test of security is skipped.", [place])),
      ...(isNamed("security-sensitive-behavior") ? [] : missing(denied, ACCESS, "access being denied")),
      ...(isNamed("schema-validation")
        ? []
        : missing(rejected, ["schemas", "unsafe input"], "malformed input being rejected")),
      ...missing([...failing, ...rejected, ...denied], ["the network", "paths"], "a safe failure"),
    ],
    "Malformed input rejected": byUnit(rejected),
    "Access denied": byUnit(denied),
    "Safe failure": byUnit(failing),
  };

  const unseen = problems.flatMap(({ file }) =>
    topicsIn(file).flatMap((topic) => (topics.includes(topic) ? [] : { file, topic })),
  );
  if (unseen.length > 0) {
    const [files, about] = [unique(unseen.map(({ file }) => file)), unique(unseen.map(({ topic }) => topic))];
    const cause = `${listOf(files)} could not be read, and no other target touches ${listOf(about, 9)}.`;
    return { status: "BLOCKED", cause, sections };
  }
  if (relevant.length > 0) return { sections };
  const cause = "The goal is about security, but no test in the targets touches it. Are these the right files?";
  return { status: "NEEDS_CLARIFICATION", cause };
}
