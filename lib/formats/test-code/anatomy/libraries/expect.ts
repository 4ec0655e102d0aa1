import * as build from "../build";
import type { Term } from "../terms";
import type { Chain } from "./chain";
import type { Reading } from "./claims";
import { between, type Claim, claim, claimOf, outcomeOf } from "./claims";
import { CYPRESS, EXPECT } from "./words";

const EXPECT_OWNERS = /^(?:chai|Code|vitest|t|ctx|context|this|test|globalThis)$/;
const CONNECTIVES =
  /^(?:to|be|been|is|that|which|and|has|have|with|at|of|same|but|does|not|deep|own|nested|resolves|rejects|eventually|should)$/;
const KEYED = /^(?:toHaveProperty|property|ownProperty|toHaveAttribute|toHaveCSS|toHaveJSProperty|header)$/;

const keyed = (subject: Term, key: Term): Term =>
  key.kind === "literal"
    ? key.value.split(".").reduce((owner, name) => build.member(key, owner, name), subject)
    : build.operation(key, "[]", subject, key);

function openerIn({ links, language }: Chain): number {
  return links.findLastIndex(({ name, args }, at) => {
    if (name === "should") return language === "javascript" && (at > 0 || args !== null);
    const before = links[at - 1];
    if (/^(?:soft|poll|element)$/.test(name)) return before?.name === "expect" && !before.args;
    return (
      /^(?:expect|assume)$/.test(name) &&
      args !== null &&
      (!before || (!before.args && EXPECT_OWNERS.test(before.name)))
    );
  });
}

/** `expect(x).not.toBe(1)`, `expect(x).to.have.property("a").that.equals(1)` and `x.should.equal(1)`. */
export function readExpect(chain: Chain): Reading | null {
  const { links, last, args, language } = chain;
  const at = openerIn(chain);
  const opener = links[at];
  if (!opener) return null;
  if (opener === last || (!last.args && CONNECTIVES.test(last.name))) return { claims: [] };
  const middle = links.slice(at + 1, -1);
  const has = (name: string): boolean => middle.some((link) => link.name === name);
  const given = opener.args ? opener.args[0] : opener.owner;
  const subject = middle.reduce(
    (owner, link) =>
      owner && KEYED.test(link.name) && link.args?.[0]
        ? keyed(owner, link.args[0])
        : owner && /^length(?:Of)?$/.test(link.name) && !link.args
          ? build.member(owner, owner, "length")
          : owner,
    opener.name === "poll" ? outcomeOf(given) : given,
  );
  const word = EXPECT.get(last.name);
  // A matcher that is named and not called checks nothing.
  if (!last.args && /^to[A-Z]/.test(last.name)) return { claims: [] };
  if (/^(?:within|toBeWithin)$/.test(last.name) && args[1] && !has("not")) return { claims: between(subject, args) };
  let made = word ? claimOf(word, subject, args, language) : claim("unknown", subject, args);
  if (made.relation === "resembles" && ["include", "contain", "any"].some(has))
    made = { ...made, relation: "includes" };
  if (subject && args[0] && KEYED.test(last.name))
    made = claim(args[1] ? "equals" : "present", keyed(subject, args[0]), args.slice(1, 2));
  const isPromised = has("resolves") || has("rejects") || has("eventually") || opener.name === "poll";
  const isNegated = made.isNegated !== has("not");
  if (!has("rejects")) return { claims: [{ ...made, isNegated }], isPromised };
  const error = subject ? build.operation(subject, "error", subject) : null;
  const isAboutError = made.relation !== "fails" && made.relation !== "type";
  if (!isAboutError && !isNegated) return { claims: [claim("fails", subject, made.expected)], isPromised };
  return {
    claims: [claim("fails", subject), { ...made, subject: made.subject === subject ? error : made.subject, isNegated }],
    isPromised,
  };
}

/** Cypress's `.should("not.have.text", "a")`, and each `.and(…)` after it. The element goes on unchanged. */
export function readCypress({ last: { name, owner }, args: [chainer, ...args], path }: Chain): Reading | null {
  const words = owner && /^(?:should|and)$/.test(name) && path.startsWith("cy.") && build.textIn(chainer)?.split(".");
  if (!owner || !words) return null;
  const matcher = words.at(-1) ?? "";
  const [word, [key, value]] = [CYPRESS.get(matcher) ?? EXPECT.get(matcher), args];
  let made = word
    ? claimOf(word, owner, args, "javascript")
    : claim("unknown", build.member(owner, owner, matcher), args);
  if (key && /^(?:attr|prop|property|css)$/.test(matcher))
    made = claim(value ? "equals" : "present", keyed(owner, key), args.slice(1));
  else if (words.includes("length") && matcher !== "length") made.subject = build.member(owner, owner, "length");
  else if (made.relation === "equals" && words.some((each) => /^(?:contain|include)$/.test(each)))
    made.relation = "includes";
  return { claims: [{ ...made, isNegated: made.isNegated !== words.includes("not") }], value: owner };
}

/** supertest's `.expect(200, body)` and `.expect("Header", value)`. The request goes on unchanged. */
export function readResponse({ last: { name, owner }, args, isHandle }: Chain): Reading | null {
  if (name !== "expect" || !owner) return null;
  const about = (aspect: string, value: Term): Claim =>
    claim(
      value.kind === "literal" && value.type === "pattern" ? "matches" : "equals",
      build.member(owner, owner, aspect),
      [value],
    );
  const [first, second] = args.filter(
    (arg, at) => !isHandle(arg) && !(at > 0 && (arg.kind === "function" || /^(?:cb|done)$/.test(build.dotted(arg)))),
  );
  if (!first || first.kind === "function") return { claims: first ? [] : [claim("unknown", owner)], value: owner };
  const isStatus = first.kind === "literal" ? first.type === "number" : /status|code/i.test(build.dotted(first));
  if (isStatus) return { claims: [about("status", first), ...(second ? [about("body", second)] : [])], value: owner };
  return {
    claims: [second ? about(`header ${build.textIn(first)?.toLowerCase()}`, second) : about("body", first)],
    value: owner,
  };
}
