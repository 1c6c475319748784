/** Nodes that come wired, and the clipboard. */

import { expect, STACK, test } from "./support/fixtures.js";

test("a wire that is dropped on the background offers what fits, and undoes with its node", async ({
  designer,
  page,
}) => {
  await designer.open({ "stack.yaml": STACK });
  const picker = await designer.dropOnBackground("db", "host");
  await expect(picker.locator("strong")).toHaveText(["DBMS"]);
  await page.keyboard.press("Escape");
  await expect(picker).toBeHidden();
  expect(await designer.read("value")).toBe(STACK);

  await designer.dropOnBackground("db", "dependency");
  await expect(page.getByRole("combobox", { name: "Search", exact: true })).toBeFocused();
  await page.keyboard.type("data");
  await page.keyboard.press("Enter");
  expect(await designer.edges()).toEqual(["db dependency database"]);
  await page.keyboard.press("Control+z");
  expect(await designer.read("value")).toBe(STACK);

  await designer.dropOnBackground("db", "host");
  await picker.click();
  expect(await designer.edges()).toEqual(["db host dbms_2"]);
});

test("a type that is dropped on a node is hosted there, if it can be", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  for (const type of ["WebServer", "Database"]) {
    const row = await page.locator(`button.type[data-type="tosca.nodes.${type}"]`).boundingBox();
    await designer.hold({ x: row.x + 40, y: row.y + 20 }, await designer.at({ node: "vm" }));
    await expect(page.locator(".tip strong")).toHaveText(type === "WebServer" ? "Host it on vm" : "vm cannot host it");
    await page.mouse.up();
  }
  await expect(page.getByRole("alert")).toContainText(/database was added, but vm cannot host it.*needs a DBMS/);
  expect((await designer.read("graph")).nodes).toHaveLength(5);
  expect(await designer.edges()).toEqual(["web_server host vm"]);
});

test("nodes are duplicated, cut and pasted with the wires among them", async ({ designer, page, context }) => {
  await context.grantPermissions(["clipboard-read"]);
  await designer.open({ "stack.yaml": STACK });
  await designer.wire("db", "host", "dbms");
  await designer.wire("dbms", "host", "vm");
  const [wired, edges] = [await designer.read("value"), await designer.edges()];
  await designer.click({ node: "db" });
  await page.keyboard.down("Shift");
  await designer.click({ node: "dbms" });
  await page.keyboard.up("Shift");
  await page.keyboard.press("Control+d");
  expect(await designer.edges()).toEqual([...edges, "db_2 host dbms_2"]);
  await page.keyboard.press("Control+x");
  expect(await designer.read("value")).toBe(wired);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^db_2:\n {2}type: Database\n/);
  await page.keyboard.press("Control+v");
  expect(await designer.edges()).toEqual([...edges, "db_2 host dbms_2"]);
  await expect(page.locator(".card.selected")).toHaveCount(2);
});

test("the drawing exports as Mermaid and as DOT", async ({ designer }) => {
  await designer.open({ "stack.yaml": STACK });
  for (const [format, name, start] of [
    ["Mermaid", "stack.mmd", /^flowchart/],
    ["DOT", "stack.dot", /^digraph/],
  ]) {
    const file = await designer.download(() => designer.choose("File", `Export as ${format}`));
    expect([file.name, String(file.bytes)]).toEqual([name, expect.stringMatching(start)]);
  }
});

test("a new node goes with its wire when the question is cancelled, and undoes with it", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  const grow = async () => {
    await designer.call("reveal", ["vm"]);
    await (await designer.dropOnBackground("vm", "local_storage")).first().click();
  };
  await grow();
  await designer.button("Cancel").click();
  expect(await designer.read("value")).toBe(STACK);
  await grow();
  await page.getByRole("dialog").getByLabel("location", { exact: true }).fill("/data");
  await designer.button("Connect").click();
  expect(await designer.edges()).toEqual(["vm local_storage block_storage"]);
  await designer.button("Undo").click();
  expect(await designer.read("value")).toBe(STACK);
});
