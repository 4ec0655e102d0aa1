import * as build from "../build";
import { termKey } from "../keys";
import { readAssertion } from "../libraries/assertions";
import type { Chain } from "../libraries/chain";
import type { Claim } from "../libraries/claims";
import { readMock, readStub } from "../libraries/mocks";
import { isStandard, READS_ONLY } from "../libraries/standard";
import type { Mock } from "../model";
import type { Term, TermOf } from "../terms";
import { escapeFrom } from "./assign";
import { noteFailure, noteThrow } from "./failures";
import { importedFile, lookup, mockBehind } from "./lookup";
import type { Scope } from "./scope";
import { siteOf } from "./site";
import type { Tracer } from "./tracer";

const CHECKING =
  /^_*(?:[cC]heck|[vV]erify|[eE]nsure|[vV]alidate|[eE]xpect|[sS]hould|[rR]equire|[cC]ompare|wait_?[fF]or|until|exec|[tT]est)(?![a-z])/;
/** How assertions start in libraries and helpers that have no reader here. */
const ASSERTING = /(?:^|\.)refute\.|^assume\b|^(?:utils?\.|helpers?\.)?(?:eq|(?:deepE|strictE|e)quals?)$/;

const TEST_KIT = /^[~#]|test[-_]?(?:util|helper|support|kit)/i;

/** Gives what the assertion gives back. Null unless it is certain to be one. */
export function noteAssertion(tracer: Tracer, chain: Chain, written: Term, scope: Scope): Term | null {
  const reading = readAssertion(chain);
  if (!reading) return null;
  const { statement } = tracer;
  const matcher = chain.language === "go" || reading.isFailure ? build.dotted(written) : chain.last.name;
  // Vitest waits for such an assertion by itself.
  const isSwallowed =
    Boolean(reading.isPromised) &&
    statement?.term === written &&
    statement.start === written.start &&
    !/vitest/.test(chain.text);
  if (reading.isFailure || reading.claims.some(neverHolds)) noteFailure(tracer, matcher, written, scope);
  else tracer.assert(reading.claims, matcher, written, scope, { isSwallowed });
  return reading.isGuess ? null : (reading.value ?? chain.term);
}

function noteMock(tracer: Tracer, chain: Chain, written: Term, scope: Scope): Term | null {
  const add = (made: Omit<Mock, "site">): Mock => {
    const mock = { site: siteOf(scope.source, written), ...made };
    tracer.mocks.push(mock);
    return mock;
  };
  if (/^(?:vi|jest)\.mocked$/.test(chain.path)) return chain.args[0] ?? null;
  const made = readMock(chain);
  if (made) {
    tracer.mockOf.set(chain.term, add(made));
    return chain.term;
  }
  const stub = readStub(chain);
  if (!stub) return null;
  const { target, returns } = stub;
  const known =
    mockBehind(tracer, target) ?? tracer.mocks.find(({ handle }) => handle && termKey(handle) === termKey(target));
  // These words are too common to mean a mock by themselves.
  if (!known && chain.language === "javascript" && !chain.last.name.startsWith("mock")) return null;
  const mock =
    known ??
    add({ maker: null, replaces: build.dotted(target) || null, handle: target, returns: [], isPassThrough: false });
  mock.returns.push(...returns);
  mock.isPassThrough &&= chain.language === "java";
  tracer.mockOf.set(chain.term, mock);
  return chain.term;
}

/** A method of the test's own class that was not found, so one of a base that was not followed. */
function isInherited(tracer: Tracer, { last, links, root, source, language }: Chain): boolean {
  if (links.length === 1) return language === "java" && source === null && /^[a-z]/.test(last.name);
  return links.length === 2 && !links[0]?.args && Boolean(tracer.spaces.get(root)?.parent);
}

/** Whether code that was not followed may well assert. */
function looksUnseen(tracer: Tracer, chain: Chain, written: Term): boolean {
  const given = chain.args.flatMap((arg) => (arg.kind === "record" ? arg.fields.map(({ value }) => value) : arg));
  const isOwnStatement = tracer.statement?.term === written && !tracer.isInCallback && tracer.context.via.length === 0;
  return given.some(tracer.isHandle) || (isOwnStatement && isInherited(tracer, chain));
}

/** `assert False` and `expect(true).toBe(false)` are ways to say that a place must not be reached. */
function neverHolds({ relation, isNegated, subject, expected: [value] }: Claim): boolean {
  if (subject?.kind !== "literal" || isNegated) return false;
  if (relation === "truthy") return /^(?:false|0)$/.test(subject.value);
  return (
    relation === "equals" &&
    value?.kind === "literal" &&
    value.type === "boolean" &&
    subject.type === "boolean" &&
    value.value !== subject.value
  );
}

/** A call whose callee is not a function of the test tree. */
export function noteCall(tracer: Tracer, term: TermOf<"call">, written: Term, scope: Scope): Term {
  const chain = tracer.chainOf(term, scope);
  const known = noteAssertion(tracer, chain, written, scope) ?? noteMock(tracer, chain, written, scope);
  if (known) return known;
  const { last, args, root, source, path, language } = chain;
  // It gives node:test's handle the methods of node:assert.
  if (last.name === "tspl" && args[0] && tracer.isHandle(args[0])) return args[0];
  if (language === "go" && path === "panic") {
    noteThrow(tracer, "panic", written, scope);
    return term;
  }
  if (!READS_ONLY.test(last.name)) for (const given of [...args, last.owner ?? term]) escapeFrom(tracer, given);
  const space = tracer.spaces.get(term.callee);
  if (space?.bases) {
    tracer.instances.set(term, space);
    tracer.hasDoubt ||= /assert|fail|expect/i.test(space.source.module.text.slice(term.callee.start, term.callee.end));
  }
  // A test that ends only once its callback is called fails if it never is.
  const isAwaited = tracer.isHandle(term.callee)
    ? tracer.isInCallback
    : path === "Promise" || args.some(tracer.isHandle);
  tracer.hasDoubt ||= isAwaited;
  tracer.mayAssertUnseen ||= last.name === "Run" && tracer.isHandle(last.owner) && args[1]?.kind !== "function";
  if (mockBehind(tracer, term)?.isPassThrough === false || (isStandard(chain) && path !== "suite.Run")) return term;
  tracer.mayAssertUnseen ||= looksUnseen(tracer, chain, written);
  const isLocal = term.callee === root && root.kind === "name" && source === null && lookup(tracer, scope, root.name);
  const isInHelper = tracer.context.via.length > 0 && isInherited(tracer, chain);
  const isFromKit = source !== null && TEST_KIT.test(source) && !importedFile(tracer.project, scope.source, source);
  tracer.hasDoubt ||=
    CHECKING.test(last.name) ||
    ASSERTING.test(build.dotted(written)) ||
    isFromKit ||
    args.some((arg) => /\n[ \t]*assert\b/.test(build.textIn(arg) ?? "")) ||
    (tracer.statement?.term === written && (isInHelper || Boolean(isLocal)));
  tracer.calls.push({ site: siteOf(scope.source, written), term, source });
  return term;
}
