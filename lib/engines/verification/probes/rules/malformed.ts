import { isRead, isRemoval } from "../actions";
import { pathInputs } from "../inputs/address";
import { hasForm, splitPath, withBody, withCall } from "../inputs/calls";
import { hasXml } from "../inputs/documents";
import type { Driven } from "../model";
import { tryOut } from "../try-out";
import type { Variant } from "../variants";
import { bodyOf, brokenJsonVariants } from "../variants";
import type { Rule } from "./rule";

const HALF_AN_ESCAPE = "%E0%A4%A";

function brokenEscapes(good: Driven): Variant[] {
  if (good.kind !== "http") return [];
  const inPath = pathInputs(good.call).map(
    (input): Variant => ({
      label: `a broken escape in ${input.label}`,
      input,
      apply: (action, token) =>
        withCall(input.put(action, token), ({ path }) => ({ path: path.replace(token, HALF_AN_ESCAPE) })),
    }),
  );
  const inQuery: Variant = {
    label: "a broken escape in the query",
    apply: (action) => withCall(action, ({ path }) => ({ path: path + HALF_AN_ESCAPE })),
  };
  const inForm: Variant = {
    label: "a broken escape in the form",
    apply: (action) => withBody(action, `${action.kind === "http" && action.call.body}${HALF_AN_ESCAPE}`),
  };
  const hasQuery = splitPath(good.call.path).query !== "" && !isRemoval(good);
  return [...inPath, ...(hasQuery ? [inQuery] : []), ...(hasForm(good.call) ? [inForm] : [])].map((variant) => ({
    ...variant,
    isFarFetched: true,
  }));
}

function brokenBodies(good: Driven): Variant[] {
  if (good.kind !== "http" || !hasXml(good.call) || isRemoval(good)) return brokenJsonVariants(good);
  return [bodyOf("XML that is cut off", (good.call.body ?? "").trimEnd().slice(0, -3))];
}

export const malformed: Rule = {
  id: "malformed",
  category: "boundary",
  priority: "H",
  expected: "Broken JSON or XML is refused, and a broken escape does no harm.",
  whyNeeded: "A parser throws before any validation runs.",
  appliesTo: (good) => brokenBodies(good).length + brokenEscapes(good).length > 0,
  async run(trial) {
    const control = await trial.control();
    const broken = brokenBodies(control.action);
    for (const { variant, outcome } of await tryOut(trial, [...broken, ...brokenEscapes(control.action)])) {
      if (!broken.includes(variant) || isRead(control.action)) continue;
      const lead = `With ${variant.label}, ${trial.name}`;
      if (outcome.code === 201) trial.report("CRITICAL", 85, `${lead} still made a record.`);
      else trial.report("LOW", 70, `${lead} still claimed success.`);
    }
    return undefined;
  },
};
