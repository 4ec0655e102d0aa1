import { nounOf } from "../actions";
import type { Outcome, WrittenFile } from "../model";
import type { Sent } from "../player";
import type { Reading } from "../readers";
import type { Trial } from "../trial";
import { claimsSuccess, isMissing } from "./outcome";
import { idOf, isSame, itemsOf, mayBePage, timesShown } from "./records";

type Written = Sent & { readings: Reading[] };

const DATABASE = /\.(db|sqlite3?)(-journal|-wal)?$/i;
const DATA = /\.(jsonl?|ndjson|csv|ya?ml)$/i;
const NO_STORE = /log|audit|export|report|cache|session|metric|backup|\d{3}/i;

/** Whether a write's record can still be read. Null if no reader showed it, or none can say now. */
export async function isKept(trial: Trial, write: Written): Promise<boolean | null> {
  const record = idOf(write.outcome) && JSON.stringify(write.outcome.reply.json);
  const shows = ({ key, outcome: usual }: Reading, outcome: Outcome): boolean =>
    claimsSuccess(outcome) &&
    (timesShown(outcome, write.token) > 0 ||
      (/^(item|location)$/.test(key) && isSame(usual, outcome)) ||
      (itemsOf(outcome) ?? []).some((item) => JSON.stringify(item) === record));
  let verdict: boolean | null = null;
  for (const witness of write.readings.filter((reading) => shows(reading, reading.outcome))) {
    const outcome = await trial.subject.perform(witness.action);
    if (shows(witness, outcome)) return true;
    if ((claimsSuccess(outcome) && !mayBePage(outcome)) || isMissing(outcome)) verdict = false;
  }
  return verdict;
}

const isStore = ({ path }: WrittenFile, noun: string): boolean =>
  !NO_STORE.test(path.replace(noun, "")) &&
  (DATABASE.test(path) || (DATA.test(path) && (path.includes(noun) || /\b(db|data|database|store)\b/i.test(path))));

/**
 * A kill has lost a record, and the Spec promises nothing. Reports it if the application shows that it means to keep
 * its records: they outlive a clean restart, or it writes to a store that they never reach.
 */
export async function judgeForgetting(trial: Trial, loss: string): Promise<void> {
  const { subject, player } = trial;
  const writes: Written[] = [];
  // A database may touch its journal only at the first write after a start.
  const files = await subject.filesWrittenBy(async () => {
    if (await subject.restart()) return;
    player.startOver();
    const sent = await player.play();
    writes.push({ ...sent, readings: await trial.read(sent) });
    await subject.settle();
  });
  const [write] = writes;
  if (!write || (await subject.restart())) return subject.rewind();
  if (await isKept(trial, write))
    return trial.report("CRITICAL", 90, `${loss}, though records outlive a clean restart.`);
  const store = files.find((file) => isStore(file, nounOf(write.action)));
  if (!store || trial.promises.mayForget) return;
  const holdsToken = (text: string): boolean => text.toLowerCase().includes(write.token);
  // One that has the record on disk may start empty by design.
  const isUnwritten = holdsToken(JSON.stringify(write.action)) && !files.some(({ text }) => holdsToken(text));
  if (isUnwritten) trial.report("CRITICAL", 80, `${loss}. Confirmed records do not reach the store, ${store.path}.`);
  else trial.report("LOW", 70, `${loss}, though the application writes to ${store.path}.`);
}
