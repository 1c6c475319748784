/** `readonly` blocks every route to an edit. Each route is also taken without it, to show that it is one. */

import { expect, STACK, test, WIRE } from "./support/portal.js";

const OTHER = STACK.replace("vm", "box");
const LAID_OUT = STACK.replace("  node_templates:", "  # tosca-designer layout v1\n  #   db: -300, 0\n$&");
/** It has an edge, a fault with a fix, a second file, and its layout in the text, so that a move is an edit. */
const FILES = {
  "service.yaml": `${LAID_OUT}    web:\n      type: WebServr\n      requirements:\n        - host: vm\n`,
  "notes.txt": "notes",
};

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

/** Clicks where a control is, whether or not it is enabled. One that is not there is as good as blocked. */
async function press(control) {
  if (await control.first().isVisible()) await control.first().click({ force: true });
}

async function type(page, field, text) {
  if (!(await field.isVisible())) return;
  await field.click({ force: true });
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

const onNode = (key) => async (designer, page) => {
  await designer.click({ node: "dbms" });
  await page.keyboard.press(key);
};

const inYaml = (key) => async (designer, page) => {
  await page.evaluate(() => navigator.clipboard.writeText("# pasted"));
  await page.locator(".cm-line").first().click();
  // Straight after Escape, Tab would leave the pane.
  await page.keyboard.press("End");
  await page.keyboard.press(key);
};

const inMenu = (menu, name) => async (designer, page) => {
  await designer.click({ node: "dbms" });
  await designer.button(menu).click();
  await press(page.getByRole("menu").getByText(name));
};

const pasted = (text) => async (designer, page) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await onNode("Control+v")(designer, page);
};

const ROUTES = {
  apply: (designer) => designer.call("apply", WIRE),
  "undo()": (designer) => designer.call("undo"),
  "redo()": (designer) => designer.call("redo"),
  "a wire": (designer) => designer.wire("dbms", "host", "vm"),
  "a drag": async (designer) => {
    const from = await designer.at({ node: "dbms" });
    await designer.drag(from, { x: from.x + 70, y: from.y + 30 });
  },
  "the palette": (designer, page) => press(page.locator("button.type")),
  ...Object.fromEntries(
    ["Delete", "ArrowLeft", "Control+d", "Control+x", "Control+z", "Control+y"].map((key) => [
      `${key} on the canvas`,
      onNode(key),
    ]),
  ),
  ...Object.fromEntries(
    ["x", "Enter", "Tab", "Backspace", "Control+x", "Control+v", "Control+/", "Alt+ArrowDown"].map((key) => [
      `${key} in the YAML`,
      inYaml(key),
    ]),
  ),
  ...Object.fromEntries(
    ["Undo", "Duplicate", "Delete", "Tidy the layout", "Convert to TOSCA 2.0"].map((name) => [
      `the menu's ${name}`,
      inMenu("Edit", name),
    ]),
  ),
  "a new template": async (designer, page) => {
    await inMenu("File", "New template…")(designer, page);
    await press(designer.button("Create"));
  },
  "the context menu": async (designer, page) => {
    const { x, y } = await designer.at({ node: "dbms" });
    await page.mouse.click(x, y, { button: "right" });
    await press(page.getByRole("menu").getByText("Delete"));
  },
  "the command search": async (designer, page) => {
    await onNode("Control+k")(designer, page);
    await type(page, page.getByRole("combobox", { name: "Search" }), "Add Compute");
  },
  "a node's name": async (designer, page) => {
    await designer.click({ node: "db" });
    await type(page, page.getByLabel("Node name"), "s");
  },
  "a property": async (designer, page) => {
    await designer.click({ node: "db" });
    await type(page, page.getByLabel("name", { exact: true }), "s");
  },
  "a fix": async (designer, page) => {
    await page.getByRole("tab", { name: "Problems" }).click();
    await press(page.locator(".source").getByRole("button", { name: /^Change to/ }));
  },
  "a file's menu": async (designer, page) => {
    await page.getByRole("tab", { name: "Files" }).click();
    await designer.button("Actions for notes.txt").click();
    await press(page.getByRole("menu").getByText("Delete"));
  },
  "pasted nodes": pasted("spare:\n  type: Compute\n"),
  "a pasted template": async (designer, page) => {
    await pasted(OTHER)(designer, page);
    await press(page.getByRole("dialog").getByRole("button", { name: /^Open/ }));
  },
  "a dropped file": (designer) => designer.drop({ "other.yaml": OTHER }),
};

