/** What works before the file of the tools has come, and what waits for it. */

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { Driver } from "./support/driver.js";
import { zip } from "./support/packages.js";
import { STACK, WIRE, expect, test } from "./support/portal.js";
import { ROOT } from "./support/site.js";

test.use({ fresh: true });

const DIST = join(ROOT, "dist");
const toolsOf = (module) => readdirSync(DIST).find((name) => name.startsWith(`tosca-${module}_tools-`));

/** Holds back the element's tools, and returns the function that lets them through. */
function withhold(server) {
  let release;
  server.files[toolsOf("app")] = new Promise((resolve) => (release = resolve));
  return () => release(readFileSync(join(DIST, toolsOf("app"))));
}

/** Adds a designer without waiting for it. `answers` lists those of its calls that have come back, and how. */
async function begin(page, attributes, calls = []) {
  const make = ([attributes, calls]) => {
    const element = Object.assign(document.createElement("tosca-designer"), { answers: [] });
    for (const [name, text] of Object.entries(attributes)) element.setAttribute(name, text);
    document.body.append(element);
    for (const [name, ...values] of calls) {
      const note = (how) => () => element.answers.push(`${name} ${how}`);
      (name === "ready" ? element.ready : element[name](...values)).then(note("done"), note("failed"));
    }
  };
  await page.evaluate(make, [attributes, calls]);
  const designer = new Driver(page);
  return Object.assign(designer, { answers: () => designer.call("answers") });
}

test("no direct call has brought a feature of the tools into a first file", () => {
  const core = ["Shift_JIS", "Could not find EOCD", "a workflow is made from"];
  const texts = { headless: core, app: [...core, "Export YAML", "Search types", "Hand in"] };
  for (const [module, wanted] of Object.entries(texts)) {
    const foundIn = (name) => wanted.filter((text) => readFileSync(join(DIST, name)).includes(text));
    expect(foundIn(`tosca-${module}_bg.wasm`)).toEqual([]);
    expect(foundIn(toolsOf(module))).toEqual(wanted);
  }
});

test("src is drawn and checked with its imports, and stays in place when the tools come", async ({ portal, page }) => {
  const release = withhold(portal.server);
  portal.server.files["a.yaml"] = `${STACK}imports: [b.yaml]\n`;
  portal.server.files["b.yaml"] = "tosca_definitions_version: tosca_simple_yaml_1_3\nnode_typos: {}\n";
  const designer = await begin(page, { src: "a.yaml" }, [["ready"]]);
  await expect(page.locator(".card")).toHaveCount(3);
  await expect.poll(() => portal.server.requests).toContain(toolsOf("app"));
  expect(portal.server.requests.indexOf("b.yaml")).toBeLessThan(portal.server.requests.indexOf(toolsOf("app")));
  expect((await designer.call("diagnostics")).map(({ message }) => message).join()).toContain("node_typos");
  await expect(page.locator(".root")).toHaveAttribute("aria-busy", "true");
  expect(await designer.answers()).toEqual([]);

  const canvas = await page.locator(".canvas").boundingBox();
  const card = await page.locator(".card").first().boundingBox();
  await page.mouse.click(card.x + card.width / 2, card.y + card.height / 2);
  await page.keyboard.press("Delete");
  release();
  await expect.poll(designer.answers).toEqual(["ready done"]);
  await expect(page.locator(".root")).not.toHaveAttribute("aria-busy");
  expect(await page.locator(".canvas").boundingBox()).toEqual(canvas);
  await designer.wire("dbms", "host", "vm");
  expect(await designer.edges()).toEqual(["dbms host vm"]);
  await expect(page.locator(".card")).toHaveCount(3);
});

test("load draws at once, and an edit that follows it waits its turn", async ({ portal, page }) => {
  const release = withhold(portal.server);
  const designer = await begin(page, {}, [
    ["load", { "a.yaml": STACK }],
    ["setStatus", { vm: "running" }],
    ["apply", WIRE],
  ]);
  await expect(page.locator(".card")).toHaveCount(3);
  await expect(page.locator(".canvas")).toContainText("running");
  expect([await designer.call("value"), await designer.answers()]).toEqual([STACK, []]);
  release();
  await expect
    .poll(async () => (await designer.answers()).sort())
    .toEqual(["apply done", "load done", "setStatus done"]);
  expect(await designer.edges()).toEqual(["dbms host vm"]);
});

