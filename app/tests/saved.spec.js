/** When the page says "Saved", a reload brings the work back; when it would not, the page says so and asks. */

import { Driver } from "./support/driver.js";
import { expect, STACK, test } from "./support/fixtures.js";
import { unzip } from "./support/packages.js";

const HEAD = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const topology = (node) => `${HEAD}topology_template:\n  node_templates:\n    ${node}: { type: Compute }\n`;

const state = (designer) => designer.page.locator(".file small");
const saved = (designer) => expect(state(designer)).toHaveText("Saved in this browser");
const recents = (page) => page.locator(".recent strong");
const toStart = (designer) => designer.choose("File", "Recent workspaces");

async function forget(designer, label) {
  await designer.button(`Forget ${label}`).click();
  await designer.button("Forget").click();
  await expect(designer.button(`Forget ${label}`)).toHaveCount(0);
}

async function secondTab(context, site) {
  const other = new Driver(await context.newPage());
  await other.visit(site);
  return other;
}

/** Tries to reload, stays if the browser asks, and tells whether it did. */
async function asksBeforeReload(page) {
  let answer;
  const outcome = new Promise((resolve) => (answer = resolve));
  const stay = (dialog) => dialog.dismiss().then(() => answer(true));
  page.once("dialog", stay).once("load", () => answer(false));
  await page.evaluate(() => void setTimeout(() => location.reload()));
  return outcome.finally(() => page.off("dialog", stay));
}

const fillStorage = (page) =>
  page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => void (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });

test("an edit that could not be stored makes the browser ask, until it has been", async ({ designer, page }) => {
  await designer.open({ "a.yaml": STACK });
  await saved(designer);
  await fillStorage(page);
  await designer.wire("dbms", "host", "vm");
  await expect(state(designer)).toHaveText("Not saved in this browser");
  expect(await asksBeforeReload(page)).toBe(true);

  await toStart(designer);
  expect(await asksBeforeReload(page)).toBe(true);
  await recents(page).click();
  await expect.poll(() => designer.edges()).toEqual(["dbms host vm"]);

  await page.evaluate(() => window.makeRoom());
  await designer.button("Save again").click();
  await saved(designer);
  expect(await asksBeforeReload(page)).toBe(false);
  expect(await designer.edges()).toEqual(["dbms host vm"]);
});

test("where storage is blocked, the browser asks once there is an edit", async ({ designer, page, site }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("storage is blocked", "SecurityError");
    };
  });
  await designer.visit(site);
  await designer.open({ "a.yaml": STACK });
  await expect(page.locator(".banner")).toContainText("not saved in this browser: storage is blocked");
  await designer.click({ node: "vm" });
  expect(await asksBeforeReload(page)).toBe(false);
  await designer.call("ready");
  await designer.open({ "a.yaml": STACK });
  await designer.wire("dbms", "host", "vm");
  expect(await asksBeforeReload(page)).toBe(true);
});

test("the first edit asks the browser to keep the storage", async ({ designer, page }) => {
  await page.evaluate(() => {
    window.asked = 0;
    navigator.storage.persist = async () => (window.asked += 1) > 0;
  });
  const asked = () => designer.call("stored").then(() => page.evaluate(() => window.asked));
  await designer.open({ "a.yaml": STACK });
  expect(await asked()).toBe(0);
  await designer.wire("dbms", "host", "vm");
  await designer.wire("db", "host", "dbms");
  expect(await asked()).toBe(1);
});

test("a forgotten workspace cannot be gone back to, and another tab stops calling it saved", async ({
  designer,
  page,
  context,
  site,
}) => {
  await designer.open({ "a.yaml": STACK });
  await designer.wire("dbms", "host", "vm");
  await saved(designer);
  const other = await secondTab(context, site);
  await saved(other);
  await toStart(designer);
  await forget(designer, "a.yaml");
  await expect(page.getByText("Go back")).toHaveCount(0);

  await expect(state(other)).toHaveText("Not saved in this browser");
  await other.click({ node: "vm" });
  expect([await other.call("stored"), await asksBeforeReload(other.page)]).toEqual([false, true]);
  await other.button("Save again").click();
  await saved(other);
  await expect(recents(page)).toHaveText(["a.yaml"]);

  await forget(designer, "a.yaml");
  await other.wire("db", "host", "dbms");
  await saved(other);
  await expect(other.page.locator(".banner")).toHaveCount(0);
  await other.page.reload();
  expect(await other.edges()).toEqual(["db host dbms", "dbms host vm"]);
});

