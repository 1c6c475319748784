/** The portal of `examples/`. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { Driver } from "./support/driver.js";
import { expect, test } from "./support/portal.js";
import { WORDS } from "./support/pseudo.js";
import { portalExample, ROOT } from "./support/site.js";

test("its translation has every word, with the same places for values", () => {
  const german = JSON.parse(readFileSync(join(ROOT, "examples/portal/de.json"), "utf8"));
  const places = (words) =>
    Object.entries(words).map(([english, own]) => [english, (own.other ?? own).match(/\{\w+\}/g)?.sort()]);
  expect(Object.fromEntries(places(german))).toStrictEqual(Object.fromEntries(places(WORDS)));
});

test("a user builds on its types and choices, and deploys", async ({ page, start, errors }) => {
  const server = await start(portalExample());
  const designer = new Driver(page);
  await designer.visit(server.url);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Wolkenwerk");
  await expect(page.locator(".bar")).toHaveCSS("background-color", "rgb(18, 56, 50)");
  await expect(page.locator(".types h2")).toHaveText(["Rechnen", "Dienste"]);
  await page.locator('[data-type="wolkenwerk.Server"]').click();
  await designer.button("Bereitstellen").click();
  await expect(page.locator("output")).toHaveText("Der Bauplan hat noch Fehler");
  await designer.button("region wählen").click();
  await page.getByRole("option", { name: "München" }).click();
  await designer.button("abbild wählen").click();
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText([/Debian 13/]);
  await page.keyboard.press("Enter");
  await expect(page.locator(".status")).toContainText("0 Fehler");
  await designer.button("Bereitstellen").click();
  await expect(page.locator("output")).toContainText("dann laden");
  await expect(page.locator('[data-marked="laden"]')).toHaveText("läuft");

  server.files["regionen.json"] = null;
  await designer.select("bestellungen");
  await expect(page.locator(".form")).toContainText("der Katalog ist nicht erreichbar");
  expect(errors.splice(0)).toEqual([expect.stringContaining("404")]);
});
