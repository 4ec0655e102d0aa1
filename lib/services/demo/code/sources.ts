/** Larkspur's source files at their best. Its history breaks and mends them. */
export const SOURCES: Record<string, string> = {
  "src/pricing.js": `const UNLOCK_CENTS = 200;
const INCLUDED_MINUTES = 30;
const CENTS_PER_MINUTE = 10;
const DAILY_CAP_CENTS = 1500;

export function priceOf(minutes, { hasPass = false, isElectric = false } = {}) {
  if (minutes < 0) throw new RangeError("A ride cannot last less than no time");
  const extra = Math.max(0, Math.ceil(minutes) - INCLUDED_MINUTES) * CENTS_PER_MINUTE;
  return Math.min(DAILY_CAP_CENTS, (hasPass ? 0 : UNLOCK_CENTS) + extra + (isElectric ? 100 : 0));
}
`,
  "src/receipts.js": `export const euros = (cents) => "€" + (cents / 100).toFixed(2);

export const vatIn = (cents) => Math.round(cents - cents / 1.21);

export function receiptOf(lines) {
  const total = lines.reduce((sum, line) => sum + line.cents, 0);
  return [...lines.map((line) => line.name + " " + euros(line.cents)), "Total " + euros(total)];
}
`,
  "src/stations.js": `export const STATIONS = [
  { id: "st-001", name: "Old Harbour", x: 0, y: 0, bikes: 4, docks: 10 },
  { id: "st-002", name: "Mill Lane", x: 3, y: 4, bikes: 0, docks: 8 },
  { id: "st-003", name: "Orchard", x: 1, y: 1, bikes: 12, docks: 12 },
];

export function nearest(x, y, limit = 20) {
  const distance = (station) => Math.hypot(station.x - x, station.y - y);
  return STATIONS.toSorted((a, b) => distance(a) - distance(b)).slice(0, limit);
}

export function stationById(id) {
  const station = STATIONS.find((known) => known.id === id);
  if (!station) throw new Error("station_not_found");
  return station;
}

export const asXml = (station) => '<station id="' + station.id + '"/>';
`,
  "src/docks.js": `export const freeDocks = (station) => station.docks - station.bikes;

export function returnBike(station) {
  if (freeDocks(station) === 0) return { isDocked: false, graceMinutes: 15 };
  return { isDocked: true, graceMinutes: 0 };
}

export function rebalance(stations) {
  const share = stations.reduce((sum, s) => sum + s.bikes, 0) / stations.reduce((sum, s) => sum + s.docks, 0);
  return stations.map((station) => Math.round(share * station.docks) - station.bikes);
}
`,
  "src/passes.js": `export function renewalOf(day) {
  const next = new Date(day);
  next.setUTCMonth(next.getUTCMonth() + 1);
  return next.toISOString().slice(0, 10);
}

export const isValid = (pass, day) => !pass.isCancelled && day < renewalOf(pass.since);
`,
  "src/locks.js": `const radioDelay = () => Math.random() * 30;

export function unlock(bike) {
  if (bike.isDamaged) throw new Error("bike_out_of_service");
  setTimeout(() => {
    bike.isLocked = false;
  }, radioDelay());
}
`,
  "src/billing.js": `// The sandbox is slow to start, and now and then is not up when the tests are.
const isUp = Math.random() > 0.2;

export function charge(account, cents) {
  if (!isUp) throw new Error("connect ECONNREFUSED to the billing sandbox");
  if (account.isBlocked) return { status: "refused" };
  return { status: "paid", balance: account.balance - cents };
}
`,
  "src/weather.js": `export async function forecast() {
  if (Math.random() < 0.15) throw new Error("The weather service answered 503");
  return { windKmh: 62 };
}

export const warningFor = ({ windKmh }) => (windKmh >= 60 ? "Strong wind" : null);
`,
};
