/** Changing a project of several files, and refactoring it. */

import { expect, test } from "../support/fixtures.js";
import { Folder } from "../support/folder.js";

const crlf = (text) => text.replaceAll("\n", "\r\n");

const PROJECT = {
  "service.yaml": crlf(`tosca_definitions_version: tosca_simple_yaml_1_3

imports:
  - types/app.yaml   # the applications
  - types/base.yaml

dsl_definitions:
  usual: &usual
    timeout: 30

topology_template:
  node_templates:
    vm:
      type: shop.Machine
    # The two differ only in name.
    front:
      type: shop.App
      properties: *usual
      requirements:
        - host: vm
      interfaces:
        Standard:
          start: scripts/start.sh
    back:
      type: shop.App
      properties:
        <<: *usual
      requirements:
        - host: vm
`),
  "types/app.yaml": crlf(`tosca_definitions_version: tosca_simple_yaml_1_3
imports: [base.yaml]

node_types:
  # What we deploy.
  shop.App:
    derived_from: shop.Software
    properties:
      timeout:
        type: integer
`),
  "types/base.yaml": crlf(`tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  shop.Machine: { derived_from: Compute }
  shop.Software: { derived_from: SoftwareComponent }
`),
  "scripts/start.sh": "#!/bin/sh\nexec ./app\n",
};

async function openFolder(designer) {
  const folder = new Folder(designer.page);
  await folder.write(PROJECT);
  await designer.choose("File", "Open a folder…");
  await expect(designer.page.locator(".card")).toHaveCount(3);
  return folder;
}

test("journey 1: a project of several files is changed, and saved where it came from", async ({ designer, page }) => {
  const folder = await openFolder(designer);
  expect(await designer.read("diagnostics")).toEqual([]);
  await page.getByRole("tab", { name: "Files" }).click();
  await expect(page.locator(".tree .row[title]")).toHaveCount(4);
  await expect(page.locator(".tree .difference")).toHaveCount(0);

  await designer.click({ node: "front" });
  await page.getByTitle("Go to its type").click();
  await expect(page.getByLabel("File shown")).toHaveValue("types/app.yaml");
  await expect(page.locator(".cm-line.marked").first()).toContainText("shop.App:");
  await designer.addEntry(await designer.unfold("properties"), "property", { name: "workers", type: "integer" });
  expect(await designer.errors()).toEqual([
    expect.stringMatching(/front.*workers/),
    expect.stringMatching(/back.*workers/),
  ]);

  await designer.button("Topology").click();
  for (const [node, count] of [
    ["front", "2"],
    ["back", "4"],
  ]) {
    await designer.click({ node });
    await designer.fill("workers", count);
  }
  await page.getByRole("tab", { name: "Problems" }).click();
  await expect(page.getByText("No problems", { exact: true })).toBeVisible();
  await designer.fill("timeout", "60");
  await designer.click({ node: "front" });
  await expect(page.getByLabel("timeout", { exact: true })).toHaveValue("30");

  await page.keyboard.press("Control+s");
  expect(await folder.saved(2)).toEqual({
    ...PROJECT,
    "service.yaml": PROJECT["service.yaml"]
      .replace(crlf("        <<: *usual\n"), crlf("        <<: *usual\n        workers: 4\n        timeout: 60\n"))
      .replace(crlf("properties: *usual\n"), crlf("properties:\n        <<: *usual\n        workers: 2\n")),
    "types/app.yaml": PROJECT["types/app.yaml"] + crlf("      workers:\n        type: integer\n"),
  });
  await expect(page.locator(".tree .difference")).toHaveCount(0);
});

test("a file that has changed on disk is overwritten only when the user says so", async ({ designer, page }) => {
  const folder = await openFolder(designer);
  await designer.click({ node: "back" });
  await designer.fill("timeout", "60");
  await folder.write({ "service.yaml": "# a colleague's\n" });
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("dialog")).toContainText("changed on disk");
  expect((await folder.read())["service.yaml"]).toBe("# a colleague's\n");
  await designer.button("Overwrite").click();
  expect((await folder.saved(1))["service.yaml"]).toContain("timeout: 60");
});

test("files are made, renamed with what names them, deleted, and made the main one", async ({ designer, page }) => {
  const folder = await openFolder(designer);
  await page.getByRole("tab", { name: "Files" }).click();
  await designer.choose("Actions for types/base.yaml", "Rename…");
  await designer.fill("Path", "lib/common.yaml");
  expect(await designer.read("diagnostics")).toEqual([]);
  await designer.button("New file").click();
  await designer.fill("Path", "other.yaml");
  await designer.choose("Actions for scripts/start.sh", "Delete");
  await page.keyboard.press("Control+s");
  const files = await folder.saved(6);
  expect(Object.keys(files).sort()).toEqual(["lib/common.yaml", "other.yaml", "service.yaml", "types/app.yaml"]);
  expect(files["types/app.yaml"]).toContain("imports: [../lib/common.yaml]");
  await designer.choose("Actions for other.yaml", "Make it the main file");
  await expect(page.locator(".file-name")).toHaveText("other.yaml");
  await expect(page.locator(".card")).toHaveCount(0);
});

