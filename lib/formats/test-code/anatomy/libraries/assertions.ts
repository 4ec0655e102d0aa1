import type { Language } from "../../model";
import * as build from "../build";
import type { Term } from "../terms";
import { readAssertThat, readVerify } from "./assert-that";
import type { Chain } from "./chain";
import { readChecker } from "./checkers";
import { claim, claimOf, outcomeOf, type Reading, toleranceIn } from "./claims";
import { readCypress, readExpect, readResponse } from "./expect";
import { readGomega } from "./gomega";
import { readJavaResponse } from "./http";
import type { Word } from "./vocabulary";
import { FUNCTIONS, GOTEST_TOOLS, MATRYER_IS, METHODS } from "./words";

const FAILURE: Reading = { claims: [], isFailure: true };
const errorOf = (subject: Term): Term => build.operation(subject, "error", subject);

/** `raises(E, match="a")`, `assertRaises(E, f, x)` and `assertThrows(E, () -> f(x))`. */
function ofRaising({ last, term, language }: Chain, args: Term[]): Reading {
  const count = /Regexp?$|Message$/.test(last.name) ? 2 : 1;
  const [named, given] = [args.find(build.isNamed), args.filter((arg) => !build.isNamed(arg))];
  const work = given[count];
  const isCalled = work && work.kind !== "function" && language === "python";
  const subject = isCalled ? build.call(work, work, args.slice(count + 1)) : outcomeOf(work);
  const expected = [...given.slice(0, count), ...(work ? [] : [build.fieldIn(named, "match") ?? []].flat())];
  return {
    claims: [claim("fails", subject, expected)],
    value: subject ? errorOf(subject) : build.operation(term, "error"),
  };
}

function ofFunction(chain: Chain, word: Word, args: Term[]): Reading {
  if (word.sense === "fail") return FAILURE;
  if (word.sense === "fails" && word.isExpectedFirst) return ofRaising(chain, args);
  const [subject, ...rest] = word.isExpectedFirst ? [...args.slice(0, 2).reverse(), ...args.slice(2)] : args;
  // What follows the one value that these take is a message.
  const takes = word.sense === "fails" && (word.isNegated || /^(?:Error|Panics)f?$/.test(chain.last.name)) ? 0 : 1;
  const isOpen = /^(?:near|digits|called|times|call-order)$/.test(word.sense);
  const made = claimOf(
    word,
    word.sense === "truthy" ? outcomeOf(subject) : subject,
    isOpen ? rest : rest.slice(0, takes),
    chain.language,
  );
  return { claims: [made], isPromised: /^(?:rejects|doesNotReject)$/.test(chain.last.name) };
}

function ofMethod({ last, args, language, isHandle }: Chain): Reading | null {
  const word = METHODS.get(last.name);
  return word && last.owner
    ? {
        claims: [
          claimOf(
            word,
            last.owner,
            args.filter((arg) => !isHandle(arg)),
            language,
          ),
        ],
      }
    : null;
}

