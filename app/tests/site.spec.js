/** `dist/` on a plain file server: any path, offline, installed, and replaced by a new version. */

import { execFileSync } from "node:child_process";
import { cp, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { chromium } from "@playwright/test";

import { Driver } from "./support/driver.js";
import { expect, STACK, test, WIRE } from "./support/portal.js";
import { launchOptions, ROOT } from "./support/site.js";

async function visit(page, url) {
  const designer = new Driver(page);
  await designer.visit(url);
  return designer;
}

/** Waits until the worker serves this page. */
async function cached(page, server) {
  const isCached = async () => {
    const count = server.requests.length;
    await page.evaluate(() => fetch("icon.svg", { cache: "no-store" }).then((response) => response.text()));
    return !server.requests.slice(count).includes("icon.svg");
  };
  await expect.poll(isCached).toBe(true);
}

const text = (page, path) => page.evaluate((path) => fetch(path).then((response) => response.text()), path);
const cacheCount = (page) => page.evaluate(async () => (await caches.keys()).length);

/** Looks for a new version, and gives the state in which its worker ends. */
function update(page) {
  return page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (!["activated", "redundant"].includes(installing.state))
      await new Promise((resolve) => (installing.onstatechange = resolve));
    return installing.state;
  });
}

/** A later release: its module, its lesson list and the name of its editor chunk differ. */
async function release() {
  const root = test.info().outputPath("release");
  await cp(join(ROOT, "dist"), root, { recursive: true });
  const change = async (path, how) => writeFile(join(root, path), how(await readFile(join(root, path), "utf8")));
  const chunk = (await readdir(root)).find((name) => name.startsWith("editor-"));
  await rename(join(root, chunk), join(root, "editor-next.js"));
  await change("tosca-designer.js", (module) => `${module.replace(chunk, "editor-next.js")};window.isNext = true;`);
  await change("lessons/index.txt", (list) => `${list}\n\n\n`);
  execFileSync(join(ROOT, "scripts/lib/worker.sh"), [root]);
  return root;
}

const isNext = async (page) => [
  await page.evaluate(() => window.isNext === true),
  (await text(page, "lessons/index.txt")).endsWith("\n\n\n"),
];

for (const base of ["/", "/~ada/tools/tosca v2/"]) {
  test(`at ${base}, with no headers, it asks no other origin and works offline after one visit`, async ({
    page,
    context,
    start,
  }) => {
    const server = await start({ base, headers: {} });
    const asked = [];
    context.on("request", (request) => asked.push(request.url()));
    await visit(page, server.url);
    await cached(page, server);
    server.close();
    await page.close();

    const again = await context.newPage();
    const designer = await visit(again, `${server.url}index.html?src=examples/web-shop.yaml`);
    expect(Object.keys(await designer.read("files"))).toEqual(["web-shop.yaml"]);
    await expect(again.locator(".cm-content")).toContainText("tosca_definitions_version");
    await designer.open({ "stack.yaml": `${STACK}imports: [https://types.example/acme.yaml]\n` });
    await designer.wire("dbms", "host", "vm");
    expect(String(await designer.exported())).toContain("- host: vm");
    for (const folder of ["examples", "lessons"]) {
      for (const name of await readdir(join(ROOT, "dist", folder)))
        expect(await text(again, `${folder}/${name}`)).toBe(await readFile(join(ROOT, "dist", folder, name), "utf8"));
    }
    await designer.visit(`${server.url}?lesson=lessons/nodes.yaml`);
    await expect(again.getByText("Node templates and types").first()).toBeVisible();
    expect(asked.filter((url) => !url.startsWith(server.url) && !url.startsWith("blob:"))).toEqual([]);
  });
}

test("Chromium finds nothing against installing it", async ({ start }) => {
  const server = await start();
  // A private window installs nothing, so this needs a profile.
  const context = await chromium.launchPersistentContext(test.info().outputPath("profile"), launchOptions);
  try {
    const [page] = context.pages();
    const browser = await context.newCDPSession(page);
    const faults = async () => (await browser.send("Page.getInstallabilityErrors")).installabilityErrors;
    await page.goto(`${server.url}portal.html`);
    expect(await faults()).not.toEqual([]);
    await visit(page, server.url);
    expect(await faults()).toEqual([]);
    const { errors, manifest } = await browser.send("Page.getAppManifest");
    expect([errors, manifest.startUrl, manifest.scope]).toEqual([[], server.url, server.url]);
    expect(manifest.icons).not.toEqual([]);
    for (const { url } of manifest.icons)
      await page.evaluate((src) => Object.assign(new Image(), { src }).decode(), url);
  } finally {
    await context.close();
  }
});