const LIBRARY = `tosca_definitions_version: tosca_simple_yaml_1_3
capability_types:
  shop.Sql: { derived_from: tosca.capabilities.Root }
node_types:
  shop.Store:
    derived_from: tosca.nodes.Root
    properties:
      size_gb: { type: integer, required: false }
      role: { type: string, required: false }
    capabilities:
      sql: shop.Sql
  shop.Replica:
    derived_from: shop.Store
  shop.Service:
    derived_from: tosca.nodes.Root
    capabilities:
      sql: shop.Sql
`;

const SHOP = `tosca_definitions_version: tosca_simple_yaml_1_3
imports: [library.yaml]
topology_template:
  substitution_mappings:
    node_type: shop.Service
    capabilities:
      sql: [db, sql]
  node_templates:
    # db holds the orders
    db:
      type: shop.Store
      properties:
        size_gb: 20
    db_backup:
      type: shop.Replica
      properties:
        size_gb: 40
        role: db
      requirements:
        - dependency: db
  groups:
    data:
      type: tosca.groups.Root
      members: [db, db_backup]
  policies:
    - close:
        type: tosca.policies.Placement
        targets: [db]
  workflows:
    backup:
      steps:
        stop:
          target: db
          activities:
            - call_operation: Standard.stop
  outputs:
    name:
      value: { concat: ["db:", { concat: [{ get_attribute: [db, tosca_name] }, "/"] }] }
`;

test("journey 5: names and a library change, and no reference breaks", async ({ designer, page }) => {
  const original = { "shop.yaml": SHOP, "library.yaml": LIBRARY };
  await designer.open(original);
  expect(await designer.read("diagnostics")).toEqual([]);
  await designer.click({ node: "db" });
  await designer.fill("Node name", "orders_db");
  const renamed = SHOP.replaceAll("[db", "[orders_db")
    .replace("    db:", "    orders_db:")
    .replace(/(dependency|target): db/g, "$1: orders_db");
  expect(await designer.read("value")).toBe(renamed);
  await designer.fill("Node name", "db_backup");
  await expect(page.getByRole("alert")).toContainText("already");
  expect(await designer.read("value")).toBe(renamed);

  await page.getByTitle("Go to its type").click();
  await page.getByRole("region", { name: "Inspector" }).getByLabel("Name", { exact: true }).fill("shop.Sqlite");
  await page.keyboard.press("Enter");
  const retyped = {
    "shop.yaml": renamed.replace("shop.Store", "shop.Sqlite"),
    "library.yaml": LIBRARY.replaceAll("shop.Store", "shop.Sqlite"),
  };
  expect(await designer.read("files")).toEqual(retyped);
  await designer.button("Undo").click();
  expect(await designer.read("files")).toEqual({ ...original, "shop.yaml": renamed });
  await designer.button("Redo").click();
  expect(await designer.read("files")).toEqual(retyped);

  await designer.button("Topology").click();
  await page.getByRole("tab", { name: "Files" }).click();
  const next = { "library-2.yaml": retyped["library.yaml"].replace("size_gb", "gigabytes") };
  await designer.upload(() => designer.choose("Actions for library.yaml", "Replace with a new version…"), next);
  await expect(page.getByRole("dialog")).toContainText("Used by 2 nodes: orders_db, db_backup");
  await page.getByRole("dialog").getByRole("combobox").selectOption("gigabytes");
  await designer.button("Map them").click();
  expect(await designer.read("value")).toBe(retyped["shop.yaml"].replaceAll("size_gb", "gigabytes"));
  expect(await designer.read("diagnostics")).toEqual([]);

  await designer.click({ node: "orders_db" });
  await page.keyboard.press("Delete");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(6);
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  const dangling = (await designer.read("value"))
    .split("\n")
    .flatMap((line, index) => (line.includes("orders_db") ? [index + 1] : []));
  expect(dangling).toHaveLength(3);
  expect((await designer.read("diagnostics")).map((found) => found.line)).toEqual(expect.arrayContaining(dangling));

  while (await designer.button("Undo").isEnabled()) await designer.button("Undo").click();
  expect(await designer.read("files")).toEqual(original);
});
