import { expect, test } from "vitest";
import { whySetUpFailed } from "./failure";

const NO_VERSION = "ERROR: Could not find a version that satisfies the requirement pytest";

test.each([
  [
    `WARNING: NewConnectionError('<pip._vendor>')\n${NO_VERSION}`,
    /pytest\. A registry could not be reached.*PIP_INDEX_URL/,
  ],
  [`[SSL: CERTIFICATE_VERIFY_FAILED]\n${NO_VERSION}\nERROR: No matching distribution found`, /allow PIP_CERT/],
  [
    "npm error code ENOTFOUND\nnpm error network request failed",
    /failed: network request failed\..*npm_config_registry/,
  ],
  ["npm error code E401\nnpm error Unable to authenticate", /refused the request.*NPM_TOKEN/],
  ["sh: 1: yarn: not found\n", /Install yarn on the server/],
  [NO_VERSION, /pytest\. Read its log/],
  ["", /failed: it gave no reason\. Read/],
])("says why a set-up that wrote %j failed", (log, expected) => {
  expect(whySetUpFailed({ ending: "exited", log })).toMatch(expected);
});

test("puts a set-up that was stopped down to the time limit, whatever it wrote", () => {
  expect(whySetUpFailed({ ending: "timed_out", log: NO_VERSION })).toContain("time limit");
});
