import * as build from "../build";
import type { Term } from "../terms";
import { ofMatcher, ofValueOrMatcher } from "./assert-that";
import type { Chain } from "./chain";
import { type Claim, claim, type Reading } from "./claims";

const partOf = (owner: Term, name: string, keys: Term[]): Term =>
  keys.reduce((whole, key) => build.operation(key, "[]", whole, key), build.member(owner, owner, name));

function ofStatus(status: Term, matcher: Term, name: string): Claim {
  const isClass = /^is\dxx/.test(name);
  return claim(isClass ? "one-of" : "equals", status, [build.name(matcher, name.replace(/^is/, ""))]);
}

/** `status().isOk()`, `jsonPath("$.id").value(1)` and `jsonPath("$.id", is(1))`. */
function ofResultMatcher(response: Term, matcher: Term): Claim[] {
  const [name, args] = [build.lastNameOf(matcher), build.argumentsIn(matcher)];
  const [path, inner] = args;
  if (name === "jsonPath" && path && inner) return ofMatcher(partOf(response, name, [path]), inner, false);
  const aspect = matcher.kind === "call" && matcher.callee.kind === "member" ? matcher.callee.owner : null;
  if (aspect?.kind !== "call") return [claim("unknown", response, [matcher])];
  const [part, value] = [partOf(response, build.lastNameOf(aspect), aspect.args), args.at(-1)];
  if (build.lastNameOf(aspect) === "status" && !value) return [ofStatus(part, matcher, name)];
  if (/^(?:exists|isNotEmpty|doesNotExist)$/.test(name) && !value)
    return [claim("present", part, [], name === "doesNotExist")];
  if (value && /^(?:value|is)$/.test(name)) return ofValueOrMatcher(part, value);
  if (value && /^(?:string|name|attribute|contentType)$/.test(name))
    return ofValueOrMatcher(partOf(part, name, args.slice(0, -1)), value);
  return [claim("unknown", build.member(part, part, name), args)];
}

/** Spring's `andExpect`, and what follows REST Assured's `then()`. The response goes on unchanged. */
export function readJavaResponse({ last: { name, owner }, args, text }: Chain): Reading | null {
  if (!owner) return null;
  if (/^andExpect(?:All)?$/.test(name))
    return { claims: args.flatMap((matcher) => ofResultMatcher(owner, matcher)), value: owner };
  const isValidated = /^(?:then|assertThat|and)$/.test(build.lastNameOf(owner)) && text.includes("restassured");
  const [first] = args;
  if (!isValidated || !first || !/^(?:statusCode|body|header|contentType|cookie)$/.test(name)) return null;
  if (args.length === 1) return { claims: ofValueOrMatcher(partOf(owner, name, []), first), value: owner };
  const claims = args.flatMap((value, at) =>
    at % 2 === 1 ? ofValueOrMatcher(partOf(owner, name, args.slice(at - 1, at)), value) : [],
  );
  return { claims, value: owner };
}
