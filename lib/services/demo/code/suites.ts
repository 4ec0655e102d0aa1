/** Times are in days ago. */
export interface DemoTest {
  title: string;
  body: string;
  ms: number;
  since?: number;
  /** Its title before that day. */
  formerly?: [day: number, title: string];
  skipped?: [day: number, why: string];
  deleted?: number;
  /** It is defined only if this variable is set, which CI stopped doing on that day. */
  needs?: [day: number, variable: string];
}

export interface DemoSuite {
  file: string;
  /** Its path before that day. */
  formerly?: [day: number, file: string];
  name: string;
  imports: string;
  tests: DemoTest[];
}

const it = (title: string, body: string, ms = 2, more: Partial<DemoTest> = {}): DemoTest => ({
  title,
  body,
  ms,
  ...more,
});
const BIKE = "const bike = { isLocked: true };";
const wait = (ms: number): string => `await new Promise((resolve) => setTimeout(resolve, ${ms}));`;

export const SUITES: DemoSuite[] = [
  {
    file: "test/pricing.test.js",
    name: "Pricing",
    imports: 'import { priceOf } from "../src/pricing.js";',
    tests: [
      it("includes the first thirty minutes", "assert.equal(priceOf(30), 200);"),
      it("charges ten cents for each extra minute", "assert.equal(priceOf(45), 350);", 3),
      it("charges for a ride of three quarters of an hour", "assert.equal(priceOf(45) - priceOf(30), 150);", 3),
      it("waives the unlock fee for pass holders", "assert.equal(priceOf(20, { hasPass: true }), 0);"),
      it("adds a euro for an electric bike", "assert.equal(priceOf(10, { isElectric: true }), 300);", 2, { since: 20 }),
      it("stops at the daily cap", "assert.equal(priceOf(600), 1500);", 2, { since: 45 }),
      it("refuses a negative duration", "assert.throws(() => priceOf(-1), RangeError);"),
    ],
  },
  {
    file: "test/receipts.test.js",
    name: "Receipts",
    imports: 'import { euros, receiptOf, vatIn } from "../src/receipts.js";',
    tests: [
      it("writes cents as euros", 'assert.equal(euros(350), "€3.50");'),
      it("rounds VAT to the nearest cent", "assert.equal(vatIn(350), 61);"),
      it(
        "ends with the total",
        'const lines = receiptOf([{ name: "Unlock", cents: 200 }, { name: "Time", cents: 150 }]);\nassert.equal(lines.at(-1), "Total €3.50");',
        4,
      ),
      it("has a total even with no lines", 'assert.deepEqual(receiptOf([]), ["Total €0.00"]);', 2, { since: 52 }),
    ],
  },
  {
    file: "test/stations.test.js",
    name: "Stations",
    imports: 'import { asXml, nearest, stationById } from "../src/stations.js";',
    tests: [
      it(
        "lists the nearest stations first",
        'const names = nearest(3, 3).map((station) => station.name);\nassert.deepEqual(names, ["Mill Lane", "Orchard", "Old Harbour"]);',
        14,
        { formerly: [16, "lists stations"] },
      ),
      it("lists no more than it was asked for", "assert.equal(nearest(0, 0, 2).length, 2);", 9),
      it("finds a station by its id", 'assert.equal(stationById("st-002").name, "Mill Lane");'),
      it("says when there is no such station", 'assert.throws(() => stationById("st-999"), /station_not_found/);'),
      it("exports a station as XML", 'assert.match(asXml(stationById("st-001")), /id="st-001"/);', 21, { deleted: 14 }),
      it("places every station on the map", "assert.ok(nearest(0, 0).every(({ x, y }) => x >= 0 && y >= 0));", 310, {
        needs: [9, "MAPS_KEY"],
      }),
    ],
  },
  {
    file: "test/docks.test.js",
    formerly: [29, "test/returns.test.js"],
    name: "Docks",
    imports: 'import { freeDocks, returnBike } from "../src/docks.js";',
    tests: [
      it("counts the free docks", "assert.equal(freeDocks({ docks: 10, bikes: 4 }), 6);"),
      it("takes a bike where there is room", "assert.equal(returnBike({ docks: 10, bikes: 4 }).isDocked, true);", 5),
      it("gives extra time at a full station", "assert.equal(returnBike({ docks: 8, bikes: 8 }).graceMinutes, 15);", 6),
    ],
  },
  {
    file: "test/passes.test.js",
    name: "Passes",
    imports: 'import { isValid, renewalOf } from "../src/passes.js";',
    tests: [
      it("renews a month later", 'assert.equal(renewalOf("2026-03-10"), "2026-04-10");', 7),
      it("renews across the new year", 'assert.equal(renewalOf("2026-12-15"), "2027-01-15");', 3, {
        skipped: [10, "Times out on the new runners"],
      }),
      it("is valid until its renewal", 'assert.equal(isValid({ since: "2026-03-10" }, "2026-04-09"), true);'),
      it(
        "is not valid once cancelled",
        'assert.equal(isValid({ since: "2026-03-10", isCancelled: true }, "2026-03-11"), false);',
        2,
        { since: 38 },
      ),
    ],
  },
  {
    file: "test/locks.test.js",
    name: "Locks",
    imports: 'import { unlock } from "../src/locks.js";',
    tests: [
      it(
        "opens within the time limit",
        `${BIKE}\nunlock(bike);\n${wait(18)}\nassert.equal(bike.isLocked, false, "Timed out waiting for the lock to open");`,
        22,
      ),
      it("opens in the end", `${BIKE}\nunlock(bike);\n${wait(120)}\nassert.equal(bike.isLocked, false);`, 124),
      it("keeps a damaged bike locked", "assert.throws(() => unlock({ isDamaged: true }), /bike_out_of_service/);"),
    ],
  },
  {
    file: "test/billing.test.js",
    name: "Billing",
    imports: 'import { charge } from "../src/billing.js";',
    tests: [
      it("takes the price from the balance", "assert.equal(charge({ balance: 1000 }, 350).balance, 650);", 480),
      it("marks a charge as paid", 'assert.equal(charge({ balance: 1000 }, 200).status, "paid");', 440),
      it("refuses a blocked account", 'assert.equal(charge({ isBlocked: true }, 200).status, "refused");', 390),
    ],
  },
  {
    file: "test/weather.test.js",
    name: "Weather",
    imports: 'import { forecast, warningFor } from "../src/weather.js";',
    tests: [
      it("warns riders of the wind in the forecast", 'assert.equal(warningFor(await forecast()), "Strong wind");', 870),
      it("has no warning for a breeze", "assert.equal(warningFor({ windKmh: 20 }), null);", 2, { since: 5 }),
    ],
  },
  {
    file: "slow/rebalancing.test.js",
    name: "Rebalancing",
    imports: 'import { rebalance } from "../src/docks.js";',
    tests: [
      it(
        "moves bikes from full stations to empty ones",
        "assert.deepEqual(rebalance([{ docks: 10, bikes: 10 }, { docks: 10, bikes: 0 }]), [-5, 5]);",
        2600,
      ),
      it(
        "leaves an even city alone",
        "assert.deepEqual(rebalance([{ docks: 10, bikes: 5 }, { docks: 4, bikes: 2 }]), [0, 0]);",
        1900,
      ),
    ],
  },
  {
    file: "nightly/calendar.test.js",
    name: "The calendar",
    imports: 'import { renewalOf } from "../src/passes.js";',
    tests: [
      it("renews on the first of every month", 'assert.equal(renewalOf("2026-01-01"), "2026-02-01");', 1200),
      it(
        "renews a pass from the 31st at the end of a short month",
        'assert.equal(renewalOf("2026-01-31"), "2026-02-28");',
        950,
        { since: 12 },
      ),
    ],
  },
];
