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
