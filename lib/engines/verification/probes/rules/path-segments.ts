import { unique } from "@/lib/engines/collections";
import { isRead, isRemoval, nameOf } from "../actions";
import { isNumeric } from "../inputs";
import { withCall } from "../inputs/calls";
import type { Input } from "../inputs/model";
import type { Driven, Marker } from "../model";
import type { Trial } from "../trial";
import { checkSoundness, sendEach } from "../try-out";
import type { Variant } from "../variants";
import { setTo, textInputs } from "../variants";
import type { Rule } from "./rule";

const DEPTHS = [1, 2, 3];

const inputsFor = (good: Driven): Input[] =>
  textInputs(good).filter((input) => input.place === "path" || !isNumeric(input));

/** A write climbs one folder only, so that nothing lands far from the checkout. */
function variantsOf(input: Input, [bare, ...others]: Marker["names"], reads: boolean): Variant[] {
  const name = others.find((each) => String(input.value).endsWith(each.slice(bare.length))) ?? bare;
  const paths = (reads ? DEPTHS : [1]).map((depth) => "../".repeat(depth) + name);
  const unencoded = (path: string): Variant => ({
    label: `${input.label} starting with ../`,
    apply: (action, token) => withCall(input.put(action, token), (call) => ({ path: call.path.replace(token, path) })),
  });
  const encoded = paths.map((path) => setTo(input, "starting with ../", path));
  return input.place === "path" && reads ? [...encoded, ...paths.map(unencoded)] : encoded;
}

/** Stops at the first variant that reaches the marker, and says how it did. */
async function reach(trial: Trial, marker: Marker, variants: Variant[]): Promise<string | null> {
  for await (const tried of sendEach(trial, variants)) {
    const { variant, outcome, readings } = tried;
    const lead = `With ${variant.label}, ${trial.name}`;
    if (!(await marker.isIntact())) return `${lead} changed a file outside its own folder.`;
    const texts = [outcome, ...readings.map((each) => each.outcome)].map(({ text, stderr }) => text + stderr);
    if (texts.some((text) => text.includes(marker.secret)))
      return `${lead} gave away a file from outside its own folder.`;
    if (variant.label.endsWith("../")) checkSoundness(trial, tried);
  }
  return null;
}

/** A route for files that only the Spec names has no good request to vary. */
async function tryNamedRoutes(trial: Trial, { names, secret }: Marker): Promise<void> {
  const givingAway = async (path: string): Promise<string[]> => {
    const found = [];
    for (const read of unique([encodeURIComponent(path), path]).flatMap((text) => trial.namedReads(text))) {
      if ((await trial.subject.perform(read)).text.includes(secret))
        found.push(nameOf(read).replace(/\/(\.\.|:id).*/, "/:id"));
    }
    return found;
  };
  for (const name of names.slice(0, 2)) {
    const fromRoot = await givingAway(name);
    for (const depth of DEPTHS) {
      const route = (await givingAway("../".repeat(depth) + name)).find((each) => !fromRoot.includes(each));
      if (route)
        return trial.report(
          "CRITICAL",
          95,
          `With ../ in its parameter, ${route} gave away a file from outside its own folder.`,
        );
    }
  }
}

export const pathSegments: Rule = {
  id: "path-segments",
  category: "injection",
  priority: "M",
  expected: "A value that starts with ../ reaches no file.",
  whyNeeded: "A name that is joined to a folder can lead out of it.",
  appliesTo: (good) => inputsFor(good).length > 0,
  async run(trial) {
    const { action } = await trial.control();
    for (const input of inputsFor(action)) {
      let found: string | null = null;
      await trial.subject.withMarker(async (marker) => {
        found = await reach(trial, marker, variantsOf(input, marker.names, isRead(action) && !isRemoval(action)));
      });
      if (!found) continue;
      // An application that works in the checkout's root finds the marker by its name alone, with the dots taken off.
      await trial.subject.withMarker(async (marker) => {
        const plain = marker.names.map((name) => setTo(input, "as a plain name", name));
        if (found && !(await reach(trial, marker, plain))) trial.report("CRITICAL", 95, found);
      });
    }
    if (trial.namedReads("").length > 0) await trial.subject.withMarker((marker) => tryNamedRoutes(trial, marker));
    return undefined;
  },
};
