import type { PlanTest } from "@/lib/formats/plan";

/** The demo's history has this many steps, three weeks apart. */
export const ERAS = 6;

export interface DemoCriterion {
  id: string;
  text: string;
  since?: number;
  /** The era that takes it out, and the commit's message. */
  until?: [era: number, why: string];
}

export interface DemoFeature {
  id: string;
  title: string;
  since: number;
  criteria: DemoCriterion[];
  tests: (PlanTest & Pick<DemoCriterion, "since" | "until">)[];
  notes?: string[];
}

const API = "http://localhost:8080";
const START_API = ["npm run start:test &", "sleep 2"];

const get = (path: string, file = "body.json"): string => `curl -sS -o ${file} -w '%{http_code}' '${API}${path}'`;
const post = (path: string, body: object, ...headers: string[]): string =>
  `curl -sS -o body.json -w '%{http_code}' -X POST ${API}${path} ${headers.map((header) => `-H '${header}' `).join("")}--json '${JSON.stringify(body)}'`;

function test(
  id: string,
  tier: string,
  covers: string,
  commands: string | string[],
  expected: string,
  since?: number,
): DemoFeature["tests"][number] {
  return { test_id: id, tier, covers, commands: [commands].flat(), expected, since };
}

/** A test and its duplicate, until the team merged the two by hand. */
function mergedAt(
  until: [era: number, why: string],
  survivor: PlanTest,
  twin: Pick<PlanTest, "test_id" | "covers">,
): DemoFeature["tests"] {
  return [
    { ...survivor, until },
    { ...survivor, ...twin, until },
    { ...survivor, covers: `${survivor.covers}; ${twin.covers}`, since: until[0] },
  ];
}

