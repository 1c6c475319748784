/** A gesture acts once, on what is in view, and does only what it shows. */

import { expect, FULL, STACK, test } from "./support/fixtures.js";

const UNUSED_TYPES = FULL.replace("node_types:\n", "node_types:\n  acme.Cart:\n    derived_from: tosca.nodes.Root\n");

/** Two clicks at one point, with time between them for the page to be drawn anew. */
async function doubleClick(designer, locator) {
  await locator.hover();
  for (const clickCount of [1, 2]) {
    await designer.page.mouse.down({ clickCount });
    await designer.page.mouse.up({ clickCount });
    await designer.call("settled");
  }
}

/** Playwright sends each further `down` as a repeat. */
async function hold(designer, key) {
  for (let count = 0; count < 3; count += 1) {
    await designer.page.keyboard.down(key);
    await designer.call("settled");
  }
  await designer.page.keyboard.up(key);
}

const names = async (designer) => (await designer.read("graph")).nodes.map(({ name }) => name);

test("a double click on a type adds one node, and on Undo takes back two steps", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  const compute = page.locator('button.type[data-type="tosca.nodes.Compute"]');
  await doubleClick(designer, compute);
  expect(await names(designer)).toEqual(["db", "dbms", "vm", "compute"]);
  await compute.click();
  expect(await names(designer)).toHaveLength(5);
  await doubleClick(designer, designer.button("Undo"));
  expect(await designer.read("value")).toBe(STACK);
});

test("a double click does not reach the button that takes the first one's place", async ({ designer, page }) => {
  const grouped = FULL.replace("[db, dbms]", "[db, dbms, vm]");
  await designer.open({ "full.yaml": grouped });
  await (await designer.unfold("groups")).getByRole("button", { name: /^data/ }).click();
  const members = await designer.unfold("members");
  await doubleClick(designer, members.getByRole("button", { name: /^Remove / }).first());
  expect(await designer.read("value")).toBe(grouped.replace("[db, dbms, vm]", "[dbms, vm]"));

  await designer.open({ "slips.yaml": `${STACK}    a: { type: Comptue }\n    b: { type: Comptue }\n` });
  await page.getByRole("tab", { name: "Problems" }).click();
  await doubleClick(designer, page.locator(".problems .error .remedies .button").first());
  expect(await designer.errors()).toHaveLength(1);
});

test("a double click opens a menu, and still selects a word in a field", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await doubleClick(designer, designer.button("Edit"));
  await expect(page.getByRole("menu")).toBeVisible();
  await page.mouse.click(700, 700);
  await expect(page.getByRole("menu")).toBeHidden();

  await designer.select("db");
  await page.getByLabel("name", { exact: true }).dblclick({ position: { x: 20, y: 10 } });
  await page.keyboard.type("sales\n");
  expect(await designer.read("value")).toBe(STACK.replace("orders", "sales"));
});

test("a key that is held down acts once", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await page.getByLabel("Search types").fill("compute");
  await hold(designer, "Enter");
  expect(await names(designer)).toEqual(["db", "dbms", "vm", "compute"]);

  await designer.select("vm");
  await page.keyboard.down("Control");
  await hold(designer, "d");
  await page.keyboard.up("Control");
  expect(await names(designer)).toEqual(["db", "dbms", "vm", "compute", "vm_2"]);
});

test("among the types, no key and no command changes the hidden topology", async ({ designer, page }) => {
  await designer.open({ "full.yaml": UNUSED_TYPES });
  await designer.button("Types").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Backspace");
  await expect(page.getByRole("dialog")).toContainText("Delete the node type acme.");
  await designer.button("Cancel").click();

  // The cursor selects the node that it is in.
  await page.locator(".cm-line", { hasText: "type: Database" }).click();
  await expect(page.getByLabel("Node name")).toHaveValue("db");
  await page.getByLabel("Type details").focus();
  for (const key of ["Control+d", "Control+x", "Delete"]) await page.keyboard.press(key);
  await expect(page.getByRole("dialog")).toBeHidden();
  await designer.button("Edit").click();
  for (const name of ["Select all", "Duplicate", "Delete", "Tidy the layout"])
    await expect(page.getByRole("menuitem", { name })).toBeDisabled();
  expect(await designer.read("value")).toBe(UNUSED_TYPES);
});