function readJavaScript(chain: Chain): Reading | null {
  const { links, last, args, path, source, root, isHandle } = chain;
  if (/^(?:expectTypeOf|assertType|expect(?:Not)?(?:Type|Assignable|Error|Deprecated|Never))\b/.test(path)) {
    const isWhole = last.args && (links.length > 1 || last.name !== "expectTypeOf");
    const type = build.name(chain.term, `${path}${chain.term.typed ?? ""}`);
    return {
      claims: isWhole ? [claim("type-check", links[0]?.args?.[0], [type, ...(links.length > 1 ? args : [])])] : [],
    };
  }
  if (/^expect\.(?:fail|unreachable)$/.test(path)) return FAILURE;
  if (/^expect\.(?:assertions|hasAssertions)$/.test(path))
    return { claims: [claim(args[0] ? "equals" : "truthy", build.name(root, "assertions"), args)] };
  const fluent = readCypress(chain) ?? readExpect(chain);
  if (fluent || !last.args) return fluent;
  if (links.length === 1 && isHandle(root)) {
    const [error] = args;
    if (!error) return null;
    return error.kind === "call" || error.kind === "literal" ? FAILURE : { claims: [claim("fails", error, [], true)] };
  }
  if (
    /^(?:get|find)(?:All)?By[A-Z]/.test(last.name) &&
    (source?.includes("testing-library") || /^(?:screen|render|within)\b/.test(path))
  )
    return { claims: [claim("present", chain.term)] };
  const isPlain = links.slice(0, -1).every((link) => !link.args);
  const isAssert =
    isPlain && (/^(?:node:)?assert\b/.test(source ?? "") || /(?:^|\.)assert(?:\.|$)|^should\./.test(path));
  const word =
    (isAssert || (links.length === 2 && isHandle(root))) &&
    FUNCTIONS.javascript.get(links.length === 1 && !FUNCTIONS.javascript.has(last.name) ? "assert" : last.name);
  if (!word) return isAssert ? { claims: [claim("unknown", args[0], args.slice(1))] } : readResponse(chain);
  const isStrict =
    /strict/.test(`${source}.${links.at(-2)?.name}.${links[0]?.name}`) ||
    (source === "chai" && /[dD]eep/.test(last.name));
  const isNegated = word.isNegated !== path.startsWith("should.not.");
  return ofFunction(
    chain,
    { ...word, isNegated, sense: word.sense === "resembles" && isStrict ? "equals" : word.sense },
    args,
  );
}

function readPython(chain: Chain): Reading | null {
  const { last, args, path, source } = chain;
  if (last.name === "match" && build.isOperation(last.owner, "error"))
    return { claims: [claim("matches", last.owner, args)] };
  const isOurs = /^(?:assert|eq_$|ok_$)/.test(last.name) || source === "pytest" || /^(?:self|pytest)\.\w+$/.test(path);
  const word = isOurs && FUNCTIONS.python.get(last.name);
  return word ? ofFunction(chain, word, args) : (ofMethod(chain) ?? readExpect(chain));
}

/** `assert.Equal(t, got, want)`, and `assert.Check(t, is.Equal(got, want))`. */
function readGotestTools({ last, args }: Chain): Reading | null {
  const word = GOTEST_TOOLS.get(last.name);
  if (!word) return null;
  const [, given] = args;
  const isComparison = word.sense === "truthy" && /^(?:is|cmp)\.\w+$/.test(build.dotted(given));
  const inner = isComparison ? GOTEST_TOOLS.get(build.lastNameOf(given)) : undefined;
  const operands = inner ? build.argumentsIn(given) : args.slice(1);
  const [subject, ...rest] = inner?.isExpectedFirst ? operands.toReversed() : operands;
  return { claims: [claimOf(inner ?? word, subject, word.isNegated ? [] : rest.slice(0, 1), "go")] };
}

/** `is.Equal(got, want)`, where `is` is made by `is.New(t)` or handed to a helper. */
function readMatryer(chain: Chain): Reading | null {
  const { last, args, path, source, text } = chain;
  if (!source?.endsWith("/matryer/is") && !(path === `is.${last.name}` && text.includes('/matryer/is"'))) return null;
  const word = MATRYER_IS.get(last.name);
  return word ? ofFunction(chain, word, args) : { claims: [] };
}

