/** Libraries on other sites, and what is said of their faults. No request leaves this machine. */

import { Driver } from "./support/driver.js";
import { expect, STACK, test } from "./support/portal.js";

const HEAD = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const SHARING = { "access-control-allow-origin": "*" };
const GITHUB = "https://raw.githubusercontent.com/";

const library = (name, parent, more = "") => `${HEAD}${more}node_types:\n  acme.${name}: { derived_from: ${parent} }\n`;
const using = (head, ...types) =>
  `${HEAD}${head}\ntopology_template:\n  node_templates:\n${types.map((type) => `    ${type.toLowerCase()}: { type: acme.${type} }\n`).join("")}`;

/** On the site, without a policy that forbids other sites. */
async function visit(page, start) {
  const designer = new Driver(page);
  await designer.visit((await start({ headers: {} })).url);
  return designer;
}

/** Answers for GitHub, and gives the list of the paths that are asked for. */
async function asGitHub(page, files) {
  const asked = [];
  await page.route(`${GITHUB}**`, (route) => {
    const path = route.request().url().slice(GITHUB.length);
    asked.push(path);
    return route.fulfill({ status: path in files ? 200 : 404, headers: SHARING, body: files[path] ?? "" });
  });
  return asked;
}

test("one click fetches all that a template needs, at any depth, and a reload needs no server", async ({
  page,
  start,
}) => {
  const other = await start({ headers: SHARING });
  Object.assign(other.files, {
    "v1/queue.yaml": library(
      "Queue",
      "acme.Base",
      "metadata: { template_name: Acme messaging }\nimports: [../base.yaml]\n",
    ),
    "base.yaml": library("Base", "tosca.nodes.Root", `imports: ["${other.url}deep.yaml"]\n`),
    "deep.yaml": HEAD,
    "v1/box.yaml": library("Box", "Compute"),
    "v2/box.yaml": library("Crate", "Compute"),
  });
  const head = `repositories: { acme: "${other.url}v2" }
imports:
  - ${other.url}v1/queue.yaml
  - ${other.url}v1/box.yaml
  - { file: box.yaml, repository: acme }`;
  const main = using(head, "Queue", "Box", "Crate");
  const designer = await visit(page, start);
  await designer.open({ "main.yaml": main });
  await expect(page.locator(".card .unknown")).toHaveCount(3);
  expect(other.requests).toEqual([]);

  await designer.button(`Fetch 3 libraries from ${new URL(other.url).host}`).click();
  const isTypedAndClean = async () => {
    await expect(page.locator(".types h2").first()).toHaveText("Acme messaging");
    await expect.poll(() => designer.read("diagnostics")).toEqual([]);
    await expect(page.locator(".card")).toHaveCount(3);
    await expect(page.locator(".card .unknown, .banner")).toHaveCount(0);
    expect(await designer.read("value")).toBe(main);
  };
  await isTypedAndClean();
  expect(other.requests.toSorted()).toEqual(["base.yaml", "deep.yaml", "v1/box.yaml", "v1/queue.yaml", "v2/box.yaml"]);

  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await page.reload();
  await designer.call("ready");
  await isTypedAndClean();
  expect(other.requests).toHaveLength(5);
});

test("a library from the catalogue is imported and fetched, and no other site is asked", async ({ page, start }) => {
  const path = "indigo-dc/tosca-types/master/custom_types.yaml";
  const asked = await asGitHub(page, { [path]: library("Cluster", "Compute") });
  const other = await start({ headers: SHARING });
  const designer = await visit(page, start);
  await designer.open({ "main.yaml": STACK.replace("\n\n", `\nimports:\n  - ${other.url}other.yaml\n`) });
  await page.locator(".types").getByRole("button", { name: "Add a library…" }).click();
  await expect(page.getByRole("option", { name: /INDIGO types/ })).toContainText("Apache-2.0");
  await designer.pick("indigo");
  await expect(page.locator('[data-type="acme.Cluster"]')).toBeVisible();
  await expect(page.locator(".types h2").first()).toHaveText("INDIGO");
  expect(await designer.read("value")).toContain(`other.yaml\n  - ${GITHUB}${path}\n`);
  expect([asked, other.requests]).toEqual([[path], []]);

  await designer.choose("Edit", "Add a library…");
  await expect(page.getByRole("option", { name: /Infrastructure Manager/ })).toBeVisible();
  await expect(page.getByRole("option", { name: /INDIGO types/ })).toHaveCount(0);
});

