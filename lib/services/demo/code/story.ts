/** What happened to Larkspur's code and its CI. Times are in days ago, and each day has one commit. */
export const FIRST_DAY = 70;

/** A commit that breaks something, and is mended the next day. */
export interface Slip {
  day: number;
  message: string;
  edit: [file: string, right: string, wrong: string];
  /** By title, with what each says. */
  fails: Record<string, string>;
}

const unequal = (actual: number, expected: number): string =>
  `AssertionError: Expected values to be strictly equal: ${actual} !== ${expected}`;

const wrongRate = (day: number, message: string, cents: number): Slip => ({
  day,
  message,
  edit: ["src/pricing.js", "CENTS_PER_MINUTE = 10", `CENTS_PER_MINUTE = ${cents}`],
  fails: {
    "charges ten cents for each extra minute": unequal(200 + 15 * cents, 350),
    "charges for a ride of three quarters of an hour": unequal(15 * cents, 150),
  },
});

const wrongGrace = (day: number, message: string, minutes: number): Slip => ({
  day,
  message,
  edit: ["src/docks.js", "graceMinutes: 15", `graceMinutes: ${minutes}`],
  fails: { "gives extra time at a full station": unequal(minutes, 15) },
});

export const SLIPS: Slip[] = [
  wrongRate(61, "Try a winter rate", 8),
  wrongGrace(55, "Shorten the grace period", 10),
  wrongRate(48, "Try a weekend rate", 9),
  wrongRate(26, "Prepare the summer rate", 12),
  wrongRate(21, "Read the rate from the tariff sheet", 11),
  wrongRate(15, "Bring back the summer rate", 12),
  {
    day: 11,
    message: "Simplify the VAT sum",
    edit: ["src/receipts.js", "Math.round(cents", "Math.floor(cents"],
    fails: { "rounds VAT to the nearest cent": unequal(60, 61) },
  },
  wrongRate(6, "Round the rate for kiosks", 15),
  wrongGrace(2, "Lengthen the grace period", 20),
];

/** The days on which a first attempt failed by chance, and the second passed. */
export const FLAKES = [
  {
    days: [31, 25, 19, 13, 8, 3],
    titles: ["opens within the time limit"],
    message: "AssertionError: Timed out waiting for the lock to open",
  },
  {
    days: [58, 41, 28, 20, 9],
    titles: ["warns riders of the wind in the forecast"],
    message: "Error: The weather service answered 503",
  },
  {
    days: [44, 27, 17, 12, 4],
    titles: ["takes the price from the balance", "marks a charge as paid", "refuses a blocked account"],
    message: "Error: connect ECONNREFUSED to the billing sandbox",
  },
];

export const ALWAYS_FAILS: Record<string, string> = {
  "renews a pass from the 31st at the end of a short month":
    "AssertionError: Expected values to be strictly equal: '2026-03-03' !== '2026-02-28'",
};

export const OUTAGE = { day: 23, message: "Error: ENOSPC: no space left on device, write" };
export const CUT_SHORT = { day: 18, after: 12, error: "The job was cancelled: it ran past its time limit" };
/** Before this, a lock answered at once, and its test could not flake. */
export const RADIO_LOCKS_DAY = 34;
export const SLOW_TESTS_DROPPED_DAY = 7;
export const NIGHTLY_EVERY_DAYS = 3;

export const MESSAGES: Record<number, string> = {
  [FIRST_DAY]: "Start the Larkspur API",
  [RADIO_LOCKS_DAY]: "Talk to the locks by radio (#148)",
  29: "Name the docks' tests after their module (#161)",
  16: "Say what the station list's test checks (#190)",
  14: "Drop the XML feed's test (#197)",
  10: "Skip a renewal test for now (#204)",
  [SLOW_TESTS_DROPPED_DAY]: "Speed up CI (#212)",
};
