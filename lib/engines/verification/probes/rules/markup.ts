import { isRead, nameOf } from "../actions";
import { requestOf, withCall, withoutHeaders } from "../inputs/calls";
import type { Driven, Outcome } from "../model";
import { reportChangedText } from "../oracle/changed-text";
import { echoesOf, isPage } from "../oracle/round-trip";
import type { Trial } from "../trial";
import { checkSoundness, sendEach, type Tried } from "../try-out";
import { setToMarked, textInputs } from "../variants";
import type { Rule } from "./rule";

/** No sanitiser allows it, as one may allow `<b>`, and no browser does anything with it. */
const TAG = "<wq-tag>";

const asBrowser = (action: Driven): Driven =>
  withCall(action, ({ headers }) => ({ headers: { ...withoutHeaders(headers, /^accept$/i), accept: "text/html" } }));

/** Every reply that may show the input: its own, the readers' as a browser gets them, and the front page. */
async function pagesOf(trial: Trial, tried: Tried): Promise<[Driven, Outcome][]> {
  const { action, outcome, readings, isAccepted } = tried;
  const pages: [Driven, Outcome][] = [
    [action, outcome],
    ...readings.map((each): [Driven, Outcome] => [each.action, each.outcome]),
  ];
  if (action.kind !== "http" || !isAccepted) return pages;
  const front = requestOf({ method: "GET", path: "/", headers: withoutHeaders(action.call.headers, /^content-/i) });
  for (const each of isRead(action) ? [action] : [...readings.map((reading) => reading.action), front]) {
    if (each.kind === "http") pages.push([each, await trial.subject.perform(asBrowser(each))]);
  }
  return pages;
}

/** A page that only the Spec names may repeat its own parameter, as a search does, or a page that says "not found". */
async function tryNamedPages(trial: Trial): Promise<void> {
  for (const read of trial.namedReads(encodeURIComponent(TAG))) {
    const page = await trial.subject.perform(asBrowser(read));
    if (isPage(page) && page.text.includes(TAG))
      trial.report("CRITICAL", 95, `With a tag for its parameter, ${nameOf(read)} put the tag unescaped in its HTML.`);
  }
}

export const markup: Rule = {
  id: "markup",
  category: "injection",
  priority: "H",
  expected: "A tag is refused, or stays text on every page that shows it.",
  whyNeeded: "A page that shows a user's tag as markup runs that user's scripts too.",
  appliesTo: (good) => textInputs(good).length > 0,
  async run(trial) {
    const { action } = await trial.control();
    for await (const tried of sendEach(
      trial,
      textInputs(action).map((input) => setToMarked(input, "a tag", TAG)),
    )) {
      const lead = `With ${tried.variant.label}, ${trial.name}`;
      checkSoundness(trial, tried);
      const shows = (page: Outcome): boolean => echoesOf(page, tried.token).some(({ text }) => text.startsWith(TAG));
      const [shownBy] = (await pagesOf(trial, tried)).find(([, page]) => isPage(page) && shows(page)) ?? [];
      if (shownBy) {
        const where = shownBy === tried.action || isRead(action) ? "its reply" : nameOf(shownBy);
        trial.report("CRITICAL", 95, `${lead} put the tag unescaped in the HTML of ${where}.`);
      } else if (tried.isAccepted) reportChangedText(trial, tried, TAG);
    }
    await tryNamedPages(trial);
    return undefined;
  },
};
