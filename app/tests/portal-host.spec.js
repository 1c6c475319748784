/** What a host can do with the element. */

import { expect, STACK, test, WIRE } from "./support/portal.js";

const HEAD = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const types = (name, parent, imports = "") =>
  `${HEAD}${imports && `imports: [${imports}]\n`}node_types:\n  ${name}:\n    derived_from: ${parent}\n`;
const using = (location, type) =>
  `${HEAD}imports:\n  - ${location}\ntopology_template:\n  node_templates:\n    box:\n      type: ${type}\n`;
const offered = (page) =>
  page.locator("button.type").evaluateAll((all) => all.map(({ dataset }) => dataset.type).sort());

test("libraries can be imported, are not the user's files, and can be taken away", async ({ portal, page }) => {
  const designer = await portal.add({}, using("acme/types.yaml", "acme.Box"));
  const supply = (libraries) =>
    designer.element.evaluate((element, libraries) => (element.libraries = libraries), libraries);
  expect(await designer.codes()).toEqual(["missing-import"]);
  await supply({
    "acme/types.yaml": types("acme.Box", "acme.Base", "base.yaml"),
    "acme/base.yaml": types("acme.Base", "Compute"),
  });
  expect(await designer.codes()).toEqual([]);
  expect(await offered(page)).toContain("acme.Box");
  expect(Object.keys(await designer.read("files"))).toEqual(["service.yaml"]);
  expect(await designer.call("apply", { op: "remove", item: { node_type: "acme.Base" } })).toMatchObject({
    code: "read-only",
  });
  await designer.call("load", { "deep/other.yaml": using("acme/base.yaml", "acme.Base") });
  expect(await designer.codes()).toEqual([]);
  await supply(null);
  expect(await designer.codes()).toEqual(["missing-import"]);
});

test.describe("resolveImport", () => {
  const answer = (designer, files) =>
    designer.element.evaluate((element, files) => {
      element.asked = [];
      element.resolveImport = async ({ location, importer }) => {
        element.asked.push([location, importer]);
        await new Promise(requestAnimationFrame);
        if (location === "broken.yaml") throw new Error("the catalogue is down");
        return location === "base.yaml" ? new TextEncoder().encode(files[location]) : files[location];
      };
    }, files);
  const FILES = {
    "https://types.example/box.yaml": types("acme.Box", "acme.Base", "base.yaml"),
    "base.yaml": types("acme.Base", "Compute"),
  };

  test("is asked once for each import, those of its answers included, and calls wait for it", async ({ portal }) => {
    const designer = await portal.add({}, null);
    await answer(designer, FILES);
    await designer.call("load", { "a.yaml": using("https://types.example/box.yaml", "acme.Box") });
    expect(await designer.call("diagnostics")).toEqual([]);
    await designer.call("apply", { op: "add_node", name: "more", type: "acme.Base" });
    expect(await designer.read("asked")).toEqual([
      ["https://types.example/box.yaml", "a.yaml"],
      ["base.yaml", expect.stringContaining("box.yaml")],
    ]);
    expect(await designer.heard("change")).toHaveLength(1);
  });

  test("is asked for an import that the user types", async ({ portal, page }) => {
    const designer = await portal.add({}, HEAD);
    await answer(designer, FILES);
    await page.locator(".cm-line").last().click();
    await page.keyboard.insertText("imports: [base.yaml]");
    await expect.poll(() => offered(page)).toContain("acme.Base");
  });

  test("leaves a missing import if it has no answer, or fails", async ({ portal, page }) => {
    const designer = await portal.add({}, using("unknown.yaml\n  - broken.yaml", "acme.Box"));
    await answer(designer, FILES);
    expect(await designer.codes()).toEqual(["missing-import", "missing-import"]);
    await expect(page.getByRole("alert").filter({ hasText: "broken.yaml could not" })).toContainText(
      /the catalogue is down/i,
    );
    expect(await designer.read("asked")).toHaveLength(2);
  });
});

