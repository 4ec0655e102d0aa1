import type { Parsed } from "../problem";
import { readGuarded } from "../task-plan/field";
import { Malformed } from "../task-plan/tree";
import { readBlock } from "./block";
import type { Scenario, VerificationRequest } from "./model";

const MOST_ADDED = 200;

function probesIn(yaml: string, request: VerificationRequest, others: Scenario[]): Scenario[] {
  const { app, commands, scenarios } = readBlock(yaml, 1);
  const stray = app ?? commands[0];
  if (stray)
    throw new Malformed(stray.line, "Only scenarios can be added. The app and the commands are the request's.");
  if (scenarios.length === 0) throw new Malformed(1, "There is no scenario. Write a list of them, as in a request.");
  const ids = new Set([...request.scenarios, ...others].map(({ id }) => id));
  return scenarios.map(({ value, line }, index) => {
    if (index >= MOST_ADDED) throw new Malformed(line, `At most ${MOST_ADDED} can be added at once.`);
    if (ids.has(value.id)) throw new Malformed(line, `There is already a scenario called "${value.id}".`);
    if (!request.app && value.steps.some(({ kind }) => kind === "http"))
      throw new Malformed(line, `The scenario "${value.id}" has an http step, but the request starts no app.`);
    ids.add(value.id);
    // A path of its own choosing could be that of another's evidence.
    return { ...value, source: "self-authored", evidencePath: null };
  });
}

/** Reads the YAML of scenarios that are added to those of a request, and to `others`. */
export function readProbes(yaml: string, request: VerificationRequest, others: Scenario[]): Parsed<Scenario[]> {
  return readGuarded(yaml, (text) => probesIn(text, request, others));
}
