/** A portal makes the designer its own: its actions, the commands that it hides, its types and its choices. */

import { expect, STACK, test } from "./support/portal.js";

const HEAD = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const LIBRARIES = { "acme/cache.yaml": `${HEAD}node_types: { acme.Cache: { derived_from: SoftwareComponent } }` };
const give = (designer, properties) =>
  designer.element.evaluate((element, all) => void Object.assign(element, all), properties);

test("an action comes with what was typed, can be turned off, and is offered on a node", async ({ portal, page }) => {
  const designer = await portal.add();
  const actions = [
    { id: "deploy", label: "<i>Deploy</i>", primary: true },
    { id: "logs", label: "Logs", place: "node" },
  ];
  await give(designer, { actions, brand: { title: "<b>Ours</b>" } });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>Ours</b>");
  await designer.element.evaluate((element) =>
    element.addEventListener("action", () => (element.sent = element.value)),
  );
  await designer.select("vm");
  await page.getByLabel("Node name").fill("typed");
  await designer.button("<i>Deploy</i>").click();
  expect(await designer.read("sent")).toContain("typed:");
  await designer.onNode("db", "Logs");
  expect(await designer.heard("action")).toEqual([
    { id: "deploy", nodes: ["typed"] },
    { id: "logs", nodes: ["db"] },
  ]);
  await give(designer, { actions: [{ ...actions[0], disabled: true }] });
  await expect(designer.button("<i>Deploy</i>")).toBeDisabled();
  await portal.style("tosca-designer::part(action-deploy) { border-radius: 1px }");
  await expect(designer.button("<i>Deploy</i>")).toHaveCSS("border-radius", "1px");
  await expect(give(designer, { actions: [{ id: "a" }] })).rejects.toThrow("the label of an action must be a string");
  for (const slip of [
    { brand: "Ours" },
    { actions: actions[0] },
    { types: { a: "A" } },
    { translations: { de_DE: {} } },
  ])
    await expect(give(designer, slip)).rejects.toThrow("TypeError");
});

test("a hidden command is in no menu, button, search or key, and a drop opens nothing", async ({
  portal,
  page,
  errors,
}) => {
  const designer = await portal.add({ hide: "export-* open undo save" });
  await page.evaluate(() => {
    window.keys = [];
    addEventListener("keydown", (event) => {
      if (event.ctrlKey && event.key.length === 1) window.keys.push(event.key);
      if (event.ctrlKey) event.preventDefault();
    });
  });
  await designer.call("apply", { op: "remove_node", node: "db" });
  const edited = await designer.read("value");
  for (const key of ["z", "s", "o"]) await page.locator(".canvas").press(`Control+${key}`);
  await designer.drop({ "other.yaml": STACK });
  await expect(page.getByRole("alert")).toContainText("does not open other files");
  expect([await designer.read("value"), await designer.heard("save"), await page.evaluate(() => window.keys)]).toEqual([
    edited,
    [],
    ["z", "s", "o"],
  ]);
  for (const label of ["Export YAML", "Undo"]) await expect(designer.button(label)).toBeHidden();
  await designer.button("Commands and search").click();
  await expect(page.getByRole("option", { name: "New template" })).toBeVisible();
  await expect(page.getByRole("option", { name: /^(Export|Open|Undo|Save( Ctrl|$))/ })).toHaveCount(0);
  await page.keyboard.press("Escape");
  expect(await designer.call("undo")).toEqual({ ok: true });
  await designer.set("hide", "*");
  await expect(page.locator("nav .menu-button")).toHaveText(["Edit", "View"]);
  await designer.set("hide", "exprot");
  await expect.poll(() => errors.splice(0)).toEqual([expect.stringContaining("`exprot` is not a command")]);
});

