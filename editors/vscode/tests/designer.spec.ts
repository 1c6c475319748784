/** The designer beside the text. */

import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";

import type { ToscaDesigner } from "../../../app/js/element";
import { expect, test } from "./support/code-server";
import { HEAD, SERVICE, SHOP, TYPES, WIRED } from "./support/shop";

test("a wire changes the document, and VS Code undoes, redoes and saves it", async ({ start, page }) => {
  const dressed = (text: string): string => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const code = await start({ ...SHOP, "service.yaml": dressed(SERVICE) });
  await code.draw("service.yaml");
  await code.wire("cart", "host", "machine");
  await expect(code.text).toContainText("- host: machine");
  expect(code.onDisk("service.yaml")).toBe(dressed(SERVICE));

  await page.keyboard.press("Control+z");
  await expect(code.text).not.toContainText("host");
  await expect(code.unsaved).toHaveCount(0);
  await code.expectEdges();

  await page.keyboard.press("Control+Shift+z");
  await code.expectEdges("cart > machine");
  await code.save();
  expect(code.onDisk("service.yaml")).toBe(dressed(WIRED));
});

test("gestures in quick succession all arrive, and undo one by one", async ({ start, page }) => {
  const code = await start(SHOP);
  await code.draw("service.yaml");
  await code.clickNode("cart");
  await code.designer.evaluate(async (designer: ToscaDesigner) => {
    for (let count = 1; count <= 8; count += 1)
      await designer.apply({ op: "add_node", name: `spare_${count}`, type: "Compute" });
  });
  await expect(code.text).toContainText("spare_8");
  await page.keyboard.press("Control+z");
  await expect(code.text).not.toContainText("spare_8");
  await code.save();
  expect(code.onDisk("service.yaml").match(/spare_\d/g)).toHaveLength(7);
});

test("Undo takes back the typing in a field, and after Enter the edit of the document", async ({ start, page }) => {
  const code = await start(SHOP);
  await code.draw("service.yaml");
  await code.command("Toggle Maximize Editor Group");
  await code.clickNode("cart");
  const port = code.designer.getByLabel("port", { exact: true });
  await port.click();
  await page.keyboard.type("90");
  await page.keyboard.press("Enter");
  await code.save();
  expect(code.onDisk("service.yaml")).toContain("port: 90\n");

  await port.press("End");
  await page.keyboard.type("1");
  await page.keyboard.press("Control+z");
  await expect(port).toHaveValue("90");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+z");
  await code.save();
  expect(code.onDisk("service.yaml")).toBe(SERVICE);
});

test("the selection follows both ways, and a gesture leaves the cursor between its edits", async ({ start, page }) => {
  const withGroup = `${WIRED}\n  groups:\n    machine:\n      type: tosca.groups.Root\n      members: [cart]\n`;
  const code = await start({ ...SHOP, "service.yaml": withGroup });
  await code.draw("service.yaml");
  const cursor = page.locator("#status\\.editor\\.selection");
  const selected = code.designer.locator(".card.selected .name");

  await code.clickNode("machine");
  await code.command("Focus First Editor Group");
  await expect(cursor).toHaveText("Ln 13, Col 12 (7 selected)");
  await code.clickWord("shop.Cart");
  await expect(selected).toHaveText("cart");
  await code.clickWord("tosca.groups.Root");
  await expect(selected).toHaveCount(0);

  await code.clickWord("tosca.nodes.Compute");
  await expect(selected).toHaveText("machine");
  const before = await cursor.innerText();
  const rename = (designer: ToscaDesigner) => designer.apply({ op: "rename_node", node: "cart", to: "basket" });
  await code.designer.evaluate(rename);
  await expect(code.text).toContainText("members: [basket]");
  await expect(cursor).toHaveText(before);
});