/** Larkspur, an invented bike-share service. Between them, its plans hold every kind of candidate, refusal and problem. */
export const FEATURES: DemoFeature[] = [
  {
    id: "FEAT-2026-0101",
    title: "Find a station",
    since: 0,
    criteria: [
      { id: "AC-1", text: "`GET /stations?near=` lists up to 20 stations, nearest first." },
      { id: "AC-2", text: "A station shows how many bikes and free docks it has." },
      { id: "AC-3", text: "An unknown station gives 404 with the code `station_not_found`." },
      {
        id: "AC-4",
        text: "Partners can read every station as an XML feed.",
        until: [3, "Retire the partner XML feed in favour of GBFS"],
      },
    ],
    tests: [
      test(
        "nearby-stations-listed",
        "smoke",
        "AC-1: Up to 20 stations are listed, nearest first.",
        get("/stations?near=52.37,4.89"),
        "HTTP status is 200 and body.json is a JSON array of at most 20 stations.",
      ),
      test(
        "station-shows-availability",
        "contract",
        "AC-2: A station shows its bikes and free docks.",
        get("/stations/st-014"),
        "HTTP status is 200 and body.json has the fields 'bikes' and 'free_docks'.",
      ),
      ...mergedAt(
        [2, "Merge the two tests of an unknown station (#31)"],
        test(
          "station-unknown-not-found",
          "contract",
          "AC-3: An unknown station gives 404.",
          get("/stations/st-999"),
          "HTTP status is 404 and error.code equals 'station_not_found'.",
        ),
        { test_id: "station-wrong-id", covers: "AC-3: A mistyped station id is not found." },
      ),
      test(
        "stations-xml-feed",
        "regression",
        "AC-4: Partners can read the stations as XML.",
        get("/feeds/stations.xml", "feed.xml"),
        "HTTP status is 200 and feed.xml has one <station> for each station.",
      ),
    ],
  },
  {
    id: "FEAT-2026-0102",
    title: "Unlock a bike",
    since: 0,
    criteria: [
      { id: "AC-1", text: "Unlocking a docked bike starts a ride." },
      { id: "AC-2", text: "A bike that is already out cannot be unlocked again." },
      {
        id: "AC-3",
        text: "A rider with no app can unlock with a code sent by text message.",
        until: [4, "Drop unlocking by text message"],
      },
      { id: "AC-4", text: "A rider with an unpaid balance cannot unlock a bike." },
    ],
    tests: [
      test(
        "unlock-begins-ride",
        "smoke",
        "AC-1: Unlocking a docked bike starts a ride.",
        post("/rides", { bike: "bk-201", rider: "rd-7" }),
        "HTTP status is 201.",
      ),
      test(
        "unlock-twice-conflicts",
        "contract",
        "AC-2: A bike that is out cannot be unlocked again.",
        [1, 2].map(() => post("/rides", { bike: "bk-202", rider: "rd-7" })),
        "The first status is 201 and the second status is 409.",
      ),
      test(
        "unlock-by-text-code",
        "journey",
        "AC-3: A texted code unlocks the bike.",
        post("/rides/by-code", { bike: "bk-203", code: "4821" }),
        "HTTP status is 201 and body.json has a 'ride_id' field.",
      ),
      test(
        "unlock-unpaid-refused",
        "regression",
        "AC-4: An unpaid balance blocks unlocking.",
        post("/rides", { bike: "bk-204", rider: "rd-owing" }),
        "HTTP status is 402 and error.code equals 'balance_due'.",
      ),
      test(
        "unlock-returns-ride-id",
        "smoke",
        "AC-1: The new ride has an id.",
        `curl -sS -X POST --json '{"bike":"bk-201","rider":"rd-7"}' -w '%{http_code}' -o ride.json ${API}/rides`,
        "HTTP status is 201 and ride.json has a 'ride_id' field.",
        2,
      ),
    ],
  },
  {
    id: "FEAT-2026-0103",
    title: "Price a ride",
    since: 0,
    criteria: [
      { id: "AC-1", text: "The first 30 minutes cost 2.00." },
      {
        id: "AC-2",
        text: "A day's rides never cost more than 15.00 in all.",
        until: [5, "Regroup the pricing criteria"],
      },
      { id: "AC-3", text: "Each minute after the first 30 costs 0.10." },
      { id: "AC-4", text: "A receipt itemises the base price and the extra minutes." },
      { id: "AC-5", text: "A day's rides never cost more than 15.00 in all.", since: 5 },
    ],
    tests: [
      test(
        "price-short-ride",
        "contract",
        "AC-1: A ride within 30 minutes costs 2.00.",
        get("/quotes?minutes=10"),
        "HTTP status is 200 and total equals 2.00.",
      ),
      test(
        "price-thirty-minutes",
        "contract",
        "AC-1: A ride of just 30 minutes costs 2.00.",
        get("/quotes?minutes=30"),
        "HTTP status is 200 and total equals 2.00.",
      ),
      test(
        "price-daily-cap",
        "regression",
        "AC-2: Charges stop at the daily cap.",
        get("/quotes?minutes=600"),
        "HTTP status is 200 and total equals 15.00.",
      ),
      test(
        "price-extra-minutes",
        "contract",
        "AC-3: Extra minutes cost 0.10 each.",
        get("/quotes?minutes=45"),
        "HTTP status is 200 and total equals 3.50.",
      ),
      test(
        "price-receipt-itemised",
        "journey",
        "AC-4: A receipt itemises the price.",
        get("/rides/ride-45min/receipt", "receipt.json"),
        "HTTP status is 200 and receipt.json has lines of 2.00 and 1.50.",
      ),
    ],
  },
  {
    id: "FEAT-2026-0104",
    title: "Station map",
    since: 1,
    criteria: [
      { id: "AC-1", text: "The map loads the stations round the rider." },
      { id: "AC-2", text: "Map tiles are cached for a day." },
      { id: "AC-3", text: "A closed station is drawn in grey." },
    ],
    tests: [
      test(
        "station-map-loads-nearby",
        "smoke",
        "AC-1: The map loads the stations round the rider.",
        `curl -sS -w '%{http_code}' -o map.json "${API}/stations?near=52.37,4.89"`,
        "Responds 200, and map.json is an array of up to 20 stations, each with 'lat' and 'lon'.",
      ),
      test(
        "station-map-tiles-cached",
        "contract",
        "AC-2: Tiles are cached for a day.",
        `curl -sS -I ${API}/tiles/14/8414/5384.png`,
        "HTTP status is 200 and Cache-Control has max-age=86400.",
      ),
    ],
  },
  {
    id: "FEAT-2026-0105",
    title: "Monthly passes",
    since: 1,
    criteria: [
      { id: "AC-1", text: "A rider can buy a monthly pass." },
      { id: "AC-2", text: "A pass renews by itself until it is cancelled." },
      { id: "AC-3", text: "A cancelled pass lasts to the end of its month." },
    ],
    tests: [
      test(
        "pass-purchase",
        "journey",
        "AC-1: A rider can buy a pass.",
        post("/passes", { rider: "rd-7", plan: "monthly" }, "Idempotency-Key: 7c1f"),
        "HTTP status is 201 and state equals 'active'.",
      ),
      test(
        "pass-test-2",
        "regression",
        "AC-2: A pass renews by itself.",
        post("/test-clock/advance", { days: 31 }),
        "HTTP status is 200 and renewed equals 1.",
      ),
      test(
        "pass-cancel-tmp",
        "regression",
        "AC-3: A cancelled pass lasts out its month.",
        post("/passes/ps-3/cancel", {}),
        "HTTP status is 200 and state equals 'ending'.",
      ),
      test(
        "pass-rejects-unknown-plan",
        "contract",
        "Scope: only known plans can be bought.",
        post("/passes", { rider: "rd-7", plan: "lifetime" }),
        "HTTP status is 422.",
      ),
    ],
    notes: ["rename-request: pass-test-2 → pass-renews-monthly", "rename-request: pass-cancel-tmp → pass-purchase"],
  },
  {
    id: "FEAT-2026-0106",
    title: "Kiosk payments",
    since: 2,
    criteria: [
      { id: "AC-1", text: "A kiosk takes coins.", until: [4, "Kiosks go card-only"] },
      { id: "AC-2", text: "A kiosk takes contactless cards.", since: 4 },
    ],
    tests: [
      test(
        "kiosk-takes-coins",
        "uat",
        "AC-1: A kiosk takes coins.",
        post("/kiosks/k-2/payments", { method: "coins", amount: 2 }),
        "HTTP status is 201.",
      ),
    ],
  },
  {
    id: "FEAT-2026-0107",
    title: "Report damage",
    since: 2,
    criteria: [
      {
        id: "AC-1",
        text: "Damage can be reported without signing in.",
        until: [5, "Require sign-in for damage reports"],
      },
      { id: "AC-2", text: "A reported bike is locked until it is checked." },
      { id: "AC-3", text: "A report needs a bike." },
    ],
    tests: [
      test(
        "damage-report-anonymous",
        "journey",
        "AC-1: Anyone can report damage.",
        [...START_API, post("/damage", { bike: "bk-310" })],
        "HTTP status is 202.",
      ),
      test(
        "damage-locks-bike",
        "regression",
        "AC-2: A reported bike is locked.",
        [post("/damage", { bike: "bk-311", rider: "rd-7" }), get("/bikes/bk-311")],
        "The last status is 200 and state equals 'locked'.",
      ),
      test(
        "damage-needs-bike",
        "contract",
        "AC-3: A report needs a bike.",
        post("/damage", { rider: "rd-7" }),
        "HTTP status is 422.",
      ),
    ],
  },
  {
    id: "FEAT-2026-0108",
    title: "Refer a friend",
    since: 3,
    criteria: [
      { id: "AC-1", text: "A referral gives both riders a free ride." },
      {
        id: "AC-2",
        text: "The top referrers are shown on a public board.",
        until: [5, "Take down the referral board"],
      },
    ],
    tests: [
      test(
        "referral-credits-both",
        "journey",
        "AC-1: Both riders get a free ride.",
        post("/referrals", { from: "rd-7", to: "rd-8" }),
        "HTTP status is 201 and credits equals 2.",
      ),
      test(
        "referral-leaderboard",
        "regression",
        "AC-2: The board lists the top referrers.",
        get("/referrals/top"),
        "HTTP status is 200 and body.json is a JSON array of at most 10 riders.",
      ),
    ],
  },
  {
    id: "FEAT-2026-0109",
    title: "Return a bike",
    since: 3,
    criteria: [
      { id: "AC-1", text: "Docking a bike ends its ride." },
      { id: "AC-2", text: "At a full station, the rider gets 15 free minutes to find another." },
      { id: "AC-3", text: "A bike left undocked for a day is reported lost." },
    ],
    tests: [
      test(
        "return-ends-ride",
        "smoke",
        "AC-1: Docking ends the ride.",
        post("/docks/d-14-3/events", { bike: "bk-201" }),
        "HTTP status is 200 and state equals 'ended'.",
      ),
      test(
        "return-full-station-grace",
        "regression",
        "AC-2: A full station gives 15 free minutes.",
        post("/rides/ride-9/station-full", { station: "st-014" }),
        "HTTP status is 200 and grace_minutes equals 15.",
        4,
      ),
    ],
  },
  {
    id: "FEAT-2026-0110",
    title: "Electric bikes",
    since: 5,
    criteria: [{ id: "AC-1", text: "An electric bike shows its battery level." }],
    // The tier is not one that the format allows, which makes this the demo's broken plan.
    tests: [
      test(
        "ebike-shows-battery",
        "nightly",
        "AC-1: The battery level is shown.",
        get("/bikes/eb-1"),
        "HTTP status is 200 and body.json has a 'battery' field.",
      ),
    ],
  },
];