test("nodes that are pasted among the types are shown", async ({ designer, page }) => {
  await designer.open({ "full.yaml": FULL });
  await designer.select("spare");
  await page.keyboard.press("Control+c");
  await designer.button("Types").click();
  await page.keyboard.press("Control+v");
  await expect(designer.button("Topology")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".card.selected")).toContainText("spare_2");
});

test("Delete spares a wire that is hidden, and the clipboard what is behind a dialog", async ({ designer, page }) => {
  await designer.open({ "full.yaml": FULL });
  await designer.selectWire("hosts");
  await designer.choose("Relationships", "hosted on");
  await page.locator(".canvas").press("Delete");
  expect(await designer.read("value")).toBe(FULL);

  await designer.select("vm");
  await page.keyboard.press("Control+c");
  await page.keyboard.press("Delete");
  await expect(page.getByRole("dialog")).toBeVisible();
  for (const key of ["Control+x", "Control+v"]) await page.keyboard.press(key);
  expect(await designer.read("value")).toBe(FULL);
});

test("cut and paste is a move, to the old place or to the pointer", async ({ designer, page, context }) => {
  await context.grantPermissions(["clipboard-read"]);
  const text = FULL.replace("    dbms:\n      type: DBMS", "    # Patched weekly.\n    dbms:\n      type: DBMS  # 16");
  await designer.open({ "full.yaml": text });
  await designer.click({ node: "dbms" });
  const place = await designer.at({ node: "dbms" });
  await page.keyboard.press("Control+x");
  expect(await designer.read("value")).not.toMatch(/Patched|host:/);
  await page.keyboard.press("Control+v");
  expect(await designer.read("value")).toBe(text);
  expect(await designer.at({ node: "dbms" })).toEqual(place);

  await page.keyboard.press("Control+x");
  await designer.call("apply", { op: "set_property", node: "db", name: "name", value: "sales" });
  const canvas = await page.locator(".canvas").boundingBox();
  const point = { x: canvas.x + 40, y: canvas.y + 60 };
  await page.mouse.click(point.x, point.y, { button: "right" });
  await page.getByRole("menuitem", { name: "Paste" }).click();
  await expect.poll(() => designer.edges()).toEqual(["db host dbms", "dbms host vm"]);
  expect(await designer.read("value")).toMatch(/# Patched weekly.\n +dbms:\n +type: DBMS {2}# 16[^]*\[db, dbms\]/);
  const card = await page.locator('[data-node="dbms"] .body').boundingBox();
  expect(Math.hypot(card.x - point.x, card.y - point.y)).toBeLessThan(4);
});

test("a type that is let go over a panel is not added under it", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await page.setViewportSize({ width: 760, height: 900 });
  await expect(page.locator("button.type").first()).toBeHidden();
  await designer.button("Types panel").click();
  const row = await page.locator("button.type").first().boundingBox();
  const canvas = await page.locator(".canvas").boundingBox();
  const from = { x: row.x + 60, y: row.y + 20 };
  expect(canvas.x).toBeLessThan(from.x);
  await designer.drag(from, { x: from.x, y: from.y + 200 });
  expect(await designer.read("value")).toBe(STACK);
});

test("a wire that would close a cycle says so, and is not made", async ({ designer, page }) => {
  await designer.example("Web shop");
  const before = await designer.read("value");
  await designer.call("reveal", ["db_disk", "shop"]);
  const port = await designer.at({ node: "db_disk", requirement: "dependency" });
  await designer.hold(port, await designer.at({ node: "shop" }));
  await expect(page.locator(".tip.refused")).toContainText("would close a cycle");
  await page.mouse.up();
  expect(await designer.read("value")).toBe(before);
});
