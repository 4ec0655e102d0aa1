import { button } from "./review";

export async function createToken(page, scopes, workspace = "demo") {
  await page.goto(`/w/${workspace}/settings/tokens`);
  await page.getByLabel("Name").fill("Script");
  for (const scope of scopes) await page.locator(`[name=scopes][value=${scope}]`).check();
  await button(page, "Create token").click();
  return page.getByLabel("Secret").inputValue();
}
