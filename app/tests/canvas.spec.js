/** Moving about the canvas, and the panels around it. */

import { expect, STACK, test } from "./support/fixtures.js";

const width = (designer) => designer.element.evaluate((element) => element.locate({ node: "vm" }).width);

test.beforeEach(({ designer }) => designer.open({ "stack.yaml": STACK }));

test("a drag moves one node and no text, and undoes", async ({ designer, page }) => {
  const [from, other] = [await designer.at({ node: "vm" }), await designer.at({ node: "db" })];
  await designer.drag(from, { x: from.x + 40, y: from.y + 160 });
  expect(Math.abs((await designer.at({ node: "vm" })).y - from.y - 160)).toBeLessThan(10);
  expect(await designer.at({ node: "db" })).toEqual(other);
  expect(await designer.read("value")).toBe(STACK);
  await page.keyboard.press("Control+z");
  expect(await designer.at({ node: "vm" })).toEqual(from);
});

test("the middle button and a trackpad pan, the wheel zooms at the pointer, and Fit returns", async ({
  designer,
  page,
}) => {
  const [start, size] = [await designer.at({ node: "vm" }), await width(designer)];
  await designer.drag(start, { x: start.x - 50, y: start.y + 30 }, "middle");
  await page.mouse.wheel(10, 20);
  const panned = { x: expect.closeTo(start.x - 60, 0), y: expect.closeTo(start.y + 10, 0) };
  await expect.poll(() => designer.at({ node: "vm" })).toEqual(panned);
  await page.mouse.move(start.x - 60, start.y + 10);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect.poll(() => width(designer)).toBeGreaterThan(size);
  expect((await designer.at({ node: "vm" })).x).toBeCloseTo(start.x - 60, -0.5);
  await designer.button("Fit").click();
  expect(await designer.at({ node: "vm" })).toEqual(start);
});

test("two fingers zoom", async ({ designer, page }) => {
  const [stage, size] = [await page.locator(".stage").boundingBox(), await width(designer)];
  const session = await page.context().newCDPSession(page);
  const fingers = (gap) =>
    [-gap, gap].map((offset, id) => ({ id, x: stage.x + stage.width / 2 + offset, y: stage.y + 60 }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(100) });
  for (const gap of [90, 80, 75])
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(gap) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => width(designer)).toBeCloseTo(size * 0.75, 0);
});

test("Delete removes the selected edge or node, but not while a field has the focus", async ({ designer, page }) => {
  await designer.wire("dbms", "host", "vm");
  await designer.selectWire("hosts");
  await page.keyboard.press("Delete");
  expect(await designer.read("value")).toBe(STACK);
  await designer.click({ node: "dbms" });
  await page.getByLabel("Node name").click();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await designer.click({ node: "vm" });
  await page.keyboard.press("Delete");
  expect((await designer.read("graph")).nodes.map((node) => node.name)).toEqual(["db", "dbm"]);
});

test("panels resize and fold, and the theme, the work and its positions outlive a reload", async ({
  designer,
  page,
}) => {
  const stageWidth = async () => (await page.locator(".stage").boundingBox()).width;
  const [before, handle] = [await stageWidth(), await page.getByRole("separator").first().boundingBox()];
  await designer.drag({ x: handle.x + handle.width / 2, y: 400 }, { x: handle.x + handle.width / 2 + 60, y: 400 });
  expect(await stageWidth()).toBeCloseTo(before - 60, -1);
  await designer.button("Types panel").click();
  await expect(page.getByLabel("Search types")).toBeHidden();
  await designer.choose("View", "Dark theme");
  await designer.wire("dbms", "host", "vm");
  const graph = await designer.read("graph");
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await page.reload();
  expect(await designer.read("graph")).toEqual(graph);
  await expect(page.locator(".root")).toHaveAttribute("data-theme", "dark");
  await expect(page.getByLabel("Search types")).toBeHidden();
});

/** Machines with four ports each, on a few shared networks. */
function generated(machines) {
  const lines = [0, 1, 2, 3].map((net) => `    net_${net}: { type: Network }`);
  for (let vm = 0; vm < machines; vm++) {
    lines.push(`    vm_${vm}: { type: Compute }`);
    for (const net of [0, 1, 2, 3])
      lines.push(`    vm_${vm}_port_${net}: { type: Port, requirements: [binding: vm_${vm}, link: net_${net}] }`);
  }
  return `tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  node_templates:\n${lines.join("\n")}\n`;
}

test("164 nodes fill the screen without overlapping, and can be dragged from afar and wired up close", async ({
  designer,
  page,
}) => {
  await designer.open({ "large.yaml": generated(32) });
  await designer.button("Topology").click();
  const { nodes } = await designer.read("graph");
  const overlap = (a, b) =>
    a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  expect(nodes.filter((a) => nodes.some((b) => overlap(a, b)))).toEqual([]);
  expect(nodes).toHaveLength(164);
  expect(parseInt(await page.locator(".zoom").textContent())).toBeGreaterThanOrEqual(15);
  const from = await designer.at({ node: "vm_7" });
  await designer.drag(from, { x: from.x + 12, y: from.y });
  expect((await designer.at({ node: "vm_7" })).x).toBeCloseTo(from.x + 12, -0.7);
  await designer.call("reveal", ["vm_7_port_0", "vm_7"]);
  expect(await page.locator(".card").count()).toBeLessThan(100);
  await designer.wire("vm_7_port_0", "dependency", "vm_7");
  expect(await designer.edges()).toContain("vm_7_port_0 dependency vm_7");
});

test("moving the focus does not style the whole designer again", async ({ designer, page, browser }) => {
  await designer.open({ "a.yaml": STACK });
  await page.locator(".cm-line").first().waitFor();
  await page.locator(".canvas").focus();
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await designer.button("Zoom in").focus();
  await expect(designer.button("Zoom in")).toBeFocused();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const styled = traceEvents.filter(({ name }) => name === "UpdateLayoutTree").map(({ args }) => args.elementCount);
  expect(styled).not.toEqual([]);
  expect(Math.max(...styled)).toBeLessThan((await page.locator(".root *").count()) / 4);
});
