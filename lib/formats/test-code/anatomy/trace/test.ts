import { type CodeTest, contains, type TestFile } from "../../model";
import * as build from "../build";
import { claim } from "../libraries/claims";
import type { Anatomy } from "../model";
import type { Project, Source } from "../project";
import type { Step, Term, TermOf } from "../terms";
import { lastValueOf } from "../walk";
import { settleFailures } from "./failures";
import { attributesOf, suiteHooksOf } from "./fixtures";
import { enter, handleOf, receiverOf } from "./follow";
import { type Level, locate } from "./locate";
import { pythonArguments } from "./pytest";
import { itemsOf, rowsOfAttributes } from "./rows";
import { Scope } from "./scope";
import { runHooks, surround } from "./surroundings";
import { Tracer } from "./tracer";

type Traced = Pick<Anatomy, "steps" | "attributes" | "rows">;

/** Assertions that are written as comments or annotations. */
function noteDeclared(tracer: Tracer, test: CodeTest, attributes: Term[], scope: Scope): void {
  const { comments, text, language } = scope.source.module;
  for (const attribute of attributes) {
    const expected =
      build.lastNameOf(attribute) === "Test" && build.fieldIn(build.argumentsIn(attribute)[0], "expected");
    if (expected) tracer.assert([claim("fails", null, [expected])], "expected", attribute, scope);
  }
  if (language !== "javascript" && !(language === "go" && test.title.startsWith("Example"))) return;
  for (const comment of comments.filter((each) => contains(test.body, each))) {
    const words = text.slice(comment.start, comment.end);
    if (/^\W*@ts-expect-error/.test(words)) {
      const line = text
        .slice(comment.end, test.body.end)
        .trimStart()
        .replace(/(?<!\s)\s*\n.*/s, "");
      tracer.assert([claim("type-check", build.name(comment, line), [], true)], "@ts-expect-error", comment, scope);
    }
    const output = language === "go" && /^\/\/\s*(unordered )?output:/i.exec(words);
    if (!output) continue;
    const lines = text
      .slice(comment.start + output[0].length, test.body.end - 1)
      .replace(/^[ \t]*\/\/ ?/gm, "")
      .trim();
    tracer.assert(
      [claim(output[1] ? "resembles" : "equals", build.name(comment, "output"), [build.string(comment, lines)])],
      "Output",
      comment,
      scope,
    );
  }
}

function traceAt(tracer: Tracer, levels: Level[], test: CodeTest, model: TestFile, top: Scope): Traced {
  const around = surround(tracer, levels, model, top);
  const { terms, holder } = levels.at(-1) as Level;
  const [work, caller] = [terms.at(-1) as Term, terms.at(-2)];
  const definition: TermOf<"function"> =
    work.kind === "function"
      ? work
      : { ...work, kind: "function", parameters: [], steps: [build.perform(work, build.call(work, work, []))] };
  tracer.hasDoubt ||= work !== definition;
  const closure = {
    definition,
    scope: around.scope,
    name: holder.kind === "bind" ? build.dotted(holder.targets[0]) : null,
  };
  const patterns = definition.head?.patterns ?? [];
  const marks = [...around.attributes, ...attributesOf(definition)];
  const options =
    model.language === "javascript" && caller?.kind === "call"
      ? [
          ...(caller.callee.kind === "name" ? [] : [caller.callee]),
          ...caller.args.slice(1).filter((arg) => arg !== work),
        ]
      : [];

  const self = definition.head?.receiver ? receiverOf(tracer, closure) : null;
  const methods = self && model.language === "go" && tracer.spaces.get(self);
  const hooks = [...around.hooks, ...(methods ? suiteHooksOf(tracer, methods) : [])];
  runHooks(tracer, hooks, "set-up", self);
  const rows = rowsOfAttributes(tracer, marks, test.title, around.scope) ?? around.rows;
  const args = model.language === "python" ? pythonArguments(tracer, definition, marks, around.scope, self) : null;
  const scope = enter(tracer, closure, args, self);
  const [first] = patterns;
  if (
    model.language === "javascript" &&
    first?.kind === "name" &&
    !/^(?:each|for|prop)$/.test(build.lastNameOf(caller))
  )
    tracer.assign(first, handleOf(tracer, first), scope, true);

  const from = tracer.assertions.length;
  noteDeclared(tracer, test, marks, scope);
  const traced: Step[] = tracer.within({ stack: [definition] }, () => tracer.run(definition.steps, scope));
  settleFailures(tracer, from, lastValueOf(traced));
  runHooks(tracer, hooks, "tear-down", self);
  const loop = traced.find((step) => step.kind === "loop");
  const parameters = model.language === "go" ? [] : patterns;
  return {
    steps: definition.steps,
    attributes: [...marks, ...options, ...parameters],
    rows: rows ?? (test.isRepeated ? null : itemsOf(loop?.over)),
  };
}

export interface TracedTest {
  anatomy: Anatomy;
  /** The files that it led into. */
  visited: string[];
}

export function traceTest(project: Project, source: Source, model: TestFile, test: CodeTest): TracedTest {
  const tracer = new Tracer(project);
  const top = new Scope(source, null, source.module.steps);
  tracer.modules.set(source.path, top);
  const levels = locate(source.module.steps, test);
  const traced = levels ? traceAt(tracer, levels, test, model, top) : { steps: [], attributes: [], rows: null };
  const { assertions, mocks, fixtures, calls } = tracer;
  const isDoubtful =
    tracer.hasDoubt || /\.(?:test|spec)-d\./.test(source.path) || (!levels && test.body.start < test.body.end);
  const mayAssertUnseen = tracer.mayAssertUnseen || (isDoubtful && assertions.length === 0);
  const anatomy = {
    test,
    ...traced,
    assertions,
    mocks,
    fixtures,
    helpers: [...tracer.helpers.values()],
    calls,
    mayAssertUnseen,
  };
  return { anatomy, visited: [...tracer.modules.keys()] };
}
