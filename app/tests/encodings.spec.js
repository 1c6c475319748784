/** Text is never guessed: a file that is not UTF-8 is shown, and is edited once its encoding is named. */

import { expect, STACK, test } from "./support/fixtures.js";

/** The template with the comment 订单, in GBK. */
function inGbk(text) {
  const [before, after] = text.split("billing reads this");
  return Buffer.concat([Buffer.from(before), Buffer.from([0xb6, 0xa9, 0xb5, 0xa5]), Buffer.from(after)]);
}

test.beforeEach(({ designer }) => designer.open({ "a.yaml": inGbk(STACK) }));

async function reopenAsGbk(designer) {
  await designer.button("Reopen with encoding…").click();
  await designer.page.getByRole("option", { name: /GBK.*订单/ }).click();
  await expect(designer.button("Reopen with encoding…")).toBeHidden();
}

test("it is drawn, has one error, takes no edit and exports its own bytes", async ({ designer, page }) => {
  await expect(page.locator(".card")).toHaveCount(3);
  const errors = (await designer.read("diagnostics")).filter(({ severity }) => severity === "error");
  expect(errors).toMatchObject([{ code: "unknown-encoding", line: 8 }]);
  await page.locator(".cm-line", { hasText: "type: DBMS" }).click();
  await page.keyboard.type("x");
  await expect(page.locator(".cm-line", { hasText: "type: DBMS" })).toHaveText(/DBMS$/);
  await designer.select("db");
  await designer.fill("name", "sales");
  await expect(page.getByRole("alert").filter({ hasText: "not UTF-8" }).first()).toBeVisible();
  expect(await designer.exported()).toEqual(inGbk(STACK));
});

test("once named, the encoding holds for edits, a reload and a link", async ({ designer, page }) => {
  await reopenAsGbk(designer);
  expect(await designer.errors()).toEqual([]);
  await designer.select("db");
  await designer.fill("name", "sales");
  const edited = inGbk(STACK.replace("orders", "sales"));
  expect(await designer.exported()).toEqual(edited);

  await expect(page.locator(".file small")).toHaveText("Saved in this browser");
  await page.reload();
  await expect(page.locator(".cm-line", { hasText: "sales  # 订单" })).toBeVisible();
  expect(await designer.exported()).toEqual(edited);

  await designer.choose("File", "Share by link…");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.goto("about:blank");
  await designer.visit(link);
  await expect(page.locator(".cm-line", { hasText: "sales  # 订单" })).toBeVisible();
  expect(await designer.exported()).toEqual(edited);
});