/** Leaves one step to undo and one to redo. */
async function prepare(designer) {
  await designer.call("load", FILES);
  await designer.element.getByRole("tab", { name: "YAML" }).dispatchEvent("click");
  await designer.call("apply", { op: "set_property", node: "dbms", name: "port", value: 5432 });
  await designer.call("apply", { op: "add_node", name: "undone", type: "Compute" });
  await designer.call("undo");
  await designer.call("fit");
  await designer.element.locator(".cm-line").first().waitFor();
  return designer.read("files");
}

test("each route edits without it, and does not with it", async ({ portal, page }) => {
  test.slow();
  const designer = await portal.add({}, null);
  for (const [name, take] of Object.entries(ROUTES)) {
    await test.step(name, async () => {
      const before = await prepare(designer);
      const changes = await designer.heard("change");
      await designer.set("readonly", "");
      await take(designer, page);
      await page.keyboard.press("Escape");
      // A dropped file is read before it is refused, and this one takes longer.
      await page.evaluate(() => new Blob([new Uint8Array(1 << 22)]).arrayBuffer().then(() => undefined));
      expect.soft([await designer.read("files"), await designer.heard("change")]).toEqual([before, changes]);

      await designer.set("readonly", null);
      await designer.call("fit");
      await take(designer, page);
      await expect.poll(() => designer.read("files")).not.toEqual(before);
      await page.keyboard.press("Escape");
    });
  }
});

test("what was begun before it was set does not go through", async ({ portal, page }) => {
  const designer = await portal.add({}, null);
  const before = await prepare(designer);
  const interrupt = async (begin, finish) => {
    await designer.set("readonly", null);
    await begin();
    await designer.set("readonly", "");
    await finish();
    expect(await designer.read("files")).toEqual(before);
    await page.keyboard.press("Escape");
  };
  await interrupt(
    async () =>
      designer.hold(await designer.at({ node: "dbms", requirement: "host" }), await designer.at({ node: "vm" })),
    () => page.mouse.up(),
  );
  await interrupt(
    async () => {
      await designer.click({ node: "db" });
      await page.getByLabel("Node name").fill("renamed");
    },
    () => page.keyboard.press("Enter"),
  );
  await interrupt(
    () => designer.choose("File", "New template…"),
    () => press(designer.button("Create")),
  );
});

test("no control or command that is left changes anything", async ({ portal, page }) => {
  test.slow();
  const designer = await portal.add({}, null);
  const before = await prepare(designer);
  await designer.set("readonly", "");
  page.on("filechooser", (chooser) =>
    chooser
      .setFiles({ name: "service.yaml", mimeType: "text/yaml", buffer: Buffer.from(OTHER) })
      .catch(() => undefined),
  );
  let tried = 0;
  const tryEach = async (show, controls) => {
    for (let index = 0; ; index += 1) {
      await show();
      if (index >= (await controls.count())) return page.keyboard.press("Escape");
      const label = await controls.nth(index).evaluate((control) => control.ariaLabel ?? control.textContent);
      await controls.nth(index).dispatchEvent("click");
      expect(await designer.read("files"), label).toEqual(before);
      await page.keyboard.press("Escape");
      tried += 1;
    }
  };
  const select = async () => {
    await designer.button("Topology").dispatchEvent("click");
    await designer.call("reveal", ["web"]);
    await designer.click({ node: "web" });
  };
  await tryEach(select, page.locator(".inspector :is(button, input):enabled, .source button:enabled"));
  for (const menu of ["File", "Edit", "View"])
    await tryEach(() => designer.button(menu).click(), page.getByRole("menu").locator("button:enabled"));
  expect(tried).toBeGreaterThan(25);
});

test("the host can still load, and the user can still look and export", async ({ portal, page }) => {
  const designer = await portal.add({ readonly: "" });
  await designer.call("load", { "other.yaml": OTHER });
  await designer.click({ node: "box" });
  await expect(page.getByLabel("Node name")).toHaveValue("box");
  expect(String(await designer.exported())).toBe(OTHER);
});
