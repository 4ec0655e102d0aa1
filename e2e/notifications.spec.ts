import { Webhook } from "standardwebhooks";
import { startReceiver } from "../testing/receiver";
import { confirm, expect, test } from "./support/fixtures";
import { button, startPass } from "./support/review";

test("an admin adds an endpoint, tests it, retries a failure, and hears of a draft", async ({ page, demo: _ }) => {
  const receiver = await startReceiver();
  try {
    await page.goto("/w/demo/settings/notifications");
    await page.getByLabel("URL").fill(receiver.url);
    await page.getByLabel("Signed JSON").check();
    await button(page, "Add endpoint").click();
    const verifier = new Webhook(await page.getByLabel("Secret").inputValue());
    const received = () => receiver.requests.map(({ body, headers }) => verifier.verify(body, headers).type);

    receiver.answer = (response) => response.writeHead(404).end("no_service");
    await button(page, "Test").click();
    await expect(page.getByRole("dialog")).toContainText("answered 404 Not Found (no_service)");
    receiver.answer = (response) => response.end();

    await startPass(page);
    await expect.poll(received, { timeout: 20_000 }).toEqual(["endpoint.test", "proposal.needs_decision"]);
    await page.goto("/w/demo/settings/notifications");
    expect(await page.content()).not.toMatch(/hush_hush|whsec_/);
    await button(page, "Retry").click();
    await expect(page.getByText("Sent", { exact: true })).toHaveCount(2);

    await button(page, "Pause").click();
    await expect(button(page, "Resume")).toBeVisible();
    await confirm(page, "Remove");
    await expect(page.getByText(receiver.host)).toHaveCount(0);
  } finally {
    receiver.close();
  }
});
