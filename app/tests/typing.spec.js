/** What is typed in a field, and has not yet been handed in. */

import { expect, STACK, test } from "./support/fixtures.js";

const WITH_PORT = /port: 8888/;

async function typePort(designer, page) {
  await designer.open({ "stack.yaml": STACK });
  await designer.select("dbms");
  await page.getByLabel("port", { exact: true }).pressSequentially("8888");
}

test("it goes to the file that it was typed in, when another opens", async ({ designer, page }) => {
  await typePort(designer, page);
  await designer.open({ "other.yaml": STACK });
  await page.locator(".canvas").click({ position: { x: 20, y: 120 } });
  expect(await designer.read("value")).toBe(STACK);
  await designer.choose("File", "Go back");
  expect(await designer.read("value")).toMatch(WITH_PORT);
});

test("Escape takes it back", async ({ designer, page }) => {
  await typePort(designer, page);
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("port", { exact: true })).toHaveValue("");
  await page.keyboard.press("F2");
  await page.getByLabel("Node name").pressSequentially("oops");
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Node name")).toHaveValue("dbms");
  await page.locator(".canvas").click({ position: { x: 20, y: 120 } });
  expect(await designer.read("value")).toBe(STACK);
});

test("the browser asks before it leaves, and meanwhile it is stored", async ({ designer, page }) => {
  await typePort(designer, page);
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => setTimeout(() => location.reload()));
  await (await asked).dismiss();
  expect(await designer.read("value")).toMatch(WITH_PORT);
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await page.reload();
  await designer.call("ready");
  expect(await designer.read("value")).toMatch(WITH_PORT);
});
