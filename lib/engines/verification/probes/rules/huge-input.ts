import { isRead } from "../actions";
import { isText } from "../inputs";
import { bodyInputs } from "../inputs/body";
import { echoesOf } from "../oracle/round-trip";
import { storedValues, viewsOf } from "../oracle/stored";
import type { Trial } from "../trial";
import { tryOut } from "../try-out";
import { hugeVariants, setTo } from "../variants";
import type { Rule } from "./rule";

const MEGABYTE = "x".repeat(1_100_000);

async function tryHugeBody(trial: Trial): Promise<void> {
  const { action, token } = await trial.control();
  const texts = action.kind === "http" ? bodyInputs(action.call).filter(isText) : [];
  // One that took the token takes any text.
  const input = texts.find(({ value }) => value.toLowerCase().includes(token)) ?? texts[0];
  const accepted = await tryOut(
    trial,
    input ? [{ ...setTo(input, "at over a megabyte", MEGABYTE), isHuge: true }] : [],
  );
  if (accepted.length > 0 && trial.promises.limitsBody)
    trial.report("CRITICAL", 85, `${trial.name} accepted a body of over a megabyte, though the Spec sets a limit.`);
  // Every later list would carry it.
  trial.hasSpoilt ||= accepted.length > 0;
}

export const hugeInput: Rule = {
  id: "huge-input",
  category: "boundary",
  priority: "M",
  expected: "A huge value is refused, or kept whole.",
  whyNeeded: "Limits that nobody checks are met by the database or the memory.",
  appliesTo: (good) => hugeVariants(good).length > 0,
  async run(trial) {
    const { action } = await trial.control();
    for (const tried of await tryOut(trial, hugeVariants(action))) {
      const { input, label } = tried.variant;
      const isKept = storedValues(tried).some((value) => Number(value) >= 2 ** 32 || String(value).length >= 10_000);
      if (input && isKept && trial.promises.limits[input.name]?.includes("bounded")) {
        trial.report(
          "CRITICAL",
          90,
          `With ${label}, ${trial.name} was accepted and stored, though the Spec sets a limit.`,
        );
      }
      // A list, a page or a terminal may shorten what it shows.
      const views = viewsOf(tried).filter(({ reply }) => reply.json !== undefined && !Array.isArray(reply.json));
      const read = views.filter((view) => view !== tried.outcome);
      const echoes = read.flatMap((view) => echoesOf(view, tried.token));
      const isCut = echoes.some(({ text }) => text.startsWith("xxx")) && echoes.every(({ isWhole }) => !isWhole);
      if (!isCut || isRead(action)) continue;
      const isAdmitted = echoesOf(tried.outcome, tried.token).some(
        ({ text, isWhole }) => !isWhole && text.startsWith("xxx"),
      );
      const message = `With ${label}, ${trial.name} was accepted, and the text was cut short.`;
      trial.report(isAdmitted ? "LOW" : "CRITICAL", 80, message);
    }
    await tryHugeBody(trial);
    return undefined;
  },
};
