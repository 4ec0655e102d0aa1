import { Mutex } from "async-mutex";
import { pollInterval } from "@/components/shell/poll-interval";
import { type Random, seededRandom } from "../workloads/random";
import { type Reviewer, SIZES } from "./scene";
import type { Tab } from "./tab";
import { type SentDecision, type Tally, WrongAnswer } from "./tally";

const ARRIVAL_MS = 15_000;
const THINKING_MS = { least: 5000, spread: 20_000 };
const SHARES = { startsReviewing: 0.5, goesOnReviewing: 0.75 };

const PAGES: ((random: Random) => string)[] = [
  () => "",
  () => "/candidates",
  () => "/proposals",
  () => "/activity",
  () => "/flaky",
  () => "/runs",
  () => "/co-failures/clusters",
  (random) => `/features?page=${1 + random.below(5)}`,
  (random) => `/runs/${1 + random.below(SIZES.runs)}`,
  (random) => `/tests/results?page=${1 + random.below(50)}`,
  (random) => `/tests/results/${1 + random.below(SIZES.tests)}`,
];

interface SeenItem {
  fingerprint: string;
  revision: number;
  state: string;
}

/** From the payload of a review page, or of an action's reply. */
function itemsIn(payload: string): SeenItem[] {
  const found = [...payload.matchAll(/"fingerprint":"\w+","revision":\d+,"state":"\w+"/g)];
  if (found.length === 0) throw new WrongAnswer(`The reply shows no item: ${payload.slice(0, 300)}`);
  return found.map(([fields]) => JSON.parse(`{${fields}}`));
}

/** A conflict is honest only if the item has indeed changed since the reviewer saw it. */
function outcomeOf(payload: string, seen: SeenItem, decision: string): SentDecision["outcome"] {
  const now = itemsIn(payload).find(({ fingerprint }) => fingerprint === seen.fingerprint);
  const refusal = /"value":\{"refusal":"([^"]*)"/.exec(payload)?.[1];
  const hasChanged = !!now && now.revision > seen.revision;
  if (hasChanged && !refusal) return "acknowledged";
  if (hasChanged && refusal?.includes("changed this item first")) return "conflict";
  throw new WrongAnswer(`An item to be ${decision} got: ${refusal ?? "no new revision"}`);
}

/** One person with one tab, which polls and refreshes as the dashboard's frame does. */
export async function playReviewer({ index, pass }: Reviewer, tab: Tab, tally: Tally): Promise<void> {
  const random = seededRandom(index);
  const reviewPath = `/proposals/${pass}`;
  /** Next's router sends one request at a time. */
  const router = new Mutex();
  let [path, items] = ["", [] as SeenItem[]];

  const show = (): Promise<void> =>
    router.runExclusive(async () => {
      const isReview = path === reviewPath;
      const payload = await tab.render(path);
      items = isReview ? itemsIn(payload) : [];
    });

  async function decide(seen: SeenItem): Promise<void> {
    const decision = seen.state !== "refused" && random.chance(0.7) ? "accepted" : "rejected";
    const { fingerprint, revision } = seen;
    const note = `Decision ${tally.decisions.length + 1}`;
    const sent: SentDecision = { note, fingerprint, decision, outcome: "unanswered" };
    tally.decisions.push(sent);
    await router.runExclusive(async () => {
      const payload = await tab.review(pass, {
        type: "decide",
        input: { items: [{ fingerprint, revision }], decision, note },
      });
      sent.outcome = outcomeOf(payload, seen, decision);
      items = itemsIn(payload);
    });
  }

  async function work(): Promise<void> {
    do {
      if (items.length > 0 && random.chance(SHARES.goesOnReviewing)) {
        await tally.request("Decision", () => decide(random.pick(items)));
      } else {
        path = path !== reviewPath && random.chance(SHARES.startsReviewing) ? reviewPath : random.pick(PAGES)(random);
        await tally.request("Page, by a link", show);
      }
    } while (await tally.wait(THINKING_MS.least + random.below(THINKING_MS.spread)));
  }

  async function poll(): Promise<void> {
    let shown = { version: "", isBusy: false, watchers: 1 };
    while (await tally.wait(pollInterval(shown))) {
      const pulse = (await tally.request("Poll", tab.pulse)) ?? shown;
      if (pulse.version !== shown.version) await tally.request("Page, refreshed", show);
      shown = pulse;
    }
  }

  if (!(await tally.wait(random.below(ARRIVAL_MS)))) return;
  await tally.request("Page, whole", () => tab.load(path));
  await Promise.all([work(), poll()]);
}