test("a host's type is dropped on a node with its import as one step, and its icon runs nothing", async ({
  portal,
  page,
}) => {
  const live = '<script>fetch("ran")</script><image href="ran"/><rect width="9" height="9" onload="fetch(`ran`)"/>';
  portal.server.files["cache.svg"] = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${live}</svg>`;
  portal.server.files["broken.svg"] = "not a picture";
  const designer = await portal.add();
  const types = {
    "acme.Cache": { label: "Schneller Speicher", icon: "cache.svg", category: "Dienste" },
    "tosca.nodes.Compute": { icon: "broken.svg", category: "Rechner" },
  };
  await give(designer, { libraries: LIBRARIES, types });
  await expect(page.locator(".types h2")).toContainText(["Dienste", "Rechner"]);
  await expect(page.locator('[data-type="tosca.nodes.Compute"] svg')).toBeVisible();
  const entry = page.getByRole("button", { name: "Schneller Speicher" });
  await expect(entry.locator("img")).toHaveJSProperty("complete", true);
  const { x, y } = await entry.boundingBox();
  await designer.hold({ x: x + 40, y: y + 15 }, await designer.at({ node: "vm" }));
  await expect(page.locator(".tip")).toContainText("Host it on vm");
  await page.mouse.up();
  expect(await designer.edges()).toEqual(["cache host vm"]);
  await expect(page.locator('[data-node="cache"] image')).toHaveAttribute("href", "cache.svg");
  await expect(page.locator('[data-node="cache"] .glyph')).toHaveCSS("visibility", "hidden");
  await entry.click();
  expect((await designer.read("value")).match(/acme\/cache.yaml/g)).toHaveLength(1);
  for (let step = 0; step < 2; step += 1) await designer.call("undo");
  expect(await designer.read("value")).toBe(STACK);

  await designer.onNode("dbms", "Change type…");
  await designer.pick("schneller");
  expect(await designer.codes()).not.toContain("unknown-type");
  expect(await designer.read("value")).toContain("type: acme.Cache");
  expect(portal.server.requests).not.toContain("ran");
});

test("a field's choices may come late, out of order, or not at all", async ({ portal, page }) => {
  const designer = await portal.add();
  await designer.element.evaluate((element) => {
    element.asked = [];
    element.choices = (request) =>
      request.name === "user"
        ? new Promise((resolve, reject) => element.asked.push({ ...request, resolve, reject }))
        : null;
  });
  const answer = (index, how, value) =>
    designer.element.evaluate((element, [index, how, value]) => element.asked[index][how](value), [index, how, value]);
  const user = page.getByLabel("user", { exact: true });
  await designer.select("db");
  await expect(page.getByText("Loading the choices…")).toBeVisible();
  await designer.fill("name", "sales");
  await user.pressSequentially("half");
  await answer(1, "resolve", [{ value: "admin", label: "<b>Verwalter</b>" }, 7]);
  await answer(0, "resolve", ["stale"]);
  await expect(designer.button("Choose user")).toBeVisible();
  await expect(user).toHaveValue("half");
  await expect(user).toBeFocused();
  await designer.button("Choose user").click();
  await expect(page.getByRole("listbox").locator("strong")).toHaveText(["<b>Verwalter</b>", "7"]);
  await designer.pick("verw");
  await expect(user).toHaveValue("admin");
  expect(await designer.read("value")).toContain("user: admin");
  expect((await designer.read("asked"))[1]).toMatchObject({ item: { node: "db" }, values: { name: "sales" } });

  await designer.fill("name", "other");
  await answer(2, "reject", "the catalogue is down");
  await expect(page.locator(".form")).toContainText("could not be loaded: the catalogue is down");
  await designer.button("Try again").click();
  await answer(3, "resolve", ["again"]);
  await designer.button("Choose user").click();
  await designer.pick("again");
  expect(await designer.read("value")).toContain("user: again");
});

test("files that change elsewhere leave the view and the selection, and fire no change", async ({ portal }) => {
  const designer = await portal.add({}, null);
  const main = STACK.replace("\n\n", "\nimports: [types.yaml]\n");
  await designer.call("load", { "a.yaml": main });
  await designer.call("select", ["vm", "nothing"]);
  const before = await designer.at({ node: "vm" });
  await designer.call("update", { "a.yaml": `${main}# new\n`, "types.yaml": HEAD });
  expect(await designer.codes()).not.toContain("missing-import");
  expect(await designer.read("value")).toBe(`${main}# new\n`);
  await designer.call("update", { "a.yaml": null, "types.yaml": null });
  expect(Object.keys(await designer.read("files"))).toEqual(["a.yaml"]);
  expect(await designer.codes()).toContain("missing-import");
  expect([await designer.at({ node: "vm" }), await designer.heard("change")]).toEqual([before, []]);
  expect(await designer.heard("select")).toEqual([{ nodes: ["vm"], edges: [] }]);
  expect(await designer.call("showTopology", "b.yaml")).toMatchObject({ code: "unknown-topology" });
  expect(await designer.read("topology")).toBe("a.yaml");
});
