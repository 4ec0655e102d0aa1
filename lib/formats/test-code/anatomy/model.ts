import type { DecodedText } from "../../text";
import type { CodeTest, Span, TestFile } from "../model";
import type { Step, Term } from "./terms";

/** Where something is written, which for a helper or a fixture may be another file than the test's. */
export interface Site extends Span {
  file: string;
  line: number;
  text: string;
}

/** What an assertion asks of its subject, whichever library spells it. */
export type Relation =
  | "equals"
  /** With coercion, or without regard to case or order. */
  | "resembles"
  /** Has these fields or items, and maybe others. */
  | "includes"
  | "matches"
  | "one-of"
  | "near"
  | "above"
  | "at-least"
  | "below"
  | "at-most"
  | "truthy"
  /** Is not null, nil, None or undefined. */
  | "present"
  | "type"
  /** Throws, rejects, panics or returns an error. `expected` holds its type and message, where they are named. */
  | "fails"
  /** `expected` holds a list of the arguments, and a record of `times`, where they are named. */
  | "called"
  | "call-order"
  | "snapshot"
  /** Checked by a compiler, not by a run. */
  | "type-check"
  /** It can fail the test, and Winnow does not know on what. */
  | "unknown";

export interface Assertion {
  site: Site;
  relation: Relation;
  isNegated: boolean;
  /** Variables and a helper's parameters are replaced by their values, where those are known. `error(call)` is what a call fails with. */
  subject: Term | null;
  expected: Term[];
  tolerance: number | null;
  /** As the code has it: `toEqual`, `assert`, `t.Errorf`. */
  matcher: string;
  /** It is checked only where all of these hold. */
  conditions: Term[];
  isInLoop: boolean;
  /** Its failure is caught, or nothing waits for it. */
  isSwallowed: boolean;
  /** The helpers through which the test reaches it, outermost first. */
  via: string[];
}

export interface Mock {
  site: Site;
  /** The call that makes it: `vi.mock`, `patch.object`. Null where only its stubbing was seen. */
  maker: string | null;
  /** The module, member or type that it stands in for. Null for a free-standing fake. */
  replaces: string | null;
  /** How the test refers to it. */
  handle: Term | null;
  /** What it is told to give back. */
  returns: Term[];
  /** A spy that lets the real code run. */
  isPassThrough: boolean;
}

/** A function of the test tree that a test calls, or set-up that runs around it. */
export interface Routine {
  site: Site;
  name: string;
  role: "helper" | "set-up" | "tear-down";
  parameters: string[];
  steps: Step[];
}

export interface Call {
  site: Site;
  term: Term & { kind: "call" };
  /** Where its callee is imported from, as the import has it. */
  source: string | null;
}

/** What a test does. Assertions, mocks and calls take in those of its helpers and fixtures. */
export interface Anatomy {
  test: CodeTest;
  steps: Step[];
  /** Decorators, annotations, options and parameters, which may change what the same steps mean. */
  attributes: Term[];
  /** The rows of its table, or of the loop that defines it. Null if it has none, or they are not written out. */
  rows: Term[] | null;
  assertions: Assertion[];
  mocks: Mock[];
  /** Outermost first. Statements in an enclosing suite's body count as set-up. */
  fixtures: Routine[];
  helpers: Routine[];
  /** To anything but the test framework, the language's own library, a mock or a followed helper. */
  calls: Call[];
  /** It hands its test handle or callback to code that Winnow could not follow, or calls a helper that it could not. */
  mayAssertUnseen: boolean;
}

export interface DissectedFile extends DecodedText {
  path: string;
  model: TestFile;
  /** The whole file. */
  steps: Step[];
  comments: Span[];
  /** One for each of `model.tests`, unless only some were asked for. */
  tests: Anatomy[];
  /** The whole file as one test, where it checks things and declares none. */
  script: Anatomy | null;
  /** Every function that the file defines outside its tests. */
  routines: Routine[];
  /** The repository's files that it imports, or takes fixtures and helpers from. */
  uses: string[];
  /** The classes and skip marks that it imports from the test tree. Only Python has any. */
  borrowed: Map<string, Term>;
}
