/** Ways to look at a topology and to arrange it. None of them changes the text. */

import { expect, FULL, test } from "./support/fixtures.js";

const corners = async (designer) =>
  Object.fromEntries((await designer.read("graph")).nodes.map(({ name, x, y }) => [name, { x, y }]));

test.beforeEach(({ designer }) => designer.open({ "a.yaml": FULL }));
test.afterEach(async ({ designer }) => expect(await designer.read("value")).toBe(FULL));

test("a selection is aligned, and a dragged card snaps to another", async ({ designer, page }) => {
  await designer.click({ node: "db" });
  await page.keyboard.down("Shift");
  await designer.click({ node: "spare" });
  await page.keyboard.up("Shift");
  await designer.button("Align top").click();
  const aligned = await corners(designer);
  expect(aligned.spare.y).toBe(aligned.db.y);

  await designer.overview();
  await designer.call("fit");
  const [from, beside] = [await designer.at({ node: "spare" }), await designer.at({ node: "dbms" })];
  await designer.hold(from, { x: from.x, y: beside.y + 3 });
  await expect(page.locator(".guide").first()).toBeAttached();
  await page.mouse.up();
  expect((await corners(designer)).spare.y).toBe(aligned.dbms.y);
});

test("the minimap appears when something is out of view, and steers", async ({ designer, page }) => {
  const map = page.locator(".minimap");
  await expect(map).toBeHidden();
  for (let step = 0; step < 4; step++) await designer.button("Zoom in").click();
  await page.locator(".canvas").press("Shift+ArrowUp");
  await page.locator(".canvas").press("Shift+ArrowUp");
  await page.locator(".canvas").press("Shift+ArrowUp");
  await expect(page.locator("[data-node=vm]")).not.toBeInViewport();
  await map.click({ position: { x: 70, y: 95 } });
  await expect(page.locator("[data-node=vm]")).toBeInViewport();
});

test("relationships are filtered, and guests are nested in their hosts", async ({ designer, page }) => {
  await designer.choose("Relationships", "hosted on (2)");
  await expect(page.locator(".link")).toHaveCount(0);
  await designer.choose("Relationships", "Show all");
  await expect(page.locator(".link")).toHaveCount(2);
  await designer.button("Nested").click();
  const [outer, db] = [await page.locator(".near .frame").first().boundingBox(), await designer.at({ node: "db" })];
  expect([db.x > outer.x, db.x < outer.x + outer.width, db.y > outer.y, db.y < outer.y + outer.height]).not.toContain(
    false,
  );
});

test("the search finds a node and the command palette shows shortcuts", async ({ designer, page }) => {
  await page.locator(".canvas").press("Control+k");
  await expect(page.getByRole("option", { name: /^Select all/ }).locator("kbd")).toHaveText("Ctrl+A");
  await designer.pick("spare");
  await expect(page.getByLabel("Node name")).toHaveValue("spare");
});

test("a PNG has the drawing's shape and colours", async ({ designer, page }) => {
  const { name, bytes } = await designer.download(() => designer.choose("File", "Export as PNG"));
  const inspect = async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return [
      image.height,
      new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)).size,
    ];
  };
  const [height, colours] = await page.evaluate(inspect, [...bytes]);
  expect(name).toBe("a.png");
  expect(height).toBeGreaterThan(2 * (await corners(designer)).vm.y);
  expect(colours).toBeGreaterThan(50);
});

test("a URL is opened, and the work before it stays among the recent workspaces", async ({ designer, page }) => {
  await designer.choose("File", "Open a URL…");
  await designer.fill("Address", "examples/event-pipeline.yaml");
  await expect.poll(async () => Object.keys(await designer.read("files"))).toHaveLength(2);
  expect(await designer.errors()).toEqual([]);
  await designer.choose("File", "Recent workspaces");
  await page.getByRole("list", { name: "Recent workspaces" }).getByText("a.yaml").click();
  await expect(page.locator(".file-name")).toContainText("a.yaml");
});

