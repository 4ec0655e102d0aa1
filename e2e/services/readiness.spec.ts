import { expect } from "@playwright/test";
import { test } from "../support/postgres-fixtures";
import { startServer } from "../support/server";

test("a server is alive but not ready while PostgreSQL is down, and recovers by itself", async ({
  postgres,
  keep,
  request,
}) => {
  const server = await keep(startServer([], { env: { DATABASE_URL: postgres.createDatabase() } }));
  const statuses = () =>
    Promise.all(["health", "ready"].map(async (route) => (await request.get(`${server.url}/api/${route}`)).status()));
  expect(await statuses()).toEqual([200, 200]);
  postgres.stop();
  try {
    expect(await statuses()).toEqual([200, 503]);
  } finally {
    postgres.start();
  }
  await expect.poll(statuses).toEqual([200, 200]);
});
