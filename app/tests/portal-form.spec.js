/** A host always has the user's work, and never writes over it: what a form posts, its reset, and stored drafts. */

import { expect, STACK, test, WIRE } from "./support/portal.js";

const HEAD = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const topology = (node) => `${HEAD}topology_template:\n  node_templates:\n    ${node}: { type: Compute }\n`;
const PACKAGE = {
  "top.yaml": `${topology("vnf")}imports: [small.yaml, types.yaml]\n`,
  "small.yaml": topology("one"),
  "types.yaml": `${HEAD}node_types: {}\n`,
};
const ADD = { op: "add_node", name: "spare", type: "Compute" };

const sent = (page) => page.evaluate(() => Object.fromEntries(new FormData(document.forms[0])));
const showFlavour = (page) => page.getByLabel("Topology shown").selectOption("small.yaml");
const setValue = (designer, text) => designer.element.evaluate((element, text) => (element.value = text), text);

/** Gives what the form would post at once after it. */
const reset = (page) =>
  page.evaluate(() => {
    document.forms[0].reset();
    return Object.fromEntries(new FormData(document.forms[0]));
  });

async function inForm(portal, attributes = {}, value = null) {
  await portal.page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<form></form>"));
  return portal.add({ name: "template", ...attributes }, value, "form");
}

test("viewing a flavour changes nothing that is posted, and a reset leaves its file alone", async ({
  portal,
  page,
}) => {
  const designer = await inForm(portal);
  await designer.call("load", PACKAGE);
  await showFlavour(page);
  await expect(page.locator('.face[data-node="one"]')).toBeVisible();
  expect([await sent(page), await designer.heard("change")]).toEqual([{ template: PACKAGE["top.yaml"] }, []]);
  await reset(page);
  expect(await designer.read("files")).toEqual(PACKAGE);
});

test("edits to other files are posted, and a reset takes them back", async ({ portal, page }) => {
  const designer = await inForm(portal);
  await designer.call("load", { ...PACKAGE, "old.txt": "old" });
  await showFlavour(page);
  await designer.call("apply", [ADD, { op: "remove_file", path: "old.txt" }]);
  await designer.upload(() => designer.choose("File", "Add files"), {
    "logo.png": Buffer.from([0, 1, 0, 255, 0, 0, 0]),
  });
  await expect(page.getByText("Added logo.png")).toBeVisible();
  const posted = await sent(page);
  expect(posted.template).toBe(PACKAGE["top.yaml"]);
  expect(JSON.parse(posted["template-files"])).toEqual({
    main: "top.yaml",
    files: { "small.yaml": expect.stringContaining("spare"), "old.txt": null, "logo.png": { base64: "AAEA/wAAAA==" } },
  });
  expect(await reset(page)).toEqual({ template: PACKAGE["top.yaml"] });
  expect(await designer.read("files")).toEqual({ ...PACKAGE, "old.txt": "old" });
});

test("files that the user opens are posted with their imports, and a reset puts them aside", async ({
  portal,
  page,
}) => {
  const designer = await inForm(portal, {}, STACK);
  await designer.open({ ...PACKAGE, "private.txt": "not for the host" });
  const { "top.yaml": template, ...imports } = PACKAGE;
  const posted = await sent(page);
  expect([posted.template, JSON.parse(posted["template-files"]).files]).toEqual([template, imports]);
  await designer.call("apply", ADD);
  const own = await designer.read("files");
  expect(await reset(page)).toEqual({ template: STACK });
  expect(await designer.read("files")).toEqual({ "service.yaml": STACK });
  await designer.button("Go back").click();
  expect(await designer.read("files")).toEqual(own);
});

test("whatever the user does, a host that listens for change knows the value", async ({ portal, page }) => {
  const designer = await portal.add();
  await designer.element.evaluate((element) => {
    element.known = element.value;
    element.addEventListener("change", () => (element.known = element.value));
  });
  const gestures = [
    () => designer.create({ version: "TOSCA 2.0" }),
    () => designer.choose("File", "Go back"),
    () => designer.upload(() => designer.choose("File", /^Open…$/), { "a.yaml": topology("a") }),
    () => designer.choose("File", "Recent workspaces"),
    () => designer.example("Web shop"),
    () => designer.drop(PACKAGE),
    async () => {
      await page.getByRole("tab", { name: "Files" }).click();
      await page.locator(".tree").getByText("small.yaml").click({ button: "right" });
      await page
        .getByRole("menu")
        .getByText(/main file/)
        .click();
    },
    () => designer.button("Undo").click(),
  ];
  for (const gesture of gestures) {
    const before = await designer.read("value");
    await gesture();
    await expect.poll(() => designer.read("value")).not.toBe(before);
    expect(await designer.read("known")).toBe(await designer.read("value"));
  }
  expect((await designer.heard("change"))[0]).toEqual({ paths: ["service.yaml"], revision: 0, origin: "open" });
});

test.describe("with persist", () => {
  /** Leaves an edit of `value` in the storage, reloads, and gives the edited text. */
  async function leaveDraft(portal, attributes, value) {
    const designer = await inForm(portal, attributes, value);
    await designer.call("apply", WIRE);
    await designer.call("stored");
    const draft = await designer.read("value");
    await portal.page.reload();
    return draft;
  }

  for (const when of ["before", "after"]) {
    test(`a draft outlasts the value that is set ${when} the start`, async ({ portal, page }) => {
      const draft = await leaveDraft(portal, { persist: "a" }, STACK);
      const designer = await inForm(portal, { persist: "a" }, when === "before" ? STACK : null);
      if (when === "after") await setValue(designer, STACK);
      expect([await designer.read("value"), await sent(page)]).toEqual([draft, { template: draft }]);
      expect(await designer.heard("change")).toMatchObject([{ origin: "open" }]);
      await designer.button("Discard them").click();
      expect(await designer.read("value")).toBe(STACK);
      await setValue(designer, topology("later"));
      expect(await designer.read("value")).toBe(topology("later"));
    });
  }

  test("another text is shown as it is given, and the draft waits for its own", async ({ portal, page }) => {
    const draft = await leaveDraft(portal, { persist: "a" }, STACK);
    const other = await inForm(portal, { persist: "a" }, topology("other"));
    expect(await other.read("value")).toBe(topology("other"));
    await expect(other.button("Go back")).toBeVisible();
    await other.call("stored");
    await page.reload();
    const again = await inForm(portal, { persist: "a" }, "");
    await setValue(again, STACK);
    expect(await again.read("value")).toBe(draft);
  });

  test("a draft that the host has taken goes on from there", async ({ portal, page }) => {
    const posted = (await leaveDraft(portal, { persist: "a" }, STACK)).replaceAll("\n", "\r\n");
    const designer = await inForm(portal, { persist: "a" }, posted);
    expect([await designer.read("value"), await designer.heard("change")]).toEqual([posted, []]);
    await designer.call("apply", ADD);
    await designer.call("stored");
    await page.reload();
    expect(await (await inForm(portal, { persist: "a" }, posted)).read("value")).toContain("spare");
  });

  test("a reset of a draft on a src brings back that file", async ({ portal, page }) => {
    portal.server.files["shop.yaml"] = STACK;
    const attributes = { persist: "a", src: "shop.yaml" };
    const draft = await leaveDraft(portal, attributes, null);
    const designer = await inForm(portal, attributes);
    expect(await sent(page)).toEqual({ template: draft });
    expect([await reset(page), await designer.read("value")]).toEqual([{ template: STACK }, STACK]);
  });
});
