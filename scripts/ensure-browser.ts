import { execa } from "execa";
import { findChromium } from "./chromium";

const run = execa({ stdio: "inherit", reject: false, preferLocal: true, env: { DEBIAN_FRONTEND: "noninteractive" } });

// The system's package comes first where it can be had, since it brings the libraries that a browser needs.
if (!findChromium() && process.getuid?.() === 0 && !(await run`apt-get update -qq`).failed) {
  for (const name of ["chromium-headless-shell", "chromium"]) {
    if (!findChromium()) await run`apt-get install -y -qq --no-install-recommends ${name}`;
  }
}
if (!findChromium()) await run`playwright install chromium`;
if (!findChromium()) {
  console.error("The browser tests need Chromium. Install it, or name its program in CHROMIUM_PATH.");
  process.exit(1);
}
