import type { Anatomy, DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import type { Term } from "@/lib/formats/test-code/anatomy/terms";
import { memoize } from "../../../collections";
import type { Specimen } from "../rule";
import { stepsIn, termsIn } from "../terms";
import { calledName, changesGlobals, isAssigning, onlyReads, rootOf } from "./effects";
import { wordsOf } from "./source";

const FOR_EACH_TEST = /\b(?:beforeEach|setUp|setup|setup_method|setup_function|SetupTest|BeforeEach|Before)\b/;
const LONG_LIVED = /\bscope\s*=\s*["'](?!function)|\bPER_CLASS\b/;
/** Stands for whatever the code under test keeps to itself. */
const PRODUCT = "";

/** Variables that outlive a test, unless its set-up makes them anew. */
const variablesOf = memoize(({ text, model }: DissectedFile): Set<string> => {
  const isStatic = (at: number): boolean => /\bstatic\b/.test(text.slice(text.lastIndexOf("\n", at) + 1, at));
  const isPerTest = model.language === "java" && !LONG_LIVED.test(text);
  return new Set(model.declarations.filter(({ start }) => !isPerTest || isStatic(start)).map(({ name }) => name));
});

/** The names that a test, or its set-up, binds anew each time. */
function freshNames({ steps, fixtures }: Anatomy): Set<string> {
  const renewed = fixtures.filter(({ role, site, name }) => {
    const isPytest = /^[ \t]*@[\w.]*fixture\b/m.test(site.text);
    return role === "set-up" && (isPytest ? !LONG_LIVED.test(site.text) : FOR_EACH_TEST.test(name));
  });
  const bound = [
    ...stepsIn(steps).filter((step) => step.kind === "bind" && step.declares),
    ...stepsIn(renewed.flatMap((fixture) => fixture.steps)),
  ].flatMap((step) => (step.kind === "bind" ? step.targets : []));
  const whole = bound.filter(
    (target) => target.kind === "name" || (target.kind === "member" && target.name === rootOf(target)),
  );
  return new Set([...renewed.map(({ name }) => name), ...whole.flatMap((target) => rootOf(target) ?? [])]);
}

/** The shared things that a test may leave changed. */
function writesOf(file: DissectedFile, anatomy: Anatomy): Set<string> {
  const [variables, fresh] = [variablesOf(file), freshNames(anatomy)];
  const helpers = new Set(file.routines.map(({ name }) => name));
  const isShared = (term: Term): boolean => {
    const root = rootOf(term) ?? "";
    const isField = termsIn([term]).some((part) => part.kind === "name" && /^(?:this|self|cls)$/.test(part.name));
    return (variables.has(root) && !helpers.has(root)) || isField || anatomy.fixtures.some(({ name }) => name === root);
  };
  const [steps, terms] = [stepsIn(anatomy.steps), termsIn(anatomy.steps)];
  const statements = new Set(steps.flatMap((step) => (step.kind === "do" ? step.term : [])));
  const touchedBy = (term: Term): Term[] => {
    if (term.kind === "operation") return isAssigning(term.operator) ? term.operands.slice(0, 1) : [];
    if (term.kind !== "call" || onlyReads(calledName(term))) return [];
    const isMethod = term.callee.kind === "member";
    const shared = [...(isMethod ? [term.callee] : []), ...term.args].filter(isShared);
    // A call that is made for its result is taken to change only what it is given.
    if (!statements.has(term))
      return changesGlobals(calledName(term)) ? shared : shared.filter((each) => each === term.callee);
    const isCommand = changesGlobals(calledName(term)) || (isMethod && /^add/i.test(calledName(term)));
    return isCommand ? [term.callee, ...shared] : shared;
  };
  const assigned = steps.flatMap((step) => (step.kind === "bind" && !step.declares ? step.targets : []));
  const touched = [...assigned, ...terms.flatMap(touchedBy)].filter((term) => !fresh.has(rootOf(term) ?? ""));
  return new Set(touched.map((term) => (isShared(term) ? (rootOf(term) ?? PRODUCT) : PRODUCT)));
}

const writersIn = memoize((file: DissectedFile) =>
  file.tests
    .map((anatomy) => ({ at: anatomy.test.start, end: anatomy.test.end, writes: writesOf(file, anatomy) }))
    .filter(({ writes }) => writes.size > 0),
);

/** Whether one of two tests may start from another state than the other, because of the tests that ran before. */
export function stateMayDiffer(one: Specimen, other: Specimen): boolean {
  const { language } = one.file.model;
  const code = [one.file.text.slice(one.test.start, one.test.end), ...one.helpers.map(({ site }) => site.text)];
  const fresh = freshNames(one);
  const reads = new Set(wordsOf(language, code.join("\n")).filter((name) => !fresh.has(name)));
  const [first, last] = one.test.start < other.test.start ? [one, other] : [other, one];
  const isSameFile = one.file === other.file;
  const between = isSameFile
    ? writersIn(one.file).filter(({ at }) => at >= first.test.start && at < last.test.start)
    : [one, other].flatMap(({ file, test }) => writersIn(file).filter(({ end }) => end <= test.start));
  const isReset = one.fixtures.some(({ name, site }) => /each/i.test(name) && /reset|clear|restore/i.test(site.text));
  // What the first does to the product, the second does again for itself.
  const disturbs = (name: string, at: number): boolean =>
    name === PRODUCT ? !isReset && !(isSameFile && at === first.test.start) : reads.has(name);
  return between.some(({ writes, at }) => [...writes].some((name) => disturbs(name, at)));
}