test("src brings its relative imports, and a failure is shown", async ({ portal, page, errors }) => {
  Object.assign(portal.server.files, {
    "a/main.yaml": using("../b/box.yaml", "acme.Box"),
    "b/box.yaml": types("acme.Box", "acme.Base", "base.yaml"),
    "b/base.yaml": types("acme.Base", "Compute"),
  });
  const designer = await portal.add({ src: "a/main.yaml" }, null);
  expect([await designer.call("diagnostics"), (await designer.call("graph")).nodes[0].type]).toEqual([[], "acme.Box"]);
  await designer.set("src", "gone.yaml");
  await expect(page.getByRole("alert")).toContainText("404");
  expect(errors.splice(0)).toHaveLength(1);
});

test("palette limits the types on offer, in the panel and in the search", async ({ portal, page }) => {
  const designer = await portal.add({ palette: "tosca.nodes.Compute, *.Web*" });
  expect(await offered(page)).toEqual(["tosca.nodes.Compute", "tosca.nodes.WebApplication", "tosca.nodes.WebServer"]);
  await designer.button("Commands and search").click();
  await page.keyboard.type("Add ");
  await expect(page.getByRole("option", { name: /Add WebServer/ })).toBeVisible();
  await expect(page.getByRole("option", { name: /Add LoadBalancer/ })).toHaveCount(0);
  await page.keyboard.press("Escape");
  await designer.set("palette", null);
  await expect.poll(() => offered(page)).toContain("tosca.nodes.LoadBalancer");
});

test("panels shows just the panels that it names", async ({ portal, page }) => {
  const tab = (name) => page.getByRole("tab", { name });
  const panels = {
    toolbar: page.getByRole("button", { name: "Export YAML" }),
    palette: page.getByLabel("Search types"),
    files: tab("Files"),
    views: page.locator(".views"),
    inspector: page.getByRole("region", { name: "Inspector" }),
    yaml: tab("YAML"),
    problems: tab("Problems"),
    minimap: page.locator(".minimap"),
    status: page.locator("footer.status"),
  };
  const designer = await portal.add(
    {},
    STACK + Array.from({ length: 40 }, (_, index) => `    vm${index}: { type: Compute }\n`).join(""),
  );
  await designer.call("apply", { op: "write_file", path: "types.yaml", text: HEAD });
  await designer.call("reveal", ["vm"]);
  const shown = async () =>
    (
      await Promise.all(Object.entries(panels).map(async ([name, part]) => ((await part.isVisible()) ? [name] : [])))
    ).flat();
  await expect.poll(shown).toEqual(Object.keys(panels));
  for (const name of Object.keys(panels)) {
    await designer.set("panels", name);
    await expect.poll(shown).toEqual([name]);
  }
  await designer.set("panels", "");
  await expect.poll(shown).toEqual([]);
  expect(await page.locator(".canvas").boundingBox()).toEqual(await designer.element.boundingBox());
});

test("theme follows the attribute or the system, and CSS properties recolour it", async ({ portal, page }) => {
  const designer = await portal.add();
  const root = page.locator(".root");
  await expect(root).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(root).toHaveCSS("background-color", "rgb(24, 28, 37)");
  await designer.set("theme", "light");
  await expect(root).toHaveCSS("background-color", "rgb(255, 255, 255)");

  const names = [
    "surface",
    "ground",
    "raised",
    "line",
    "ink",
    "soft",
    "accent",
    "on-accent",
    "error",
    "warning",
    "good",
  ];
  await portal.style(
    `body { --tosca-font: monospace; ${names.map((name, index) => `--tosca-${name}: rgb(1, 2, ${index})`).join(";")} }`,
  );
  await designer.call("setStatus", { vm: "running", db: "deploying", dbms: "failed" });
  const unused = (root, names) => {
    const used = [root, ...root.querySelectorAll("*")]
      .map((element) => getComputedStyle(element))
      .flatMap((style) => [style.color, style.backgroundColor, style.borderBottomColor, style.fill]);
    return names.filter((_, index) => !used.includes(`rgb(1, 2, ${index})`));
  };
  for (const theme of ["light", "dark"]) {
    await designer.set("theme", theme);
    await expect(root).toHaveAttribute("data-theme", theme);
    await expect.poll(() => root.evaluate(unused, names)).toEqual([]);
    await expect(designer.button("Export YAML")).toHaveCSS("font-family", "monospace");
  }
});

