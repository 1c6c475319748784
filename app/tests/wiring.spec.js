/** Dragging wires. */

import { expect, STACK, test } from "./support/fixtures.js";

test("one wire adds its own lines alone, and undo restores the bytes", async ({ designer, page }) => {
  const before = `\uFEFF${STACK.replaceAll("\n", "\r\n")}`;
  await designer.open({ "stack.yaml": before });
  expect(await designer.exported()).toEqual(Buffer.from(before));
  await designer.wire("dbms", "host", "vm");
  const after = before.replace("DBMS\r\n", "DBMS\r\n      requirements:\r\n        - host: vm\r\n");
  expect(await designer.exported()).toEqual(Buffer.from(after));
  await expect(page.locator(".cm-content")).toContainText("- host: vm");
  await expect(page.getByRole("list", { name: "Legend" })).toHaveText("hosted on");
  await page.keyboard.press("Control+z");
  expect(await designer.exported()).toEqual(Buffer.from(before));
  await page.keyboard.press("Control+Shift+z");
  expect(await designer.exported()).toEqual(Buffer.from(after));
});

test("what fits lights up, and a drop on the rest says why and changes nothing", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await designer.hold(await designer.at({ node: "db", requirement: "host" }), await designer.at({ node: "vm" }));
  await expect(page.locator(".card.fits .face")).toHaveAttribute("data-node", "dbms");
  await expect(page.locator(".port.fits")).toContainText("host");
  await expect(page.locator(".card.dim .face")).toHaveAttribute("data-node", "vm");
  await expect(page.locator(".tip.refused")).toContainText("DBMS");
  await page.mouse.up();
  await expect(page.getByRole("alert")).toContainText("DBMS");
  expect(await designer.read("value")).toBe(STACK);
});

test("Escape cancels a wire", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await designer.hold(await designer.at({ node: "dbms", requirement: "host" }), await designer.at({ node: "vm" }));
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(await designer.read("value")).toBe(STACK);
});

test("it asks which of two capabilities, unless the drop is on one", async ({ designer, page }) => {
  const text = `tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Client: { requirements: [api: Endpoint] }
  Server: { capabilities: { public: Endpoint, private: Endpoint } }
topology_template:
  node_templates:
    client: { type: Client }
    server: { type: Server }
`;
  const capabilities = async () => (await designer.read("graph")).edges.map((edge) => edge.capability);
  await designer.open({ "two.yaml": text });
  await designer.wire("client", "api", "server");
  await page.getByRole("radio", { name: "private" }).check();
  await designer.button("Connect").click();
  expect(await capabilities()).toEqual(["private"]);
  await designer.button("Undo").click();
  await designer.drag(
    await designer.at({ node: "client", requirement: "api" }),
    await designer.at({ node: "server", capability: "private" }),
  );
  expect(await capabilities()).toEqual(["private"]);
});

test("it asks for a relationship's required property", async ({ designer, page }) => {
  const text = `${STACK}    disk: { type: BlockStorage, properties: { name: data, size: 1 GB } }\n`;
  await designer.open({ "disk.yaml": text });
  await designer.wire("vm", "local_storage", "disk");
  await designer.button("Cancel").click();
  expect(await designer.read("value")).toBe(text);
  await designer.wire("vm", "local_storage", "disk");
  await page.keyboard.type("/var/data");
  await page.keyboard.press("Enter");
  expect(await designer.read("value")).toContain("location: /var/data");
  expect(await designer.edges()).toEqual(["vm local_storage disk"]);
});

test("a template whose import is missing is drawn and wired, and resolves when the file is dropped", async ({
  designer,
  page,
}) => {
  const text = `tosca_definitions_version: tosca_simple_yaml_1_0
imports: [types/org.yaml]
topology_template:
  node_templates:
    ann@example.org: { type: org.User }
    site:
      type: org.Site`;
  await designer.open({ "org.yaml.tosca": text });
  expect((await designer.read("diagnostics")).map((found) => found.code)).toEqual(["missing-import"]);
  await designer.wire("site", "owner", "ann@example.org");
  await page.keyboard.type("owner");
  await page.keyboard.press("Enter");
  expect(String(await designer.exported())).toBe(`${text}\n      requirements:\n        - owner: ann@example.org`);
  const types = "  org.User: { derived_from: Root }\n  org.Site: { requirements: [owner: Node] }\n";
  await designer.drop({ "org.yaml": `tosca_definitions_version: tosca_simple_yaml_1_0\nnode_types:\n${types}` });
  await expect.poll(() => designer.read("diagnostics")).toEqual([]);
  expect(await designer.edges()).toEqual(["site owner ann@example.org"]);
});
