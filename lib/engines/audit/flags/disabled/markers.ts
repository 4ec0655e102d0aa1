import { argumentsIn, dotted, fieldIn, isNamed, lastNameOf, operandsOf } from "@/lib/formats/test-code/anatomy/build";
import type { Term } from "@/lib/formats/test-code/anatomy/terms";
import { importIn } from "@/lib/formats/test-code/anatomy/trace/lookup";
import { afterLast } from "@/lib/formats/text";
import { type Halt, haltsIf, opposite, type Truth } from "./halt";
import { type Constants, resolved, truthOf } from "./truth";

const skippedBy = (marker: string): string => `is skipped by \`${marker}\``;
const expectedToFail = (marker: string): string => `is marked with \`${marker}\` as expected to fail`;

/** pytest evaluates a condition that is given as text. */
function conditionOf(marker: Term, constants: Constants): Truth | undefined {
  const args = argumentsIn(marker);
  const condition = fieldIn(args.at(-1), "condition") ?? (isNamed(args[0]) ? undefined : args[0]);
  if (condition?.kind !== "literal" || condition.type !== "string") return condition && truthOf(condition, constants);
  return /^(?:True|1)$/.test(condition.value) ? true : null;
}

/** What a Python decorator or mark, or a Java annotation, does to the tests under it. */
export function haltsOfAttribute(attribute: Term, constants: Constants): Halt[] {
  const marker = resolved(attribute, constants);
  if (marker.kind === "list") return marker.items.flatMap((item) => haltsOfAttribute(item, constants));
  const alias = marker.kind === "call" ? resolved(marker.callee, constants) : marker;
  const [name, condition] = [lastNameOf(alias.kind === "member" ? alias : marker), conditionOf(marker, constants)];
  const given = condition === undefined ? true : condition;
  const halts = (truth: Truth, how = skippedBy): Halt[] =>
    haltsIf(truth, how(dotted(marker).replace(/^import\./, "")), attribute);
  if (/^(?:skip|SkipTest|Disabled|Ignore|nottest)$/.test(name)) return halts(true);
  if (/^skip_?if$/i.test(name)) return halts(given);
  if (/^skip_?unless$/i.test(name)) return halts(opposite(given));
  if (/^(?:xfail|expectedFailure|ExpectedToFail|PendingFeature|NotYetImplemented|KnownFailure)$/.test(name))
    return halts(given, expectedToFail);
  if (/^(?:(?:Dis|En)abled(?:On|If|For|In)|skip_?(?:if|unless|on)|(?:skip|xfail)_)/i.test(name)) return halts(null);
  const [first] = argumentsIn(marker);
  const count =
    name === "RepeatedTest" ? (fieldIn(first, "value") ?? first) : name === "Test" && fieldIn(first, "invocationCount");
  if (count && truthOf(count, constants) === false) return halts(true, () => "is set to run 0 times");
  const enabled = name === "Test" && fieldIn(first, "enabled");
  return enabled ? halts(opposite(truthOf(enabled, constants)), () => skippedBy("enabled = false")) : [];
}

function haltsOfCallee(callee: Term, constants: Constants): Halt[] {
  if (callee.kind === "member") {
    const own = /^(?:fails?|failing)$/.test(callee.name) ? haltsIf(true, expectedToFail(dotted(callee)), callee) : [];
    return [...own, ...haltsOfCallee(callee.owner, constants)];
  }
  if (callee.kind === "name") {
    const alias = resolved(callee, constants);
    return alias.kind === "name" ? [] : haltsOfCallee(alias, new Map()).map((halt) => ({ ...halt, at: callee }));
  }
  const [condition, ...sides] = callee.kind === "operation" && callee.operator === "?:" ? callee.operands : [];
  if (condition) {
    const [first, second] = sides.map((side) => /(?:^x|\.(?:skip|todo)$)/.test(dotted(side)));
    const truth = truthOf(condition, constants);
    const side = dotted(sides[first ? 0 : 1]);
    return haltsIf(first === second ? Boolean(first) : first ? truth : opposite(truth), skippedBy(side), callee);
  }
  if (callee.kind !== "call") return [];
  const [name, [given]] = [lastNameOf(callee), callee.args];
  const truth = given && /^(?:skipIf|runIf)$/.test(name) ? truthOf(given, constants) : undefined;
  const own =
    truth === undefined ? [] : haltsIf(name === "runIf" ? opposite(truth) : truth, skippedBy(dotted(callee)), callee);
  return [...own, ...haltsOfCallee(callee.callee, constants)];
}

