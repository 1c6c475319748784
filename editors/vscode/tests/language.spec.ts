/** The language server, as VS Code shows it. */

import { expect, test } from "./support/code-server";
import { SERVICE, SHOP, TYPES } from "./support/shop";

const MISSPELT = { ...SHOP, "service.yaml": SERVICE.replace("shop.Cart", "shop.Carte") };

test("a slip gets a squiggle, and its quick fix mends it", async ({ start, page }) => {
  const code = await start(MISSPELT);
  await code.open("service.yaml");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await code.clickWord("shop.Carte");
  await page.keyboard.press("Control+.");
  await expect(page.locator(".action-widget").first()).toContainText("shop.Cart");
  await page.keyboard.press("Enter");
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
  await code.save();
  expect(code.onDisk("service.yaml")).toBe(SERVICE);
});

test("a rename reaches the files that are not open", async ({ start, page }) => {
  const code = await start({ ...SHOP, "other.yaml": SERVICE }, { settings: { "files.refactoring.autoSave": true } });
  await code.open("service.yaml");
  await expect(page.locator(".squiggly-info")).not.toHaveCount(0);
  await code.clickWord("shop.Cart");
  await page.keyboard.press("F2");
  await page.locator(".rename-box input").fill("shop.Basket");
  await page.keyboard.press("Enter");
  await expect
    .poll(() => ["service.yaml", "other.yaml", "types.yaml"].map((path) => code.onDisk(path)))
    .toEqual([SERVICE, SERVICE, TYPES].map((text) => text.replace("shop.Cart", "shop.Basket")));
});

const OWN_COMMAND = { ...MISSPELT, ".vscode/settings.json": '{"tosca.path": "tools/tosca"}' };

test("a trusted workspace chooses the command, and is told if it is not there", async ({ start }) => {
  const code = await start(OWN_COMMAND);
  await code.open("service.yaml");
  await expect(code.notifications).toContainText(`there is no command "${code.folder}/tools/tosca"`);
});

test("an untrusted workspace gets the command in the extension", async ({ start, page }) => {
  const code = await start(OWN_COMMAND, { isTrusted: false });
  await expect(page.locator(".statusbar")).toContainText("Restricted Mode");
  await code.open("service.yaml");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
});

test("the user's own setting does not reach into an untrusted workspace", async ({ start }) => {
  const code = await start(SHOP, { isTrusted: false, settings: { "tosca.path": "tools/tosca" } });
  await code.open("service.yaml");
  await expect(code.notifications).toContainText("lies in this workspace, which is not trusted");
});
