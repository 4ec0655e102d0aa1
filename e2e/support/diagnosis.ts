/** Starts a diagnosis of the demo's flaky lock test, and stays on the test's page. Returns the diagnosis's id. */
export async function diagnoseFlakyTest(page) {
  await page.goto("/w/demo/flaky");
  await page.getByRole("link", { name: "opens within the time limit" }).first().click();
  await page.getByRole("button", { name: "Diagnose", exact: true }).click();
  return (await page.getByRole("link", { name: "Commands and logs" }).getAttribute("href")).split("/").at(-1);
}
