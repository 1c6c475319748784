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

test("Ctrl+K hands it in, and opens the commands", async ({ designer, page }) => {
  await typePort(designer, page);
  await page.keyboard.press("Control+k");
  await expect(page.getByRole("combobox", { name: "Search", exact: true })).toBeFocused();
  expect(await designer.read("value")).toMatch(WITH_PORT);
});

test("typing that is deleted again does not tie the field to its node", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await designer.select("dbms");
  const name = page.getByLabel("Node name");
  await name.press("x");
  await name.press("Backspace");
  await designer.select("vm");
  await name.press("Escape");
  await expect(name).toHaveValue("vm");
});

test("it stays out of a new value that the host sets", async ({ designer, page }) => {
  await typePort(designer, page);
  await designer.element.evaluate((element, text) => (element.value = text), `${STACK}# the host's\n`);
  await page.locator(".canvas").click({ position: { x: 20, y: 120 } });
  expect(await designer.read("value")).toBe(`${STACK}# the host's\n`);
});

test("an item of a list that is emptied does not move the others", async ({ designer, page }) => {
  const text = `${STACK}    app: { type: App, properties: { tags: [aa, bb, cc] } }
node_types:
  App: { derived_from: Root, properties: { tags: { type: list, entry_schema: string } } }
`;
  await designer.open({ "stack.yaml": text });
  await designer.select("app");
  const items = (await designer.unfold("properties", "tags")).getByRole("textbox");
  await items.nth(0).fill("");
  await items.nth(1).click();
  await items.nth(1).fill("BB");
  await page.keyboard.press("Enter");
  expect(await designer.read("value")).toBe(text.replace("bb", "BB"));
});

test("the host's edits leave the cursor of the YAML pane where it is", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await designer.wire("db", "host", "dbms");
  await page.locator(".cm-line", { hasText: "type: Database" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type(" # a");
  await designer.call("apply", { op: "add_node", name: "last", type: "Compute" });
  await page.keyboard.type("b");
  // This one changes lines on both sides of the cursor.
  await designer.call("apply", [
    { op: "rename_node", node: "dbms", to: "postgres" },
    { op: "set", item: "file", path: ["description"], value: "A stack" },
  ]);
  await page.keyboard.type("c");
  expect(await designer.read("value")).toContain("type: Database # abc\n");
});