test("a new version takes over with the work kept, and an open page keeps all of its own version", async ({
  page,
  context,
  start,
}) => {
  const server = await start();
  const other = await context.newPage();
  const old = await visit(other, server.url);
  await cached(other, server);
  const designer = await visit(page, server.url);
  await designer.open({ "stack.yaml": STACK });

  server.root = await release();
  expect(await update(page)).toBe("activated");
  server.close();
  await page.locator(".cm-line").last().click();
  await page.keyboard.type("# last words");
  await Promise.all([page.waitForEvent("load"), designer.button("Reload").click()]);
  expect(await designer.read("value")).toBe(`${STACK}# last words`);
  await expect(page.locator(".cm-content")).toContainText("last words");
  expect(await isNext(page)).toEqual([true, true]);
  await expect(page.getByText("A new version is ready")).toBeHidden();

  // This page has not loaded its editor yet, and the new version has none of that name.
  await old.button("Later").click();
  await expect(other.getByText("A new version is ready")).toBeHidden();
  await old.create();
  await expect(other.locator(".cm-content")).toContainText("tosca_definitions_version");
  expect([await isNext(other), await cacheCount(page)]).toEqual([[false, false], 2]);
  await other.close();
  await expect.poll(() => page.reload().then(() => cacheCount(page))).toBe(1);
});

test("a release that is half uploaded is not taken until it is whole", async ({ page, start, errors }) => {
  const server = await start();
  const designer = await visit(page, server.url);
  await cached(page, server);
  server.files["lessons/index.txt"] = await text(page, "lessons/index.txt");
  server.root = await release();
  expect(await update(page)).toBe("redundant");
  expect([await isNext(page), await cacheCount(page)]).toEqual([[false, false], 1]);
  await expect(page.getByText("A new version is ready")).toBeHidden();
  delete server.files["lessons/index.txt"];
  expect(await update(page)).toBe("activated");
  await designer.visit(server.url);
  expect(await isNext(page)).toEqual([true, true]);
  expect(errors.splice(0).filter((error) => !/integrity|Failed to fetch/.test(error))).toEqual([]);
});

test("Reload does not reload work that could not be stored", async ({ page, start }) => {
  const server = await start();
  const designer = await visit(page, server.url);
  await cached(page, server);
  await designer.open({ "stack.yaml": STACK });
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await designer.call("apply", WIRE);
  server.root = await release();
  await update(page);
  await designer.button("Reload").click();
  await expect(page.getByText("Export it, then reload")).toBeVisible();
  expect(await designer.edges()).toEqual(["dbms host vm"]);
});

test("a portal starts no worker, and the site's worker leaves a portal in its folder to the network", async ({
  page,
  start,
}) => {
  const server = await start();
  await page.goto(`${server.url}portal.html`);
  await page.evaluate(() => document.body.appendChild(document.createElement("tosca-designer")).ready);
  expect(server.requests).not.toContain("service-worker.js");
  await visit(page, server.url);
  await cached(page, server);
  server.files["lessons/index.txt"] = "changed";
  await page.goto(`${server.url}portal.html`);
  expect(await text(page, "lessons/index.txt")).toBe("changed");
});

test("?src= opens a file with its relative imports, and a reload keeps the edits", async ({ page, start }) => {
  const head = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
  const files = {
    "shop/main.yaml": `${STACK}    cart:\n      type: shop.Cart\nimports: [types/cart.yaml]\n`,
    "shop/types/cart.yaml": `${head}imports: [../../common/base.yaml]\nnode_types:\n  shop.Cart: { derived_from: shop.Base }\n`,
    "common/base.yaml": `${head}node_types:\n  shop.Base: { derived_from: Compute }\n`,
  };
  const server = await start({ files });
  const designer = await visit(page, `${server.url}?src=shop/main.yaml`);
  const op = { ...WIRE, target: "cart" };
  expect(await designer.call("apply", op)).toEqual({ ok: true });
  await designer.call("stored");
  await page.reload();
  expect(await designer.edges()).toEqual(["dbms host cart"]);
  expect(Object.keys(await designer.read("files"))).toHaveLength(3);
  expect((await designer.read("diagnostics")).filter(({ severity }) => severity === "error")).toEqual([]);
});

test("?src= on another origin is fetched only when the user agrees", async ({ page, start }) => {
  const elsewhere = await start({ headers: { "access-control-allow-origin": "*" }, files: { "stack.yaml": STACK } });
  const designer = await visit(page, `${(await start({ headers: {} })).url}?src=${elsewhere.url}stack.yaml`);
  await expect(page.getByRole("dialog")).toContainText("stack.yaml");
  expect(elsewhere.requests).toEqual([]);
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Fetch/ })
    .click();
  await expect.poll(() => designer.read("value")).toBe(STACK);
});
