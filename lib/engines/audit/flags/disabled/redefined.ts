import { dotted } from "@/lib/formats/test-code/anatomy/build";
import type { Step, Term } from "@/lib/formats/test-code/anatomy/terms";
import type { Level } from "@/lib/formats/test-code/anatomy/trace/locate";
import { both, type Halt, haltsIf, opposite, type Truth } from "./halt";
import { type Constants, truthOf } from "./truth";

const GLOBAL = /^(?:global(?:This)?|window)\./;

/** Whether a value, called in place of `it` or `describe`, runs nothing. */
function skips(value: Term, constants: Constants): Truth {
  if (value.kind === "function") return value.steps.length === 0;
  const [condition, first, second] = value.kind === "operation" && value.operator === "?:" ? value.operands : [];
  if (!condition || !first || !second) return /^x(?:it|test|describe)$|\.(?:skip|todo)$/.test(dotted(value));
  const [truth, ifSo, ifNot] = [truthOf(condition, constants), skips(first, constants), skips(second, constants)];
  if (truth !== null) return truth ? ifSo : ifNot;
  return ifSo === ifNot ? ifSo : null;
}

/** Each assignment takes the place of those before it, unless it may not be reached. */
function haltsOfName(name: string, steps: Step[], constants: Constants, reached: Truth = true): Halt[] {
  let halts: Halt[] = [];
  for (const step of steps) {
    if (step.kind === "branch") {
      const truth = truthOf(step.condition, constants);
      halts.push(
        ...haltsOfName(name, step.steps, constants, both(reached, truth)),
        ...haltsOfName(name, step.otherwise, constants, both(reached, opposite(truth))),
      );
    }
    if (step.kind !== "bind" || dotted(step.targets[0]).replace(GLOBAL, "") !== name) continue;
    const truth = step.value && !step.declares ? skips(step.value, constants) : false;
    halts = haltsIf(both(reached, truth), `is skipped by a new value of \`${name}\``, step);
  }
  return halts;
}

/** `it = it.skip`, before a JavaScript test or a suite around it is defined. */
export function haltsOfRedefinition(levels: Level[], constants: Constants): Halt[] {
  const earlier: Step[] = [];
  return levels.flatMap(({ steps, holder, terms }) => {
    for (const step of steps) if (step.start < holder.start) earlier.push(step);
    const [name] = dotted(terms.find(({ kind }) => kind === "call")).split(".");
    return name ? haltsOfName(name, earlier, constants) : [];
  });
}
