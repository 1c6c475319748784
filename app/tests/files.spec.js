/** Opening files, good and bad. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, SHARED, STACK, test } from "./support/fixtures.js";

const BAD = [
  ["empty.yaml", "", "is empty"],
  ["photo.png", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "binary data"],
  ["broken.yaml", STACK.replace("type: DBMS", "type: DBMS: x"), "Line 10"],
  ["compose.yaml", "services:\n  web: {}\n", "not a TOSCA file"],
];

for (const [name, content, words] of BAD) {
  test(`${name} gets its cause, and the open work stays`, async ({ designer, page }) => {
    await designer.open({ "stack.yaml": STACK });
    await designer.wire("dbms", "host", "vm");
    const work = await designer.read("value");
    await designer.drop({ [name]: content });
    await expect(page.getByRole("alert")).toContainText(name);
    await expect(page.getByRole("alert")).toContainText(words);
    expect(await designer.read("value")).toBe(work);
    expect(await designer.call("undo")).toEqual({ ok: true });
  });
}

test("broken YAML can be opened for repair, and the work before it comes back", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  await designer.wire("dbms", "host", "vm");
  const work = await designer.read("value");
  await designer.drop({ "broken.yaml": BAD[2][1] });
  await designer.button("Open it to repair it").click();
  await expect(page.locator(".cm-content")).toContainText("DBMS: x");
  await designer.choose("File", "Go back");
  expect(await designer.read("value")).toBe(work);
});

test("of several files the template is opened, by Open as by a drop", async ({ designer, page }) => {
  const files = {
    "a-types.yaml": "tosca_definitions_version: tosca_simple_yaml_1_3\nnode_types:\n  Box: { derived_from: Compute }\n",
    "main.yaml": STACK.replace("\n\n", "\nimports: [a-types.yaml]\n").replace("Compute", "Box"),
  };
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), designer.button("Open…").click()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/yaml", buffer: Buffer.from(text) })),
  );
  await expect(page.locator(".file-name")).toHaveText("main.yaml");
  await expect(page.locator('button.type[data-type="Box"]')).toBeVisible();
  await designer.open({ "stack.yaml": STACK });
  await designer.drop(files);
  await expect(page.locator(".file-name")).toHaveText("main.yaml");
  expect(await designer.read("files")).toEqual(files);
});

test("pasted YAML opens", async ({ designer, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), STACK);
  await page.keyboard.press("Control+v");
  await expect.poll(() => designer.read("value")).toBe(STACK);
});

test("markup in names stays text", async ({ designer, page }) => {
  const name = "<img src=x>";
  await designer.open({ "<b>.yaml": STACK.replace("vm:", `${name}:`).replace("Compute", name) });
  await designer.click({ node: name });
  await page.getByRole("tab", { name: "Problems" }).click();
  await expect(page.locator(".problems")).toContainText(name);
  await expect(page.locator("img")).toHaveCount(0);
});

if (SHARED) {
  test("XOS's slices draw whole without their import, and can be wired", async ({ designer, page }) => {
    const before = readFileSync(join(SHARED, "seeds/xos-slices.yaml"), "utf8");
    await designer.open({ "slices.yaml": before });
    await expect(page.locator(".card")).toHaveCount(8);
    await expect(page.locator(".link")).toHaveCount(10);
    const errors = (await designer.read("diagnostics")).filter((found) => found.severity === "error");
    expect(errors.map((found) => found.code)).toEqual(["missing-import"]);
    const { nodes, edges } = await designer.read("graph");
    const [source, target] = [
      edges[0].source,
      nodes.find((node) => edges.every((edge) => edge.source !== node.name)).name,
    ];
    await designer.call("reveal", [source, target]);
    await designer.wire(source, "backup", target);
    await page.keyboard.type("backup");
    await page.keyboard.press("Enter");
    expect(await designer.edges()).toContain(`${source} backup ${target}`);
    expect(String(await designer.exported()).replace(new RegExp(`\n +- backup:( |\n +node: )${target}`), "")).toBe(
      before,
    );
  });
}

test("a CSAR that is exported opens again with its artifact unchanged", async ({ designer, page }) => {
  const image = Buffer.from([0, 255, 13, 10, 26, 0]);
  await designer.open({ "stack.yaml": STACK, "disk.img": image });
  const { name, bytes } = await designer.download(() => designer.choose("File", "Export as CSAR"));
  await designer.open({ [name]: bytes });
  await expect(page.locator(".file-name")).toHaveText("stack.csar");
  expect(await designer.read("value")).toBe(STACK);
  expect(await designer.element.evaluate((element) => [...element.files["disk.img"]])).toEqual([...image]);
});

test("a notice offers to undo its step only until there is another", async ({ designer, page }) => {
  await designer.open({ "stack.yaml": STACK });
  const offer = designer.button("Undo the conversion");
  await designer.choose("Edit", "Convert to TOSCA 2.0");
  await offer.click();
  expect(await designer.read("value")).toBe(STACK);
  await designer.choose("Edit", "Convert to TOSCA 2.0");
  await expect(offer).toBeVisible();
  await page.locator('button.type[data-type$="Compute"]').first().click();
  await expect(offer).toBeHidden();
});