test("a gesture in an imported file undoes and saves from the designer", async ({ start, page }) => {
  const code = await start({ ...SHOP, "other.yaml": SERVICE });
  await code.draw("service.yaml");
  await code.clickNode("cart");
  const setPort = (designer: ToscaDesigner) =>
    designer.apply({ op: "set", item: { node_type: "shop.Cart" }, path: ["properties", "port", "default"], value: 90 });
  const types = () => code.designer.evaluate((designer: ToscaDesigner) => designer.files["types.yaml"]);
  await code.designer.evaluate(setPort);
  await expect(code.tab("types.yaml")).toHaveClass(/dirty/);
  await page.keyboard.press("Control+z");
  await expect.poll(types).toBe(TYPES);
  await expect(code.unsaved).toHaveCount(0);

  await code.clickNode("cart");
  await code.designer.evaluate(setPort);
  await code.save();
  expect([code.onDisk("service.yaml"), code.onDisk("types.yaml")]).toEqual([SERVICE, TYPES.replace("8080", "90")]);

  const rename = (designer: ToscaDesigner) =>
    designer.apply({ op: "rename", item: { node_type: "shop.Cart" }, to: "shop.Bag" });
  await code.designer.evaluate(rename);
  await code.save();
  // It is saved last, and may have no tab yet that would show as unsaved.
  await expect.poll(() => code.onDisk("other.yaml")).toBe(SERVICE.replace("shop.Cart", "shop.Bag"));
});

test("imports follow the disk and unsaved text", async ({ start, page }) => {
  const code = await start({ "service.yaml": WIRED });
  await code.draw("service.yaml");
  await code.expectProblems("missing-import");
  writeFileSync(join(code.folder, "types.yaml"), TYPES);
  await code.expectProblems();

  await code.command("Focus First Editor Group");
  await code.open("types.yaml");
  await code.clickWord("shop.Cart");
  await page.keyboard.type("x");
  await code.expectProblems("unknown-type");
  await code.command("Revert File");
  await code.expectProblems();
});

test("it has what the command has: import paths, fetched libraries and scripts", async ({ start }) => {
  const service = `${WIRED.replace("  - types.yaml", "  - types.yaml\n  - https://example.invalid/queue.yaml")}
    queue:
      type: lib.Queue
      interfaces: { Standard: { operations: { create: scripts/create.sh } } }
`;
  const code = await start({
    "tosca.toml": 'import-paths = ["vendor"]\n',
    "vendor/types.yaml": TYPES,
    "app/service.yaml": service,
    "app/scripts/create.sh": "true\n",
    "../.cache/tosca/https/example.invalid/queue.yaml": `${HEAD}node_types: { lib.Queue: { derived_from: tosca.nodes.Root } }\n`,
  });
  await code.draw("app/service.yaml");
  await expect(code.designer.locator(".card")).toHaveCount(3);
  await code.expectProblems();
});