test("work is not called saved once the site's data has been cleared", async ({ designer, page, context, site }) => {
  await designer.open({ "a.yaml": STACK });
  await saved(designer);
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.clearDataForOrigin", { origin: new URL(site).origin, storageTypes: "indexeddb" });
  await expect(state(designer)).toHaveText("Not saved in this browser");
  await designer.wire("dbms", "host", "vm");
  await saved(designer);
  await page.reload();
  expect(await designer.edges()).toEqual(["dbms host vm"]);
});

test("a version that another tab has replaced is not called saved", async ({ designer, context, site }) => {
  await designer.open({ "a.yaml": STACK });
  await saved(designer);
  await (await secondTab(context, site)).wire("dbms", "host", "vm");
  await expect(state(designer)).toHaveText("Changed in another tab");
  await designer.button("Keep this version").click();
  await saved(designer);
});

test("every flavour keeps its layout over reloads", async ({ designer, page }) => {
  await designer.open({
    "top.yaml": `${topology("vnf")}imports: [small.yaml, large.yaml]\n`,
    "small.yaml": topology("one"),
    "large.yaml": topology("many"),
  });
  const show = (path) => page.getByLabel("Topology shown").selectOption(path);
  const places = new Map();
  for (const [path, node] of Object.entries({ "top.yaml": "vnf", "small.yaml": "one", "large.yaml": "many" })) {
    await show(path);
    const [before, from] = [(await designer.read("graph")).nodes, await designer.at({ node })];
    await designer.drag(from, { x: from.x + 60 + 40 * places.size, y: from.y + 90 });
    places.set(path, (await designer.read("graph")).nodes);
    expect(places.get(path)).not.toEqual(before);
  }
  for (const [path, nodes] of places) {
    await designer.call("stored");
    await page.reload();
    await show(path);
    expect((await designer.read("graph")).nodes).toEqual(nodes);
  }
});

test("no workspace goes until it is forgotten", async ({ designer, page }) => {
  for (let number = 1; number <= 12; number += 1) await designer.open({ [`${number}.yaml`]: STACK });
  await designer.call("stored");
  await page.reload();
  await toStart(designer);
  await designer.button("Show all 12").click();
  await expect(recents(page)).toHaveCount(12);
  await recents(page).getByText("1.yaml", { exact: true }).click();
  await expect(page.locator(".file-name")).toHaveText("1.yaml");
});

test("workspaces of one file name are told apart, and can be named", async ({ designer, page, context, site }) => {
  for (const text of [topology("web"), STACK, topology("mail")]) {
    await designer.drop({ "service.yaml": text });
    await expect.poll(() => designer.read("value")).toBe(text);
  }
  await designer.choose("File", "Name this workspace…");
  await designer.fill("Name", "Mail <relay>");
  await expect(page.locator(".file-name")).toHaveText("Mail <relay>");
  const other = await secondTab(context, site);
  await expect(other.page.locator(".file-name")).toHaveText("Mail <relay>");

  await toStart(designer);
  await expect(recents(page)).toHaveText(["Mail <relay>", "service.yaml (2)", "service.yaml"]);
  const stack = page.locator(".recent").nth(1);
  await expect(stack).toContainText("3 nodes: db, dbms, vm");
  await expect(stack.locator(".glyph")).toHaveCount(3);
  await designer.button("Rename Mail <relay>").click();
  await designer.fill("Name", "Post");
  await expect(other.page.locator(".file-name")).toHaveText("Post");
  await saved(other);

  await designer.button("Go back to Post").click();
  await designer.call("apply", { op: "add_node", name: "spare", type: "Compute" });
  await designer.call("stored");
  await page.reload();
  await expect(page.locator(".file-name")).toHaveText("Post");
  expect((await designer.download(() => designer.button("Export YAML").click())).name).toBe("service.yaml");
});

test("without a disk, Save downloads one archive that keeps the paths", async ({ designer, page }, info) => {
  const files = { "main.yaml": STACK, "a/types.yaml": HEAD, "b/types.yaml": HEAD, "old.txt": "old", "same.txt": "" };
  await designer.call("load", files);
  const write = (path) => ({ op: "write_file", path, text: `${HEAD}# ${path}\n` });
  await designer.call("apply", [write("a/types.yaml"), write("b/types.yaml"), { op: "remove_file", path: "old.txt" }]);
  const { name, bytes } = await designer.download(() => page.locator(".canvas").press("Control+s"));
  expect(name).toBe("main.changes.zip");
  const texts = Object.entries(unzip(info, bytes)).map(([path, content]) => [path, String(content)]);
  expect(Object.fromEntries(texts)).toEqual({
    "a/types.yaml": write("a/types.yaml").text,
    "b/types.yaml": write("b/types.yaml").text,
  });
  await expect(page.locator(".items")).toHaveText("old.txt");
});