test("the host's diagnostics are listed and drawn, follow their node, and are replaced by the next", async ({
  portal,
  page,
}) => {
  const designer = await portal.add();
  const hosts = async () =>
    (await designer.read("diagnostics"))
      .filter(({ code }) => code === "host")
      .map(({ severity, message, line }) => [severity, message, line]);
  await designer.call("setDiagnostics", [
    { line: 8, severity: "warning", message: "<b>Taken</b>" },
    { node: "vm", message: "Over quota" },
    { node: "absent", message: "Unseen" },
  ]);
  expect((await hosts()).sort()).toEqual([
    ["error", "Over quota", 11],
    ["warning", "<b>Taken</b>", 8],
  ]);
  await expect(page.locator('.face[data-node="vm"] .badge.error')).toBeVisible();
  await page.getByRole("tab", { name: "Problems" }).click();
  await expect(page.locator(".source").getByText("<b>Taken</b>")).toBeVisible();
  await designer.call("apply", WIRE);
  expect(await hosts()).toContainEqual(["error", "Over quota", 13]);
  await expect(designer.call("setDiagnostics", [{ node: "vm" }])).rejects.toThrow("message");
  await designer.call("setDiagnostics", []);
  expect(await hosts()).toEqual([]);
});

test("statuses are drawn on their nodes, change no text, and are replaced by the next", async ({ portal, page }) => {
  const designer = await portal.add({ readonly: "" });
  const word = (text) => page.locator(".canvas").getByText(text, { exact: true });
  await designer.call("setStatus", {
    vm: "deploying",
    dbms: "failed",
    db: { label: "2 of 3", tone: "good" },
    absent: "running",
  });
  const colours = new Set();
  for (const [node, text] of [
    ["vm", "deploying"],
    ["dbms", "failed"],
    ["db", "2 of 3"],
  ]) {
    const [box, header] = [
      await word(text).boundingBox(),
      await designer.element.evaluate((element, node) => element.locate({ node }).toJSON(), node),
    ];
    expect([box.x > header.left - 30 && box.x < header.right, Math.abs(box.y - header.y) < header.height]).toEqual([
      true,
      true,
    ]);
    colours.add(
      await word(text).evaluate((element) =>
        [element, element.previousElementSibling].map((part) => getComputedStyle(part).fill).join(),
      ),
    );
  }
  expect(colours.size).toBe(3);
  await designer.call("setStatus", { vm: "running", dbms: null });
  await expect(word("running")).toBeVisible();
  await expect(word(/deploying|failed|2 of 3/)).toHaveCount(0);
  expect([await designer.read("value"), await designer.heard("change")]).toEqual([STACK, []]);
});

test("a host that cancels save gets the newest text, and nothing is downloaded", async ({ portal, page }) => {
  const designer = await portal.add();
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await page.evaluate(() => {
    window.saved = [];
    document.addEventListener("save", (event) => window.saved.push(event.target.value) <= 2 && event.preventDefault());
  });
  await page.locator(".cm-line").last().click();
  await page.keyboard.type("# end");
  await page.keyboard.press("Control+s");
  await designer.choose("File", /^Save$/);
  expect(await page.evaluate(() => window.saved)).toEqual([`${STACK}# end`, `${STACK}# end`]);
  await designer.call("apply", WIRE);
  const { bytes } = await designer.download(() => designer.choose("File", /^Save$/));
  expect([String(bytes), downloads.length]).toEqual([await designer.read("value"), 1]);
});