test("a library is fetched when the user asks, and not before", async ({ start }) => {
  let requests = 0;
  const site = createServer((_, response) => {
    requests += 1;
    response.end(TYPES);
  });
  await once(site.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/types.yaml`;
  const code = await start({ "service.yaml": WIRED.replace("types.yaml", url) });
  await code.draw("service.yaml");
  await code.expectProblems("missing-import");
  expect(requests).toBe(0);
  await code.designer.getByRole("button", { name: "Fetch libraries" }).click();
  await code.expectProblems();
  await expect(code.designer.getByRole("button", { name: "Fetch libraries" })).toHaveCount(0);
  site.close();
});

test("a flavour that leans on its importer's types is drawn and wired", async ({ start }) => {
  const withoutImports = (text: string): string => text.replace("imports:\n  - types.yaml\n", "");
  const code = await start({
    "top.yaml": `${HEAD}imports: [types.yaml, small.yaml]\ntopology_template:\n  node_templates:\n    shop: { type: shop.Cart }\n`,
    "types.yaml": TYPES,
    "small.yaml": withoutImports(SERVICE),
  });
  await code.draw("small.yaml");
  await expect(code.designer.locator(".card .name")).toHaveText(["cart", "machine"]);
  await code.wire("cart", "host", "machine");
  await code.save();
  expect(code.onDisk("small.yaml")).toBe(withoutImports(WIRED));
});

test("a second click, a second file and a reload lose nothing", async ({ start, page }) => {
  const code = await start({ ...SHOP, "other.yaml": SERVICE.replace("cart:", "till:") });
  await code.draw("service.yaml");
  await code.wire("cart", "host", "machine");
  await code.clickWord("shop.Cart");
  await page.getByRole("button", { name: "Open the Designer to the Side" }).click();
  await code.expectEdges("cart > machine");
  await expect(page.locator(".tab")).toHaveCount(2);

  await code.command("Focus First Editor Group");
  await code.draw("other.yaml");
  await expect(code.designer.locator(".card .name")).toHaveText(["till", "machine"]);
  await expect(page.locator(".editor-group-container")).toHaveCount(2);
  await code.tab("service.yaml").last().click();
  await code.expectEdges("cart > machine");
  await code.clickNode("machine");

  await Promise.all([page.waitForEvent("load"), code.command("Reload Window")]);
  await code.expectEdges("cart > machine");
  await code.clickNode("cart");
  await code.save();
  expect([code.onDisk("service.yaml"), code.onDisk("other.yaml")]).toEqual([WIRED, SERVICE.replace("cart:", "till:")]);
});

test("it takes VS Code's theme, and breaks no rule of its policy", async ({ start, page }) => {
  const violations: string[] = [];
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) violations.push(message.text());
  });
  const code = await start(SHOP, { settings: { "workbench.colorTheme": "Monokai" } });
  await code.draw("service.yaml");
  await expect(code.designer.locator(".root")).toHaveAttribute("data-theme", "dark");
  await expect(code.designer.locator(".stage")).toHaveCSS("background-color", "rgb(39, 40, 34)");
  await code.command("Toggle between Light/Dark Themes");
  await expect(code.designer.locator(".root")).toHaveAttribute("data-theme", "light");
  expect(violations).toEqual([]);

  const addInlineScript = (designer: HTMLElement): void =>
    designer.after(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
  await code.designer.evaluate(addInlineScript);
  expect(await code.designer.evaluate(() => document.title)).toBe("TOSCA Designer");
  await expect.poll(() => violations).toHaveLength(1);
});

test("it neither reads nor writes outside the project", async ({ start }) => {
  const code = await start({ "service.yaml": SERVICE, "../types.yaml": TYPES });
  symlinkSync("../types.yaml", join(code.folder, "types.yaml"));
  await code.draw("service.yaml");
  await expect(code.notifications).toContainText("reads nothing outside the project");
  const paths = () => code.designer.evaluate((designer: ToscaDesigner) => Object.keys(designer.files));
  expect(await paths()).toEqual(["service.yaml"]);

  const write = (designer: ToscaDesigner, path: string) => designer.apply({ op: "write_file", path, text: "a: 1\n" });
  await code.designer.evaluate(write, "types.yaml");
  await expect(code.notifications).toContainText("types.yaml would not be a YAML file of this project");
  await expect.poll(paths).toEqual(["service.yaml"]);
  expect(readFileSync(join(code.folder, "../types.yaml"), "utf8")).toBe(TYPES);

  await code.designer.evaluate(write, "new.yaml");
  await expect(() => expect(code.onDisk("new.yaml")).toBe("a: 1\n")).toPass();
});

test("it says why it draws no playbook, and draws once the text is TOSCA", async ({ start, page }) => {
  const code = await start({ "site.yaml": "- hosts: all\n" });
  await code.open("site.yaml");
  await code.command("Reopen Editor With...");
  await page.locator(".quick-input-list").getByText("TOSCA Designer").first().click();
  await expect(code.webview.getByRole("status").first()).toContainText("site.yaml is not a TOSCA template");
  await page.getByRole("button", { name: "Open the Text to the Side" }).click();
  await code.clickWord("hosts");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText("topology_template: { node_templates: { machine: { type: Compute } } }");
  await expect(code.designer.locator(".card .name")).toHaveText("machine");
});