test("Shift and a drag add to the selection", async ({ designer, page }) => {
  await designer.click({ node: "db" });
  const { x, y, width, height } = await page.locator("[data-node=spare]").boundingBox();
  await page.keyboard.down("Shift");
  await designer.drag({ x: x + width + 15, y: y + height + 30 }, { x: x + 20, y: y + 20 });
  await page.keyboard.up("Shift");
  await expect(page.locator(".card.selected .name")).toHaveText(["db", "spare"]);
});

test("pointing at a card or a wire brings out its neighbours", async ({ designer, page }) => {
  const neighbours = page.locator(".card.neighbour .name");
  const card = await designer.at({ node: "dbms" });
  await page.mouse.move(card.x, card.y);
  await expect(neighbours).toContainText(["db", "vm"]);
  const { x, y } = await designer.onWire("hosts");
  await page.mouse.move(x, y);
  await expect(neighbours).toHaveText(["db", "dbms"]);
  await expect(page.locator(".label")).toHaveText("hosted on");
});

test("a node is isolated to a depth, and a type is hidden, while the status bar counts all", async ({
  designer,
  page,
}) => {
  await designer.onNode("db", "Isolate");
  await expect(designer.titles).toHaveText(["db", "dbms"]);
  await designer.button("More neighbours").click();
  await expect(designer.titles).toHaveText(["db", "dbms", "vm"]);
  await designer.button("Show every node").click();
  await designer.choose("Show", "Compute (2)");
  await expect(designer.titles).toHaveText(["db", "dbms"]);
  await expect(page.getByText("4 nodes, 2 edges")).toBeVisible();
});

test("the dependents bar follows a rename", async ({ designer, page }) => {
  await designer.onNode("vm", "Show what depends on it");
  await designer.fill("Node name", "machine");
  await expect(page.locator(".insight")).toHaveText("What depends on machine: 2 nodes");
  await designer.call("undo");
});

test("the table is sorted, filtered and exported as it is shown", async ({ designer, page }) => {
  await designer.button("Table").click();
  const table = page.getByRole("region", { name: "Table of nodes" });
  await table.getByRole("button", { name: "Node", exact: true }).dblclick();
  await expect(table.getByRole("rowheader")).toHaveText(["vm", "spare", "dbms", "db"]);
  await page.keyboard.press("/");
  await expect(table.getByRole("searchbox")).toBeFocused();
  await page.keyboard.type("Compute");
  const { name, bytes } = await designer.download(() => designer.button("Export as CSV").click());
  expect([
    name,
    ...String(bytes)
      .trim()
      .split("\n")
      .map((row) => row.split(",")[0]),
  ]).toEqual(["a.csv", '"Node"', '"vm"', '"spare"']);
  await table.getByRole("button", { name: "spare" }).click();
  await expect(page.getByLabel("Node name")).toHaveValue("spare");
});

test("the YAML stands beside the canvas, and the panels give way", async ({ designer, page }) => {
  await designer.button("Give this the whole height").click();
  const [canvas, source] = [page.locator(".canvas"), page.locator(".source")];
  await expect
    .poll(async () => (await source.boundingBox()).height)
    .toBeGreaterThan((await canvas.boundingBox()).height);
  await expect(page.locator(".cm-content")).toHaveCSS("white-space", "break-spaces");
  await canvas.press("\\");
  await expect.poll(async () => (await canvas.boundingBox()).width).toBe(1440);
});

test("a picture shows the waves only while the canvas does, and a web page has its tables", async ({ designer }) => {
  const exported = async (what) => String((await designer.download(() => designer.choose("File", what))).bytes);
  expect(await exported("Export as SVG")).toMatch(/^(?![^]*wave)[^]*group data/);
  await designer.choose("View", "Deployment order");
  expect(await exported("Export as SVG")).toContain("wave 3");
  expect(await exported("Export as a web page")).toMatch(
    /<h2>Workflow backup[^]*<h2>Inputs[^]*<h2>Nodes[^]*<h2>Policies/,
  );
});
