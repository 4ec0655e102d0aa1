import { Mutex } from "async-mutex";
import type { Pool } from "pg";

/** Named locks that hold across every process on one database. They are not re-entrant. */
export interface Locks {
  withLock<T>(name: string, work: () => Promise<T>): Promise<T>;
}

export function processLocks(): Locks {
  const mutexes = new Map<string, Mutex>();
  return {
    async withLock(name, work) {
      const mutex = mutexes.get(name) ?? new Mutex();
      mutexes.set(name, mutex);
      try {
        return await mutex.runExclusive(work);
      } finally {
        if (!mutex.isLocked()) mutexes.delete(name);
      }
    },
  };
}

/** The server frees an advisory lock when its connection ends, so a killed process holds nothing. */
export function advisoryLocks(pool: Pool): Locks {
  // Waiting in the process first spends one connection on a lock, however many callers want it.
  const queue = processLocks();
  return {
    withLock: (name, work) =>
      queue.withLock(name, async () => {
        const connection = await pool.connect();
        let isBroken = false;
        const markBroken = (): void => {
          isBroken = true;
        };
        connection.on("error", markBroken);
        try {
          await connection.query("SELECT pg_advisory_lock(hashtextextended($1, 0))", [name]);
          return await work();
        } finally {
          await connection.query("SELECT pg_advisory_unlock_all()").catch(markBroken);
          connection.off("error", markBroken).release(isBroken);
        }
      }),
  };
}
