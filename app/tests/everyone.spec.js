/** Screen readers, small frames and fingers. */

import axe from "axe-core";

import { expect, FULL, STACK, test } from "./support/fixtures.js";

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds nothing in the ${colorScheme} theme`, async ({ designer, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.evaluate(axe.source);
    const check = async (state, act) => {
      await act();
      await designer.call("settled");
      const { violations, passes } = await page.evaluate(() => window.axe.run());
      expect
        .soft(
          violations.flatMap(({ id, nodes }) =>
            nodes.map(({ html, any }) => `${id}: ${html.slice(0, 110)} ${any[0]?.message ?? ""}`),
          ),
          state,
        )
        .toEqual([]);
      expect(passes.map(({ id }) => id)).toContain("color-contrast");
    };
    await check("the start screen", () => page.locator(".example svg").last().waitFor());
    await check("the outline", async () => {
      await designer.open({ "a.yaml": FULL.replace("name: orders", "name: orders\n        port: many") });
      await page.locator(".cm-line").first().waitFor();
    });
    await check("a node and the problems", async () => {
      await designer.select("db");
      await page.getByRole("tab", { name: "Problems" }).click();
    });
    await check("a wire and the files", async () => {
      await designer.button("Edit host to dbms").click();
      await page.getByRole("tab", { name: "Files" }).click();
    });
    await check("a menu", () => designer.button("File").click());
    await check("the command palette", async () => {
      await page.keyboard.press("Escape");
      await page.keyboard.press("Control+k");
    });
    await check("a dialog", async () => {
      await page.keyboard.press("Escape");
      await designer.onNode("dbms", "Delete");
    });
    await check("a comparison", async () => {
      await page.keyboard.press("Enter");
      await designer.command("Compare with the opened");
    });
    await check("the types", () => page.getByRole("group", { name: "View" }).getByText("Types").click());
    await check("the table", () => designer.button("Table").click());
    await check("the overview", () => designer.button("Overview").click());
    await check("a step of a workflow", async () => {
      await designer.choose("Workflows", "backup");
      await designer.click({ node: "stop" });
    });
    await check("a lesson", async () => {
      await designer.choose("File", "Learn TOSCA");
      await designer.button("Hint").click();
    });
  });
}

test.describe("in a 700 px frame", () => {
  test.use({ viewport: { width: 700, height: 560 } });

  test("nothing overflows, and a node is wired, filled in and exported", async ({ designer, page }) => {
    await designer.open({ "a.yaml": STACK });
    const controls = await page.locator(".bar button:visible, .views button:visible").all();
    expect(controls.length).toBeGreaterThan(5);
    for (const control of controls) await expect(control).toBeInViewport({ ratio: 1 });
    await designer.connect("dbms", "host", "vm");
    await designer.onNode("dbms", "Rename");
    await designer.fill("port", "5432");
    expect(String(await designer.exported())).toMatch(/port: 5432[^]*- host: vm/);
  });
});

test("at 390 px the palette makes way for the new node, and is open again in a wide window", async ({
  designer,
  page,
}) => {
  await designer.open({ "a.yaml": STACK });
  await page.setViewportSize({ width: 390, height: 780 });
  const type = page.locator('button.type[data-type="tosca.nodes.WebServer"]');
  await expect(type).toBeHidden();
  await page.locator(".canvas").press("/");
  await type.click();
  await expect(type).toBeHidden();
  const { x, y } = await designer.at({ node: "web_server" });
  const isOnTop = (canvas, [x, y]) => canvas.getRootNode().elementFromPoint(x, y) === canvas;
  expect(await page.locator(".canvas").evaluate(isOnTop, [x, y])).toBe(true);
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(type).toBeVisible();
});

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 1024, height: 768 }, hasTouch: true });

  test("a finger adds a node and wires it", async ({ designer, page, context }) => {
    await designer.open({ "a.yaml": STACK });
    await page.locator('button.type[data-type="tosca.nodes.WebServer"]').tap();
    await designer.call("reveal", ["web_server", "vm"]);
    const [from, to] = [
      await designer.at({ node: "web_server", requirement: "host" }),
      await designer.at({ node: "vm" }),
    ];
    const session = await context.newCDPSession(page);
    for (const [type, ...touchPoints] of [
      ["touchStart", from],
      ["touchMove", { x: from.x + 20, y: from.y + 20 }],
      ["touchMove", to],
      ["touchEnd"],
    ]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await expect.poll(() => designer.edges()).toEqual(["web_server host vm"]);
  });
});