test("an archive waits for them", async ({ portal, page }, info) => {
  const release = withhold(portal.server);
  portal.server.files["a.csar"] = readFileSync(zip(info, "a.csar", { "a.yaml": STACK }));
  await begin(page, { src: "a.csar" });
  await expect.poll(() => portal.server.requests).toContain(toolsOf("app"));
  release();
  await expect(page.locator(".card")).toHaveCount(3);
});

test("a file that is dropped before they come is opened when they do", async ({ portal, page }) => {
  const release = withhold(portal.server);
  const designer = await begin(page, {});
  await designer.drop({ "a.yaml": STACK });
  release();
  await expect(page.locator(".card")).toHaveCount(3);
});

test("if they cannot be loaded, the drawing stays, and a click tries again", async ({ portal, page, errors }) => {
  portal.server.files[toolsOf("app")] = null;
  const designer = await begin(page, {}, [["load", { "a.yaml": STACK }]]);
  await expect(page.getByRole("alert")).toContainText("404");
  await expect.poll(designer.answers).toEqual(["load failed"]);
  await expect(page.locator(".card")).toHaveCount(3);
  expect(await designer.call("value")).toBe(STACK);
  expect(errors.splice(0).join()).toContain("404");

  delete portal.server.files[toolsOf("app")];
  await page.getByRole("alert").click();
  await expect(designer.button("Export YAML")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await designer.call("apply", WIRE)).toEqual({ ok: true });
});

test("what was drawn before they came is stored with its thumbnail", async ({ portal, page }) => {
  const release = withhold(portal.server);
  portal.server.files["a.yaml"] = STACK;
  const designer = await begin(page, { src: "a.yaml", persist: "kept" });
  await expect(page.locator(".card")).toHaveCount(3);
  release();
  expect(await designer.call("stored")).toBe(true);
  await designer.choose("File", "Recent workspaces");
  await expect(page.locator(".recent")).toContainText("3 nodes");
});

test("stored work is not passed over when they cannot be loaded", async ({ portal, page, errors }) => {
  portal.server.files["a.yaml"] = STACK;
  const attributes = { src: "a.yaml", persist: "kept" };
  const first = await portal.add(attributes, null);
  await first.call("apply", WIRE);
  expect(await first.call("stored")).toBe(true);

  portal.server.files[toolsOf("app")] = null;
  await page.reload();
  const designer = await begin(page, attributes);
  await expect(page.getByRole("alert")).toContainText("404");
  errors.splice(0);
  delete portal.server.files[toolsOf("app")];
  await page.getByRole("alert").click();
  await expect(designer.button("Export YAML")).toBeVisible();
  expect(await designer.edges()).toEqual(["dbms host vm"]);
});

test("the headless entry checks without its tools, and loads them for the rest", async ({ portal, page }, info) => {
  const ask = (name, ...values) =>
    page.evaluate(async ([name, values]) => (await import("./headless.js"))[name](...values), [name, values]);
  const utf16 = Buffer.from(`\uFEFF${STACK}typo: é\n`, "utf16le");
  expect((await ask("check", { "a.yaml": new Uint8Array(utf16) })).map(({ message }) => message).join()).toContain(
    "typo",
  );
  expect(portal.server.requests).not.toContain(toolsOf("headless"));

  const archive = new Uint8Array(readFileSync(zip(info, "a.csar", { "a.yaml": `${STACK}typo: 1\n` })));
  expect((await ask("check", { "a.csar": archive })).map(({ message }) => message).join()).toContain("typo");
  expect((await ask("edit", STACK, WIRE)).value).toContain("host: vm");
  expect(portal.server.requests.filter((path) => path === toolsOf("headless"))).toHaveLength(1);
});
