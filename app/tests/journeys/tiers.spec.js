/** Three tiers, from an empty page. */

import { expect, test } from "../support/fixtures.js";

test("journey 2: three tiers are built from scratch", async ({ designer, page }) => {
  await designer.create();
  await designer.add("tosca.nodes.WebApplication", "shop");
  await expect(page.locator(".port.unfilled")).toHaveText("host");
  for (const [source, type] of [
    ["shop", "WebServer"],
    ["web_server", "Compute"],
  ]) {
    await (
      await designer.dropOnBackground(source, "host")
    )
      .filter({ has: page.getByText(type, { exact: true }) })
      .click();
  }
  await designer.add("tosca.nodes.Database", "orders");
  await designer.add("tosca.nodes.DBMS", "postgres");
  await designer.add("tosca.nodes.Compute", "db_vm");

  const unwired = await designer.read("value");
  await designer.connect("orders", "host", "db_vm");
  await expect(page.getByRole("alert")).toContainText("DBMS");
  expect(await designer.read("value")).toBe(unwired);
  await designer.connect("orders", "host", "postgres");
  await designer.connect("postgres", "host", "db_vm");

  await designer.add("tosca.nodes.Storage.BlockStorage", "disk", { name: "data", size: "20" });
  await page.getByLabel("Unit of size").selectOption("GB");
  await designer.connect("db_vm", "local_storage", "disk");
  await designer.fill("location", "/data");
  await designer.select("orders");
  await designer.fill("name", "orders");
  expect(await designer.read("value")).toContain("size: 20 GB");

  await designer.select("db_vm");
  const cpus = (await designer.unfold("capabilities", "host")).getByLabel("num_cpus", { exact: true });
  await cpus.pressSequentially("0");
  await expect(page.locator(".field .problem")).toContainText("at least 1");
  await designer.fill("num_cpus", "2");
  await designer.unfold("capabilities", "os");
  await designer.fill("version", "1.10");
  expect(await designer.read("value")).toMatch(/version: (["'])1\.10\1/);

  await designer.select("orders");
  await designer.button("Function for password").click();
  await page.getByRole("option", { name: "Make this an input" }).click();
  await page.locator(".canvas").press("Escape");
  await page.locator(".canvas").press("Escape");
  await designer.addEntry(await designer.unfold("outputs"), "output", { name: "address" });
  await designer.button("Function for value").click();
  await designer.pick("compute public_address");
  await designer.call("reveal", ["shop"]);
  const from = await designer.at({ node: "shop" });
  await designer.drag(from, { x: from.x - 170, y: from.y - 130 });

  const [graph, text] = [await designer.read("graph"), await designer.exported()];
  expect(graph.edges).toHaveLength(5);
  expect(String(text)).toContain("{ get_attribute: [compute, public_address] }");
  await designer.open({ "again.yaml": text });
  expect(await designer.read("graph")).toEqual(graph);
  expect(await designer.errors()).toEqual([]);
  await designer.select("orders");
  await expect(page.locator(".field.call").getByLabel("password", { exact: true })).toHaveValue(
    "{ get_input: orders_password }",
  );
});
