/** Help in the YAML pane. */

import { expect, STACK, test } from "./support/fixtures.js";

test.beforeEach(({ designer }) => designer.open({ "a.yaml": STACK }));

test("keys, types, properties and the targets that fit are completed", async ({ designer, page }) => {
  const options = page.locator(".cm-completionLabel");
  const complete = async (indent, typed, wanted) => {
    await page.keyboard.insertText(indent);
    await page.keyboard.type(typed);
    await options.getByText(wanted, { exact: true }).click();
  };
  await page.locator(".cm-content").press("Control+End");
  await complete("    web:\n      ", "ty", "type");
  await complete("", "WebS", "tosca.nodes.WebServer");
  await page.keyboard.insertText("\n      properties:");
  await designer.call("settled");
  await complete("\n        ", "comp", "component_version");
  await page.keyboard.insertText("1.2.3\n      requirements:\n        - host:");
  await designer.call("settled");
  await page.keyboard.type(" ");
  await expect(options).toHaveText(["vm"]);
  await options.click();
  expect(await designer.edges()).toEqual(["web host vm"]);
  expect(await designer.errors()).toEqual([]);
});

test("a word is explained under the pointer, and leads to its definition", async ({ page }) => {
  const line = page.locator(".cm-line", { hasText: "type: DBMS" });
  const key = await line.locator(".yaml-key").boundingBox();
  const [x, y] = [key.x + key.width + 28, key.y + key.height / 2];
  await page.mouse.move(x, y);
  await expect(page.locator(".hover strong")).toContainText("tosca.nodes.DBMS");
  await page.mouse.click(x, y);
  await page.keyboard.press("F12");
  await expect(page.locator(".cm-line", { hasText: "tosca.nodes.DBMS:" })).toBeInViewport();
});

test("a squiggle offers its fix", async ({ designer, page }) => {
  await designer.open({ "b.yaml": STACK.replace("Database", "Databse") });
  await page.locator(".cm-lintRange-error").hover();
  await page.locator(".cm-diagnosticAction").first().click();
  expect(await designer.read("value")).toBe(STACK);
});

test("a long name in a squiggle's message is not cut off", async ({ designer, page }) => {
  await designer.open({ "b.yaml": STACK.replace("Database", "acme.nodes.".repeat(8) + "Database") });
  await page.locator(".cm-lintRange-error").hover({ position: { x: 10, y: 5 } });
  const message = page.locator(".cm-diagnostic");
  await expect(message).toContainText("acme.nodes.Database");
  expect(await message.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
});

test("Enter ends a line that only resembles a completion, and indents after a key", async ({ designer, page }) => {
  const type = async (text) => {
    await page.keyboard.type(text);
    await designer.call("settled");
    // The list opens after a pause, and takes keys only after another.
    await page.waitForTimeout(400);
    await page.keyboard.press("Enter");
  };
  await page.locator(".cm-content").press("Control+End");
  for (const line of ["      metadata:", "notes: |", "fi"]) await type(line);
  expect(await designer.read("value")).toBe(`${STACK}      metadata:\n        notes: |\n          fi\n          `);

  await designer.open({ "b.yaml": `${STACK}  inputs:\n    stages:\n      type: list\n      default:\n` });
  await page.locator(".cm-content").press("Control+End");
  await type("        - test");
  expect(await designer.read("value")).toMatch(/default:\n +- test\n *$/);
});