/** What the call that defines a JavaScript test or suite says, where the model of the file does not tell. */
export function haltsOfDefinition(call: Term, constants: Constants): Halt[] {
  const [condition, definition] = operandsOf(call, "&&");
  if (condition && dotted(definition) && truthOf(condition, constants) === false)
    return haltsIf(true, "is defined in a branch that is never taken", condition);
  if (call.kind !== "call") return [];
  const options = ["skip", "todo", "fails"].flatMap((key) => {
    const value = call.args.map((arg) => fieldIn(arg, key)).find(Boolean);
    const how = key === "fails" ? expectedToFail : skippedBy;
    return value ? haltsIf(truthOf(value, constants), how(`{ ${key} }`), value) : [];
  });
  return [...haltsOfCallee(call.callee, constants), ...options];
}

const SKIP_CALL =
  /^(?:py\.?test\.(?:skip|xfail)|(?:self|cls)\.skipTest|(?:t[tb\d]?|test|b|f|[\w.]+\.T)\.Skip(?:f|Now)?|ginkgo\.Skip|Assumptions\.abort)$/;
/** The code under test may have a function of such a name, but that would be given more than a reason. */
const BARE_SKIP_CALL = /^(?:(?:self\.)?skip|xfail|pending|Skip)$/;
/** gocheck's and quicktest's. A cursor is often called `c` too, but is given no reason. */
const CHECKER_CALL = /^c\.(?:Skipf?|ExpectFailure)$/;
const CONTEXT_CALL = /^(?:this|test|t|ctx|context|testInfo|test\.info)\.(?:skip|fixme|todo)$|^test\.fail$/;
const EXIT_CALL = /^(?:(?:process|sys|System|pytest)\.exit|os\.(?:Exit|_exit))$/;
const SKIP_ERROR = /^(?:SkipTest|SkipException|AssumptionViolatedException|TestAbortedException)$/;

/** A callee by its library's name for it, whatever name it was imported under. */
function calleeOf(term: Term, constants: Constants): string {
  const callee = term.kind === "call" ? resolved(term.callee, constants) : term;
  const source = callee.kind === "member" ? importIn(resolved(callee.owner, constants)) : null;
  return source && /^pytest$|\.Assumptions$/.test(source)
    ? `${afterLast(".", source)}.${lastNameOf(callee)}`
    : dotted(term);
}

/** What a statement does to the test that runs it. Null for any that does not skip. */
export function skipIn(term: Term, isThrown: boolean, constants: Constants): { how: string; truth: Truth } | null {
  const [callee, name, args] = [calleeOf(term, constants), lastNameOf(term), argumentsIn(term)];
  const how = /fail$|Failure$/.test(name) ? expectedToFail(callee) : skippedBy(callee);
  if (isThrown) return SKIP_ERROR.test(name) ? { how, truth: true } : null;
  if (term.kind !== "call" || args.some(({ kind }) => kind === "function")) return null;
  const [marked] = args[0] && /^(?:applymarker|add_marker)$/.test(name) ? haltsOfAttribute(args[0], constants) : [];
  if (marked) return { how: marked.how, truth: marked.isCertain || null };
  const isText = (arg: Term | undefined): boolean => arg?.kind === "literal" && arg.type === "string";
  const condition = args.find((arg) => !isText(arg));
  if (args[0]?.kind === "literal" && args[0].type === "number" && !EXIT_CALL.test(callee)) return null;
  if (SKIP_CALL.test(callee) || (BARE_SKIP_CALL.test(callee) && (!condition || isNamed(condition))))
    return { how, truth: true };
  if (CHECKER_CALL.test(callee) && isText(args[0])) return { how, truth: true };
  if (CONTEXT_CALL.test(callee)) {
    // `test.todo("title")` defines another test.
    if (callee.startsWith("test.") && isText(args[0])) return null;
    return { how, truth: args[0] && !isText(args[0]) ? truthOf(args[0], constants) : true };
  }
  if (EXIT_CALL.test(callee) && args.every((arg) => truthOf(arg, constants) === false))
    return { how: `is cut short by \`${callee}\``, truth: true };
  if (condition && /^assume(?:True|False)?$/.test(name)) {
    const truth = truthOf(condition, constants);
    return { how, truth: name === "assumeFalse" ? truth : opposite(truth) };
  }
  return /^(?:importorskip|assume(?:That|NotNull|NoException))$/.test(name) ? { how, truth: null } : null;
}