function readGo(chain: Chain): Reading | null {
  const { last, args, path, source, isHandle } = chain;
  const fluent = readGomega(chain) ?? readChecker(chain) ?? readMatryer(chain);
  if (fluent) return fluent;
  const isOnHandle = isHandle(last.owner) || /^(?:t|tb|T)$/.test(build.lastNameOf(last.owner));
  if (isOnHandle && /^(?:Errorf?|Fatalf?|Fail|FailNow)$/.test(last.name)) return FAILURE;
  if (source === "log" && /^(?:Fatal|Panic)/.test(last.name)) return FAILURE;
  if (/^(?:Require|Assert)$/.test(last.name) && args.length === 0) return { claims: [] };
  const tools = /gotest(?:\.tools|yourself).*\/assert$/.test(source ?? "") && readGotestTools(chain);
  if (tools) return tools;
  const isLibrary =
    /testify\/(?:assert|require)$/.test(source ?? "") || /(?:^|\.)(?:assert|require|Require|Assert)\.\w+$/.test(path);
  const isSuite = /^\w+\.\w+$/.test(path) && chain.root.typed === "suite";
  const word = (isLibrary || isSuite) && (FUNCTIONS.go.get(last.name) ?? FUNCTIONS.go.get(last.name.replace(/f$/, "")));
  const given = isHandle(args[0]) || (source && chain.links.length <= 2) ? args.slice(1) : args;
  if (word) return ofFunction(chain, word, given);
  if (isLibrary)
    return { claims: /^(?:New|ObjectsAre\w+)$/.test(last.name) ? [] : [claim("unknown", given[0], given.slice(1))] };
  return ofMethod(chain) ?? readVerify(chain);
}

function readJava(chain: Chain): Reading | null {
  const { last, args, path, text } = chain;
  if (last.name === "assertAll") return { claims: [] };
  if (/^expect(?:Message|Cause)?$/.test(last.name) && /^(?:ExpectedException|thrown|\w*[eE]xception\w*)\./.test(path))
    return { claims: [claim("fails", null, args)] };
  // JSONAssert's last argument is a mode, and even the strict one passes over layout and the order of keys.
  if (/JSONAssert\.assertEquals$/.test(path)) {
    const isLenient = /^(?:false|LENIENT|STRICT_ORDER)$/.test(
      build.textIn(args.at(-1)) ?? build.lastNameOf(args.at(-1)),
    );
    return { claims: [claim(isLenient ? "includes" : "resembles", args.at(-2), args.slice(-3, -2))] };
  }
  const word =
    (last.name !== "fail" || /^(?:\w*Assert\w*\.|[\w.]*junit[\w.]*\.)?fail$/.test(path)) &&
    FUNCTIONS.java.get(last.name);
  if (!word) return readJavaResponse(chain) ?? readAssertThat(chain) ?? readVerify(chain);
  const takes = word.isExpectedFirst ? 2 : 1;
  const isText = (term: Term | undefined): boolean =>
    term?.kind === "literal" ? term.type === "string" : build.isOperation(term, "+");
  const hasDelta = (given: Term[]): boolean =>
    word.sense === "equals" &&
    takes === 2 &&
    given.length > 2 &&
    !isText(given[0]) &&
    ((toleranceIn(given.slice(2, 3)) !== null && given[2]?.kind === "literal") ||
      /delta|eps|tol/i.test(build.dotted(given[2])));
  // JUnit 4 takes the message first, and JUnit 5 last.
  const isMessageFirst =
    last.name !== "assert" &&
    args.length > takes &&
    !/jupiter/.test(chain.source ?? text) &&
    (args.length > 3 || !hasDelta(args));
  const given = isMessageFirst ? args.slice(1) : args;
  const isNear = hasDelta(given) && toleranceIn(given.slice(2)) !== 0;
  return ofFunction(chain, isNear ? { ...word, sense: "near" } : word, given);
}

const READERS: Record<Language, (chain: Chain) => Reading | null> = {
  javascript: readJavaScript,
  python: readPython,
  go: readGo,
  java: readJava,
};

/** Null unless it belongs to an assertion library, or is named like an assertion. */
export function readAssertion(chain: Chain): Reading | null {
  const { last, args, isHandle } = chain;
  const reading = READERS[chain.language](chain);
  if (reading || !last.args || !/^_*[aA]ssert(?!ion)/.test(last.name)) return reading;
  const [subject, ...expected] = args.filter((arg) => !isHandle(arg));
  return { claims: [claim("unknown", subject ?? last.owner, expected)], isGuess: true };
}
