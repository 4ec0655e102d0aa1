import { expect } from "@playwright/test";
import { seriousViolations } from "./axe";

const FOLDER = process.env.WINNOW_SCREENSHOTS;
const [WIDE, NARROW] = [
  { width: 1440, height: 900 },
  { width: 390, height: 844 },
];

/** Two looks meet each theme and each width. The last is the one in which the test goes on. */
const LOOKS = [
  ...(FOLDER
    ? [
        { name: "narrow-light", colorScheme: "light", size: NARROW },
        { name: "wide-dark", colorScheme: "dark", size: WIDE },
      ]
    : []),
  { name: "narrow-dark", colorScheme: "dark", size: NARROW },
  { name: "wide-light", colorScheme: "light", size: WIDE },
];

/** A wide page scrolls beside its sidebar, so only a taller window shows it whole. */
async function takePicture(page, size, path) {
  const hidden = await page.evaluate(() => {
    const main = document.querySelector("main");
    return main ? main.scrollHeight - main.clientHeight : 0;
  });
  await page.setViewportSize({ ...size, height: size.height + hidden });
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  await page.screenshot({ path, fullPage: true });
  await page.setViewportSize(size);
}

/** Set WINNOW_SCREENSHOTS to a folder to check all four looks, and keep a picture of each. */
export async function inspect(page, name) {
  for (const { name: look, colorScheme, size } of LOOKS) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize(size);
    // Cancelled, not awaited: a transition inside closed details never ends.
    await page.evaluate(() => {
      for (const animation of document.getAnimations()) animation.cancel();
    });
    if (FOLDER) await takePicture(page, size, `${FOLDER}/${name}-${look}.png`);
    // Next streams the title in apart from the page.
    await expect(page).toHaveTitle(/\S/);
    expect.soft(await seriousViolations(page), `${name}, ${look}`).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name}, ${look}`)
      .toBeLessThanOrEqual(size.width);
  }
}
