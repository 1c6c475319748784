/** A field shows the value that is there, and writes the one that was typed. */

import { expect, test } from "./support/fixtures.js";

const TEMPLATE = `tosca_definitions_version: tosca_simple_yaml_1_3

node_types:
  acme.Job:
    derived_from: tosca.nodes.Root
    properties:
      memory: { type: scalar-unit.size, required: false }
      script: { type: string, required: false }
      stage:
        type: string
        default: dev
      flags: { type: list, entry_schema: boolean, required: false }

topology_template:
  node_templates:
    tight:
      type: acme.Job
      properties:
        memory: 512MB
        script: make
    bare:
      type: acme.Job
      properties:
        memory: 8
    empty:
      type: acme.Job
`;

test.beforeEach(({ designer }) => designer.open({ "jobs.yaml": TEMPLATE }));

const memory = (page) => [page.getByLabel("memory", { exact: true }), page.getByLabel("Unit of memory")];

async function showJobType(designer) {
  await designer.button("Types").click();
  await designer.page.getByRole("navigation", { name: "Type tree" }).getByText("Job", { exact: true }).click();
}

test("a quantity keeps its unit, however it is spelt", async ({ designer, page }) => {
  const [number, unit] = memory(page);
  await designer.select("tight");
  await expect(number).toHaveValue("512");
  await expect(unit).toHaveValue("MB");
  await designer.fill("memory", "512");
  expect(await designer.read("value")).toBe(TEMPLATE);
  expect(await designer.diff(() => designer.fill("memory", "256"))).toEqual(["-memory: 512MB", "+memory: 256MB"]);
});

test("a number without a unit shows none, and is mended by picking one", async ({ designer, page }) => {
  const [number, unit] = memory(page);
  await designer.select("bare");
  await expect(number).toHaveValue("8");
  await expect(unit).toHaveValue("");
  expect(await designer.diff(() => unit.selectOption("GB"))).toEqual(["-memory: 8", "+memory: 8 GB"]);
  expect(await designer.errors()).toEqual([]);
});

test("going from a number to its unit writes nothing yet", async ({ designer, page }) => {
  const [number, unit] = memory(page);
  await designer.select("empty");
  await number.click();
  await page.keyboard.type("4");
  await page.keyboard.press("Tab");
  await expect(unit).toBeFocused();
  expect(await designer.read("value")).toBe(TEMPLATE);
  expect(await designer.diff(() => unit.selectOption("MiB"))).toEqual(["+properties:", "+memory: 4 MiB"]);
});

test("a pasted script keeps its lines", async ({ designer, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("set -e\nmake\nmake test\n"));
  await designer.select("tight");
  const script = page.getByLabel("script", { exact: true });
  await script.click();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+v");
  await expect(script).toHaveValue("set -e\nmake\nmake test\n");
  const added = await designer.diff(() => page.keyboard.press("Control+Enter"));
  expect(added).toEqual(["-script: make", "+script: |", "+set -e", "+make", "+make test"]);
});

test("false is added to a list of booleans as false", async ({ designer, page }) => {
  await designer.select("empty");
  await (await designer.unfold("flags")).getByRole("button", { name: "Add item" }).click();
  await page.getByRole("form", { name: "New item" }).getByRole("button", { name: "Add", exact: true }).click();
  expect(await designer.read("value")).toMatch(/flags:[\s[-]+false\]?\n$/);
});

test("a half-filled form does not follow the selection", async ({ designer, page }) => {
  await designer.select("tight");
  await (await designer.unfold("more", "metadata")).getByRole("button", { name: "Add entry" }).click();
  const form = page.getByRole("form", { name: "New entry" });
  await form.getByLabel("name", { exact: true }).fill("owner");
  await designer.select("bare");
  await expect(form).toBeHidden();
  expect(await designer.read("value")).toBe(TEMPLATE);
});

test("a constraint's value is read as its operator means it", async ({ designer, page }) => {
  await showJobType(designer);
  const constrain = async (operator, label, value) => {
    const constraints = await designer.unfold("properties", "stage", "constraints");
    await constraints.getByRole("button", { name: "Add constraint" }).click();
    const form = page.getByRole("form", { name: "New constraint" });
    await form.getByLabel("operator").selectOption(operator);
    await form.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press("Enter");
    await expect(form).toBeHidden();
  };
  await constrain("valid_values", "values", "dev, prod");
  await constrain("pattern", "value", "[a-z]+");
  expect(await designer.read("value")).toMatch(/- valid_values: \[ ?dev, prod ?\]\n +- pattern: ["']\[a-z\]\+["']\n/);
});

test("removing a member of a type shows what refers to it", async ({ designer, page }) => {
  await showJobType(designer);
  await (await designer.unfold("properties")).getByRole("button", { name: "Remove memory" }).click();
  await expect(page.getByRole("dialog")).toContainText(/tight[^]*bare/);
  await designer.button("Cancel").click();
  expect(await designer.read("value")).toBe(TEMPLATE);
});

test("Enter commits a range", async ({ designer }) => {
  const text = `tosca_definitions_version: tosca_2_0
capability_types:
  Feed: {}
relationship_types:
  Reads: {}
node_types:
  acme.Job:
    requirements:
      - source:
          capability: Feed
          relationship: Reads
`;
  await designer.open({ "types.yaml": text });
  await showJobType(designer);
  await designer.unfold("requirements", "source");
  expect(await designer.diff(() => designer.fill("count_range", "[1, 2]"))).toEqual(["+count_range: [1, 2]"]);
});
