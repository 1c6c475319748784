/** The main job with no pointer. */

import { expect, test } from "../support/fixtures.js";

test("journey 7: the keyboard alone does the job", async ({ designer, page }) => {
  const [{ keyboard }, focused] = [page, page.locator("tosca-designer :focus")];
  /** Whether the focus is drawn: by an outline or a shadow, by a card's ring or a port's, or by a caret. */
  const isFocusShown = (element) => {
    const { outlineStyle, boxShadow } = getComputedStyle(element);
    const ring = element instanceof SVGElement && getComputedStyle(element.querySelector("rect"));
    return ring
      ? ring.stroke !== "none" && parseFloat(ring.strokeWidth) > 1.5
      : outlineStyle !== "none" || boxShadow !== "none" || element.matches("input, [contenteditable]");
  };
  const tabTo = async (target, key = "Tab") => {
    for (let left = 60; left > 0 && (await target.and(focused).count()) === 0; left--) {
      await keyboard.press(key);
      expect(await focused.evaluate(isFocusShown), await focused.evaluate((element) => element.outerHTML)).toBe(true);
    }
    await expect(target).toBeFocused();
  };
  await tabTo(page.locator(".example", { hasText: "Web shop" }));
  await keyboard.press("Enter");
  await expect(page.locator(".canvas")).toBeFocused();

  await designer.command("add SoftwareComponent");
  await expect(focused).toHaveAccessibleName("software_component, SoftwareComponent, 1 warning");
  await keyboard.press("F2");
  await expect(page.getByLabel("Node name")).toBeFocused();
  await keyboard.type("agentx");
  await keyboard.press("Backspace");
  await keyboard.press("Enter");
  expect(await designer.read("value")).toContain("    agent:\n");

  await designer.command("agent");
  await tabTo(page.getByRole("button", { name: "requirement host, unfilled" }));
  const unwired = await designer.read("value");
  await keyboard.press("Enter");
  await expect(page.getByRole("listbox").locator("strong").filter({ hasNotText: "New " })).toHaveText([
    "web_vm",
    "db_vm",
  ]);
  await keyboard.press("Escape");
  expect(await designer.read("value")).toBe(unwired);
  await expect(focused).toHaveAccessibleName("requirement host, unfilled");
  await keyboard.press("Enter");
  await designer.pick("db_vm");
  await expect(page.locator(".spoken")).toHaveText("Connected host of agent to db_vm");

  await expect(focused).toHaveAccessibleName(/^agent,/);
  await keyboard.press("F6");
  await tabTo(page.getByLabel("component_version", { exact: true }));
  await keyboard.type("latest");
  await keyboard.press("Enter");
  await designer.command("problems");
  await expect(focused).toContainText("version");
  await keyboard.press("Enter");
  await expect(page.locator(".cm-content")).toBeFocused();
  await keyboard.type("2.1.0");
  expect(await designer.errors()).toEqual([]);
  await keyboard.press("Escape");
  await keyboard.press("Tab");
  await expect(page.locator(".cm-content")).not.toBeFocused();

  const whole = await designer.read("value");
  await designer.command("agent");
  await expect(focused).toHaveAccessibleName(/^agent,/);
  await keyboard.press("Delete");
  expect(await designer.read("value")).not.toContain("agent");
  await expect(page.locator(".canvas")).toBeFocused();
  await keyboard.press("Control+z");
  expect(await designer.read("value")).toBe(whole);
  await expect(focused).toHaveCount(1);

  const { bytes } = await designer.download(() => designer.command("export the main"));
  expect(String(bytes)).toMatch(/ {4}agent:\n[^]*component_version: 2.1.0\n[^]*- host: db_vm/);
});