test("lesson starts a lesson, whose progress is announced", async ({ portal }) => {
  portal.server.files["wire.yaml"] = JSON.stringify({
    lesson: 1,
    title: "Spare",
    files: { "service.yaml": STACK },
    steps: [
      {
        title: "Add",
        text: "Add a machine.",
        goals: [{ says: "Two", find: { type: "Compute", count: 2 } }],
        hints: ["Look left."],
        solution: [{ op: "add_node", name: "b", type: "Compute" }],
      },
    ],
  });
  const designer = await portal.add({ lesson: "wire.yaml" }, null);
  await designer.element.locator('button.type[data-type="tosca.nodes.Compute"]').click();
  await expect
    .poll(() => designer.heard("progress"))
    .toEqual([expect.objectContaining({ lesson: "Spare", passed: 1, steps: 1 })]);
});

test.describe("in a form", () => {
  test.beforeEach(({ portal }) =>
    portal.page.evaluate(() =>
      document.body.insertAdjacentHTML("beforeend", "<form><fieldset></fieldset><button>Send</button></form>"),
    ),
  );
  const sent = (page) => page.evaluate(() => Object.fromEntries(new FormData(document.forms[0])));

  test("it submits its text, even what was just typed, and a reset brings back the host's", async ({
    portal,
    page,
  }) => {
    const designer = await portal.add({ name: "template" }, STACK, "fieldset");
    expect(await sent(page)).toEqual({ template: STACK });
    await page.locator(".cm-line").last().click();
    await page.keyboard.type("# end");
    const [request] = await Promise.all([
      page.waitForRequest(/template=/),
      page
        .route(/template=/, (route) => route.fulfill({ status: 204 }))
        .then(() => designer.button("Send").click({ noWaitAfter: true })),
    ]);
    expect(new URL(request.url()).searchParams.get("template").replaceAll("\r", "")).toBe(`${STACK}# end`);
    await page.evaluate(() => document.forms[0].reset());
    expect([await sent(page), await designer.read("value")]).toEqual([{ template: STACK }, STACK]);
  });

  test("required makes it invalid while it is empty or has errors", async ({ portal, page }) => {
    const designer = await portal.add({ name: "template", required: "" }, null, "fieldset");
    const state = async () => [
      await designer.read("validationMessage"),
      await page.evaluate(() => document.forms[0].checkValidity()),
    ];
    expect(await state()).toEqual(["There is no template yet", false]);
    await designer.call("load", {
      "a.yaml": `${HEAD}topology_template:\n  node_templates:\n    vm: { type: Computer }\n`,
    });
    expect(await state()).toEqual([expect.stringContaining("Computer"), false]);
    await designer.button("Send").click();
    await expect(designer.element).toBeFocused();
    await page.locator(".cm-line").nth(3).click();
    for (const key of ["End", "ArrowLeft", "ArrowLeft", "Backspace"]) await page.keyboard.press(key);
    await expect.poll(() => designer.call("checkValidity")).toBe(true);
    await designer.call("setDiagnostics", [{ message: "Over quota" }]);
    expect(await state()).toEqual(["Over quota", false]);
  });

  test("a disabled fieldset makes it read-only, and leaves it out", async ({ portal, page }) => {
    const designer = await portal.add({ name: "template" }, STACK, "fieldset");
    await page.locator("form > fieldset").evaluate((fieldset) => (fieldset.disabled = true));
    expect(await designer.call("apply", WIRE)).toMatchObject({ code: "read-only" });
    expect(await sent(page)).toEqual({});
    await page.locator("form > fieldset").evaluate((fieldset) => (fieldset.disabled = false));
    expect(await designer.call("apply", WIRE)).toEqual({ ok: true });
  });
});
