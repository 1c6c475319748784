/** The YAML pane and the list of problems. */

import { expect, STACK, test } from "./support/fixtures.js";

async function endOf(page, text) {
  await page.locator(".cm-line", { hasText: text }).click();
  await page.keyboard.press("End");
}

test("typing after an emoji, among mixed line ends, changes just those bytes", async ({ designer, page }) => {
  const before = STACK.replace("\n\n", "\r\n# 👩‍👩‍👧 café 🦀\n# old\r")
    .replace("orders", "🦀🦀")
    .replace("DBMS\n", "DBMS\r\n");
  await designer.open({ "mixed.yaml": before });
  await endOf(page, "café");
  await page.keyboard.type("!é");
  await endOf(page, "billing");
  for (let left = "  # billing reads this".length; left > 0; left--) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("x");
  expect(await designer.exported()).toEqual(Buffer.from(before.replace("café 🦀", "café 🦀!é").replace("🦀🦀", "🦀x")));
});

test("selection follows both ways", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await designer.click({ node: "dbms" });
  await expect(page.locator(".cm-line.marked")).toHaveText(["dbms:", "type: DBMS"]);
  await endOf(page, "type: Compute");
  await expect(page.locator(".card.selected .face")).toHaveAttribute("data-node", "vm");
});

test("while the text does not parse the last graph stays, stale and not editable", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await endOf(page, "type: Compute");
  await page.keyboard.type(": x");
  await expect(page.locator(".stage.stale")).toBeVisible();
  await expect(page.locator(".card")).toHaveCount(3);
  const broken = await designer.read("value");
  await designer.wire("dbms", "host", "vm");
  expect(await designer.call("apply", { op: "remove_node", node: "vm" })).toMatchObject({
    ok: false,
    code: "not-yaml",
  });
  expect(await designer.read("value")).toBe(broken);
  await page.keyboard.press("Control+z");
  await expect(page.locator(".stage.stale")).toHaveCount(0);
  expect(await designer.read("value")).toBe(STACK);
});

test("gestures and typing share one history", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await designer.wire("dbms", "host", "vm");
  const wired = await designer.read("value");
  await endOf(page, "type: Compute");
  await page.keyboard.type("x");
  await page.keyboard.press("Control+z");
  expect(await designer.read("value")).toBe(wired);
  await page.keyboard.press("Control+z");
  expect(await designer.read("value")).toBe(STACK);
  await expect(page.locator(".cm-content")).not.toContainText("host");
});

test("a problem leads to its place, and offers its fix", async ({ designer, page }) => {
  await designer.open({ "slip.yaml": STACK.replace("Compute", "Compuet") });
  await page.getByRole("tab", { name: "Problems" }).click();
  await page.locator(".problems li").getByText("there is no node type").click();
  await expect(page.locator(".card.selected .face")).toHaveAttribute("data-node", "vm");
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe("Compuet");
  await page.getByRole("tab", { name: "Problems" }).click();
  await designer.button("Change to Compute").click();
  expect(await designer.read("value")).toBe(STACK);
});

test("input values are checked, and their problems lead to their lines", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": `${STACK}  inputs:\n    cpus: { type: integer }\n    zone: { type: string }\n` });
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    designer.choose("File", "Check with input values"),
  ]);
  await chooser.setFiles({ name: "prod.yaml", mimeType: "text/yaml", buffer: Buffer.from("cpus: many\n") });
  await expect(page.locator(".problems")).toContainText("no value is given for the input zone", { ignoreCase: true });
  await page.locator(".problems li").getByText("must be an integer").click();
  await expect(page.locator(".cm-content")).toHaveText("cpus: many");
});

test("a conversion lists what it could not carry over, is wired as 2.0, and undoes as one", async ({
  designer,
  page,
}) => {
  await designer.open({ "stack.yaml": STACK });
  await designer.choose("Edit", "Convert to TOSCA 2.0");
  await expect(page.locator(".notice li")).toContainText(/db_port[^]*\.yaml › /);
  await expect(page.locator(".file .tag")).toHaveText("TOSCA 2.0");
  await designer.button("Dismiss").click();
  await designer.wire("dbms", "host", "vm");
  expect(await designer.read("value")).toContain("# billing reads this");
  expect(await designer.edges()).toEqual(["dbms host vm"]);
  await designer.button("Undo").click();
  await designer.button("Undo").click();
  expect(await designer.read("value")).toBe(STACK);
});
