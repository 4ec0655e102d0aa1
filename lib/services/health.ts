import type { Runtime } from "./context";

const TIME_LIMIT_MS = 3000;

/** Whether the database answers, in the time that a load balancer would wait. */
export function isReady({ db }: Runtime): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(false), TIME_LIMIT_MS);
    db.$queryRaw`SELECT 1 AS one`
      .then(
        () => resolve(true),
        () => resolve(false),
      )
      .finally(() => clearTimeout(timer));
  });
}
