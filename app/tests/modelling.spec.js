/** Forms for all that a template holds. Each gesture is checked by the lines that it changes. */

import { expect, FULL, STACK, test } from "./support/fixtures.js";

test("a node's type is changed, after a look at what would be lost", async ({ designer, page }) => {
  await designer.open({ "a.yaml": FULL });
  await designer.onNode("db", "Change type…");
  await designer.pick("WebApplication");
  await expect(page.getByRole("dialog")).toContainText("name");
  await designer.button("Change type").click();
  expect(await designer.read("value")).toMatch(/db:\n +type: \S*WebApplication\n(?! +properties)/);
  await page.keyboard.press("Control+z");
  expect(await designer.read("value")).toBe(FULL);
});

test("a node is completed with what its requirements need, as one step", async ({ designer, page }) => {
  await designer.create();
  await designer.add("tosca.nodes.WebApplication", "shop");
  const before = await designer.read("value");
  await designer.button("Complete this node…").click();
  await designer.button("Apply").click();
  expect(await designer.edges()).toEqual(["shop host web_server", "web_server host compute"]);
  expect(await designer.read("diagnostics")).toEqual([]);
  await page.keyboard.press("Control+z");
  expect(await designer.read("value")).toBe(before);
});

test("a wire says why it fits, is dragged to another node, and is given a relationship", async ({ designer, page }) => {
  await designer.open({ "a.yaml": FULL });
  await designer.select("dbms");
  await designer.button("Edit host to vm").click();
  await page.getByText("Why do these fit?").click();
  await expect(page.locator(".why")).toContainText("Compute");
  await designer.call("fit");
  const grip = await page.locator(".grip").boundingBox();
  const from = { x: grip.x + grip.width / 2, y: grip.y + grip.height / 2 };
  expect(await designer.diff(async () => designer.drag(from, await designer.at({ node: "spare" })))).toEqual([
    "-- host: vm",
    "+- host: spare",
  ]);

  await designer.connect("db", "dependency", "vm");
  await designer.select("db");
  await designer.button("Edit dependency to vm").click();
  const choose = () => page.getByLabel("relationship", { exact: true }).selectOption("tosca.relationships.DependsOn");
  expect(await designer.diff(choose)).toEqual([
    "-- dependency: vm",
    "+- dependency:",
    "+node: vm",
    "+relationship: tosca.relationships.DependsOn",
  ]);
});

test("an artifact is attached, and a node gets an operation and metadata", async ({ designer }) => {
  await designer.open({ "a.yaml": FULL });
  await designer.select("dbms");
  const artifacts = await designer.unfold("artifacts");
  await designer.upload(() => artifacts.getByRole("button", { name: "Attach a file…" }).click(), {
    "setup.sh": "echo up\n",
  });
  await expect.poll(async () => Object.values(await designer.read("files"))).toContain("echo up\n");
  const path = Object.keys(await designer.read("files")).find((name) => name.endsWith("setup.sh"));
  expect(await designer.read("value")).toContain(`file: ${path}`);

  await designer.unfold("interfaces", "Standard", "create");
  expect(await designer.diff(() => designer.fill("implementation", path))).toEqual([
    "+interfaces:",
    "+Standard:",
    "+operations:",
    `+create: ${path}`,
  ]);
  const describe = async () =>
    designer.addEntry(await designer.unfold("more", "metadata"), "entry", { name: "owner", value: "ops" });
  expect(await designer.diff(describe)).toEqual(["+metadata:", "+owner: ops"]);
  expect(await designer.errors()).toEqual([]);
});

test("groups and policies are made, filled and drawn", async ({ designer, page }) => {
  await designer.open({ "a.yaml": STACK });
  await designer.addEntry(await designer.unfold("groups"), "group", { name: "data", type: "tosca.groups.Root" });
  await designer.overview();
  await designer.addEntry(await designer.unfold("policies"), "policy", {
    name: "near",
    type: "tosca.policies.Placement",
  });
  await designer.select("dbms");
  await designer.unfold("groups and policies");
  await page.getByRole("switch", { name: "data" }).check();
  await page.getByRole("switch", { name: "near" }).check();
  expect(await designer.read("value")).toMatch(/members:[\s[-]+dbms[^]*targets:[\s[-]+dbms/);
  await expect(page.locator(".region.title")).toHaveText("group data");
  await expect(page.locator(".card .policy")).toHaveText("near");
  expect(await designer.errors()).toEqual([]);
});

test("a substitution is mapped", async ({ designer }) => {
  await designer.open({ "a.yaml": FULL });
  await designer.addEntry(await designer.unfold("substitution mappings"), "substitution mapping", {
    node_type: "acme.Shop",
  });
  await designer.fill("cpus", "[cpus]");
  expect(await designer.read("value")).toMatch(
    /substitution_mappings:\n +node_type: acme.Shop\n +properties:\n +cpus: \[cpus\]/,
  );
  expect(await designer.errors()).toEqual([]);
});

test("a node opens the template that substitutes it", async ({ designer, page }) => {
  await designer.example("Firewall VNF");
  const { nodes } = await designer.read("graph");
  await designer.select(nodes[0].name);
  await page
    .getByRole("region", { name: "Inspector" })
    .getByRole("button", { name: /^Open / })
    .last()
    .click();
  await expect(page.getByLabel("Topology shown")).toHaveValue(/firewall-(small|redundant)/);
  expect((await designer.read("graph")).nodes.map(({ name }) => name)).not.toContain(nodes[0].name);
});

test("types of three kinds are written in forms, and their nodes are wired", async ({ designer, page }) => {
  await designer.open({ "a.yaml": STACK });
  await page.getByRole("group", { name: "View" }).getByText("Types").click();
  const tree = page.getByRole("navigation", { name: "Type tree" });
  await designer.addEntry(tree, "capability type", { name: "acme.Feed" });
  await designer.addEntry(tree, "relationship type", { name: "acme.Reads" });
  await designer.addEntry(tree, "node type", { name: "acme.Queue" });
  await designer.addEntry(await designer.unfold("capabilities"), "capability", { name: "feed", type: "acme.Feed" });
  await designer.addEntry(tree, "node type", { name: "acme.Worker" });
  await designer.addEntry(await designer.unfold("requirements"), "requirement", {
    name: "source",
    capability: "acme.Feed",
  });
  await designer.unfold("requirements", "source");
  await designer.fill("relationship", "acme.Reads");
  await designer.button("Topology").click();
  await designer.add("acme.Queue", "queue");
  await designer.add("acme.Worker", "worker");
  await designer.connect("worker", "source", "queue");
  expect((await designer.read("graph")).edges).toMatchObject([{ capability: "feed", relationship: "acme.Reads" }]);
  expect(await designer.errors()).toEqual([]);
});
