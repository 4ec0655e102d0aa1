import { rm } from "node:fs/promises";
import { chromium, type Page } from "@playwright/test";
import { findChromium } from "@/scripts/chromium";
import { openInstallation } from "@/testing/installation";
import { type Benchmark, percentile, type Result } from "../benchmark";
import { SESSION_COOKIE, sessionToken, startServing } from "../serving";
import { connectSuite, openPass } from "../workloads/reviewed-suite";

const USUAL_PLANS = 500;
/** The default budget of a pass, at the usual size. */
const PLANS_IN_PASS = 50;
const DECISIONS_PER_RUN = 7;
const THINKING_MS = 500;
const TARGET_MS = 100;

/** Runs in the page. It resolves with the time from the next key press until a frame with one more decided item is drawn. */
const TIME_UNTIL_SHOWN = `void (window.shown = new Promise((resolve) => {
  const decided = () => document.querySelectorAll("[data-group=accepted] li, [data-group=rejected] li").length;
  const before = decided();
  addEventListener("keydown", ({ timeStamp }) => {
    const look = () => decided() > before ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true, capture: true });
}))`;

interface Times {
  shown: number[];
  saved: number[];
}

async function timeDecisions(page: Page, count: number): Promise<Times> {
  const times: Times = { shown: [], saved: [] };
  for (let turn = 0; turn < count; turn++) {
    await page.waitForTimeout(THINKING_MS);
    await page.evaluate(TIME_UNTIL_SHOWN);
    const replying = page.waitForResponse((response) => response.request().method() === "POST");
    await page.keyboard.press(turn % 3 === 2 ? "n" : "y");
    times.shown.push(await page.evaluate<number>("window.shown"));
    times.saved.push((await replying).request().timing().responseStart);
  }
  return times;
}

async function reviewInBrowser(scale: number, decisions: number): Promise<Times & { items: number }> {
  const winnow = await openInstallation({ start: new Date().toISOString() });
  const { db, secret, dataDir } = winnow.runtime;
  const { ctx } = await connectSuite(winnow, USUAL_PLANS * scale);
  const pass = await openPass(winnow, ctx, { settings: { scan_budget_plans: PLANS_IN_PASS * scale } });
  const [items, session] = [
    await db.proposalItem.count(),
    await sessionToken(await db.user.findFirstOrThrow(), secret),
  ];
  await winnow.runtime.close();

  const { url, stop } = await startServing({ dataDir, args: ["--poll", "3600"] });
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.context().addCookies([{ name: SESSION_COOKIE, value: session, url }]);
    await page.goto(`${url}/w/${ctx.workspace.slug}/proposals/${pass}`, { waitUntil: "networkidle" });
    return { items, ...(await timeDecisions(page, decisions)) };
  } finally {
    await browser.close();
    await stop();
    await rm(winnow.folder, { recursive: true, force: true });
  }
}

export const decisionBenchmark: Benchmark = {
  name: "decision",
  method: [
    `Items of a curation pass over ${PLANS_IN_PASS} of ${USUAL_PLANS} plans are accepted and rejected by key, in headless Chromium.`,
    "Measured, at the 95th percentile: from the key's press until a frame has been drawn with the item in its new group; and",
    `from the request until the server answers that it is saved. Baseline: the ${TARGET_MS} ms in which it must be shown.`,
  ].join("\n"),

  async *run({ runs, scales }) {
    for (const scale of scales) {
      const { items, shown, saved } = await reviewInBrowser(scale, runs * DECISIONS_PER_RUN);
      const row = (label: string, times: number[], target: number | null): Result => ({
        label: `${label} (${items} items)`,
        unit: "ms",
        measured: percentile(times, 95),
        baseline: TARGET_MS,
        target,
      });
      yield row("A decision is shown", shown, 1);
      yield row("It is saved", saved, null);
    }
  },
};
