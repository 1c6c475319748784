/** From an empty page to a file that other tools accept. */

import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, test } from "./support/fixtures.js";
import { ROOT } from "./support/site.js";

test("two stacks built by mouse pass our checker and tosca-parser", async ({ designer, page }, info) => {
  await designer.create();
  const stage = await page.locator(".stage").boundingBox();
  const stacks = [
    [
      ["WebApplication", "shop"],
      ["WebServer", "nginx"],
      ["Compute", "web_vm"],
    ],
    [
      ["Database", "orders"],
      ["DBMS", "postgres"],
      ["Compute", "db_vm"],
    ],
  ];
  for (const [column, stack] of stacks.entries()) {
    for (const [row, [type, name]] of stack.entries()) {
      const entry = page.locator(`button.type[data-type="tosca.nodes.${type}"]`);
      await entry.scrollIntoViewIfNeeded();
      const from = await entry.boundingBox();
      await designer.drag(
        { x: from.x + 60, y: from.y + 15 },
        { x: stage.x + 220 + column * 360, y: stage.y + 170 + row * 210 },
      );
      await designer.fill("Node name", name);
    }
    await expect(page.locator(".port.unfilled")).toHaveCount(2);
    await designer.wire(stack[0][1], "host", stack[1][1]);
    await designer.wire(stack[1][1], "host", stack[2][1]);
  }
  await expect(page.locator('[data-node="orders"] .badge.error')).toBeVisible();
  await designer.click({ node: "orders" });
  await designer.fill("name", "orders");
  expect(await designer.edges()).toEqual([
    "shop host nginx",
    "nginx host web_vm",
    "orders host postgres",
    "postgres host db_vm",
  ]);
  expect(await designer.read("diagnostics")).toEqual([]);

  const path = info.outputPath("service.yaml");
  await writeFile(path, await designer.exported());
  const run = (program, ...flags) => execFileSync(program, [...flags, path], { encoding: "utf8" });
  expect(run(join(ROOT, "target/debug/tosca"), "check", "--strict")).toBe("1 file: 0 errors, 0 warnings\n");
  expect(run("tosca-parser", "--template-file")).toContain("postgres");

  const drawn = await designer.read("graph");
  await designer.open({ "again.yaml": await designer.exported() });
  expect(await designer.read("graph")).toEqual(drawn);
});

test("the palette is searched, and a click adds a node clear of the others", async ({ designer, page }) => {
  await designer.create();
  await page.getByLabel("Search types").fill("loadbal");
  await expect(page.locator("button.type")).toHaveCount(1);
  await page.locator("button.type").click();
  await page.locator("button.type").click();
  const [a, b] = (await designer.read("graph")).nodes;
  expect([a.type, b.type]).toEqual(["tosca.nodes.LoadBalancer", "tosca.nodes.LoadBalancer"]);
  expect(Math.abs(a.x - b.x) >= a.width || Math.abs(a.y - b.y) >= a.height).toBe(true);
});

for (const title of ["Web shop", "Event pipeline", "Ticket service", "Wiki blueprint"]) {
  test(`the example ${title} has no problems, and an edge can be deleted and wired again`, async ({
    designer,
    page,
  }) => {
    await page.locator(".example").getByText(title).click();
    expect(await designer.read("diagnostics")).toEqual([]);
    const edges = await designer.edges();
    const { source, requirement, target } = (await designer.read("graph")).edges.findLast((edge) =>
      /host|contained/.test(edge.requirement),
    );
    expect(await designer.call("apply", { op: "disconnect", source, requirement, target })).toEqual({ ok: true });
    await designer.call("reveal", [source, target]);
    await designer.wire(source, requirement, target);
    if (title === "Wiki blueprint") {
      await page.getByRole("radio", { name: requirement }).check();
      await designer.button("Connect").click();
    }
    expect((await designer.edges()).sort()).toEqual(edges.sort());
  });
}