test("a blueprint's plugin is fetched from where the catalogue says", async ({ page, start }) => {
  const path = "cloudify-cosmo/cloudify-aws-plugin/master/plugin_1_5.yaml";
  await asGitHub(page, { [path]: "node_types:\n  acme.Vpc: { derived_from: cloudify.nodes.Root }\n" });
  const designer = await visit(page, start);
  const imports = "imports: [cloudify/types/types.yaml, 'plugin:cloudify-aws-plugin']";
  await designer.open({
    "blueprint.yaml": `tosca_definitions_version: cloudify_dsl_1_5\n${imports}\nnode_templates: { vpc: { type: acme.Vpc } }\n`,
  });
  await designer.button("Fetch 1 library from raw.githubusercontent.com").click();
  await expect.poll(() => designer.read("diagnostics")).toEqual([]);
});

test("the address of a page on GitHub opens its file, with what that imports", async ({ page, start }) => {
  await asGitHub(page, {
    "acme/shop/main/app/main.yaml": using("imports: [box.yaml]", "Box"),
    "acme/shop/main/app/box.yaml": library("Box", "Compute"),
  });
  const designer = await visit(page, start);
  await designer.choose("File", "Open a URL…");
  await page.getByLabel("Address").fill("https://github.com/acme/shop/blob/main/app/main.yaml#L4");
  await page.keyboard.press("Enter");
  await expect(page.locator('[data-type="acme.Box"]')).toBeVisible();
  expect(await designer.read("diagnostics")).toEqual([]);
});

test("a host's resolver is told an import's repository", async ({ portal }) => {
  const head = "repositories: { acme: 'https://types.example/v2' }\nimports: [{ file: box.yaml, repository: acme }]";
  const designer = await portal.add({}, using(head, "Box"));
  const request = await designer.element.evaluate(
    (element, text) => new Promise((resolve) => (element.resolveImport = (request) => (resolve(request), text))),
    library("Box", "Compute"),
  );
  expect(request).toEqual({
    location: "box.yaml",
    importer: "service.yaml",
    repository: "https://types.example/v2",
    url: "https://types.example/v2/box.yaml",
  });
  await expect.poll(() => designer.codes()).toEqual([]);
});

test("problems of one cause are one row with one fix, and a library's unused faults are one row", async ({
  page,
  start,
}) => {
  const node = (name) => `    ${name}: { type: acme.Box, capabilities: { host: { properties: { num_cpus: "2" } } } }\n`;
  const main = `${using("imports: [box.yaml]", "Box")}${["a", "b", "c", "d", "e"].map(node).join("")}`;
  const designer = await visit(page, start);
  await designer.open({ "main.yaml": main, "box.yaml": `${library("Box", "Compute")}  acme.Old: { colour: red }\n` });
  await page.keyboard.press("p");
  const rows = page.locator(".problems > li");
  await expect(rows).toHaveText([/and 4 more like it/, /box.yaml has 1 fault in parts that are not used here/]);

  await rows.last().getByRole("button", { expanded: false }).click();
  await rows
    .last()
    .getByRole("button", { name: /colour is not a key/ })
    .click();
  await expect(page.locator(".cm-content")).toContainText("acme.Old");

  await page.getByRole("tab", { name: /Problems/ }).click();
  await designer.button("Fix these 5").click();
  await expect(rows).toHaveCount(1);
  expect(await designer.read("value")).toBe(main.replaceAll('"2"', "2"));
  await designer.call("undo");
  await expect(rows).toHaveCount(2);
});
