/** Servers that fail, hang, or answer with something else than the file. */

import { unzip } from "./support/packages.js";
import { expect, STACK, test } from "./support/portal.js";

const HEAD = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const BOX = `${HEAD}node_types:\n  acme.Box: { derived_from: Compute }\n`;
const using = (location) =>
  `${HEAD}imports: [${location}]\ntopology_template:\n  node_templates:\n    box: { type: acme.Box }\n`;

const STAND_INS = [
  ["a web page", { contentType: "text/html", body: "<!doctype html><title>Shop</title>" }],
  ["a web page", { contentType: "text/plain", body: "\n<html></html>" }],
  ["a JSON message", { json: { error: "no such route" } }],
];

for (const [what, reply] of STAND_INS) {
  test(`${what} (${reply.contentType ?? "JSON"}) with status 200 is taken for no file`, async ({ portal, page }) => {
    portal.server.files["main.yaml"] = using("box.yaml");
    await page.route("**/box.yaml", (route) => route.fulfill(reply));
    const designer = await portal.add({ src: "main.yaml" }, null);
    expect([await designer.codes(), Object.keys(await designer.read("files"))]).toEqual([
      ["missing-import"],
      ["main.yaml"],
    ]);
    await expect(page.locator(".banner")).toContainText("box.yaml is missing");
    await designer.set("src", "box.yaml");
    await expect(page.locator(".notice")).toContainText(`sent ${what} in its place`);
    expect(await designer.read("value")).toBe(using("box.yaml"));
  });
}

test("a file is taken whatever content type it is sent with", async ({ portal, page }) => {
  const library = JSON.stringify({ node_types: { "acme.Box": { derived_from: "Compute" } } });
  await page.route("**/main.yaml", (route) => route.fulfill({ contentType: "text/html", body: using("box.json") }));
  await page.route("**/box.json", (route) => route.fulfill({ contentType: "application/json", body: library }));
  const designer = await portal.add({ src: "main.yaml" }, null);
  expect(Object.keys(await designer.read("files"))).toEqual(["box.json", "main.yaml"]);
});

test("an import that a server fails to give is not called missing, and can be asked for again", async ({
  portal,
  page,
  start,
  errors,
}) => {
  const elsewhere = await start({ files: { "more.yaml": HEAD } });
  Object.assign(portal.server.files, { "main.yaml": using(`box.yaml, "${elsewhere.url}more.yaml"`), "box.yaml": BOX });
  await page.route("**/box.yaml", (route) => route.fulfill({ status: 503 }), { times: 1 });
  const designer = await portal.add({ src: "main.yaml" }, null);
  await expect(page.locator(".banner")).toContainText("box.yaml could not be fetched: the server answered 503");
  expect((await designer.read("diagnostics"))[0].message).toMatch(/could not be fetched: the server answered 503/);
  await designer.button("Try again").click();
  await expect(page.locator(".banner")).toContainText("more.yaml is missing");
  expect([Object.keys(await designer.read("files")), elsewhere.requests]).toEqual([["box.yaml", "main.yaml"], []]);
  expect(errors.splice(0)).toEqual([expect.stringContaining("503")]);
});

const alone = test.extend({ alone: true });

for (const [what, stalled, where] of [
  ["src", "main.yaml", "[role=alert]"],
  ["an import", "box.yaml", ".banner"],
]) {
  alone(`the wait for ${what} ends when its server sends nothing`, async ({ portal, page }) => {
    portal.server.files["main.yaml"] = using("box.yaml");
    await page.clock.install();
    await page.route(`**/${stalled}`, () => undefined);
    const [asked, starting] = [page.waitForRequest(`**/${stalled}`), portal.add({ src: "main.yaml" }, null)];
    await asked;
    await page.clock.fastForward("01:00");
    await starting;
    await expect(page.locator(where)).toContainText("sent nothing for 30 seconds");
  });
}

test("imports from above the src give the files their folders on the server", async ({ portal, page }, info) => {
  const files = {
    "apps/web shop/main.yaml": using("../../lib/box.yaml, own.yaml"),
    "apps/web shop/own.yaml": HEAD,
    "lib/box.yaml": `${BOX}imports: [base/root.yaml]\n`,
    "lib/base/root.yaml": HEAD,
  };
  for (const [path, text] of Object.entries(files)) portal.server.files[`repo/${path}`] = text;
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<form></form>"));
  const designer = await portal.add({ src: "repo/apps/web shop/main.yaml", name: "template" }, null, "form");
  expect([await designer.read("files"), await designer.codes()]).toEqual([files, []]);
  expect(await page.evaluate(() => [...new FormData(document.forms[0]).keys()])).toEqual(["template"]);
  const { bytes } = await designer.download(() => designer.choose("File", "Export as CSAR"));
  const packed = Object.keys(unzip(info, bytes)).filter((path) => !path.endsWith("TOSCA.meta"));
  expect(packed.sort()).toEqual(Object.keys(files).sort());
});

test("a file that is added takes the place of the library of its name, and asks where that is unclear", async ({
  portal,
  page,
}) => {
  const designer = await portal.add({}, null);
  const files = { "main.yaml": using("lib/box.yaml"), "lib/box.yaml": BOX, "a/run.sh": "a", "b/run.sh": "b" };
  await designer.call("load", files);
  const add = (files) => designer.upload(() => designer.choose("File", "Add files"), files);
  await add({ "box.yaml": `${BOX}# 2\n`, "run.sh": "new", "stack.yaml": STACK });
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText([
    "Replace a/run.sh",
    "Replace b/run.sh",
    "Add it as run.sh",
  ]);
  await page.getByRole("option", { name: "Replace b/run.sh" }).click();
  const added = { "lib/box.yaml": `${BOX}# 2\n`, "b/run.sh": "new", "stack.yaml": STACK };
  await expect.poll(() => designer.read("files")).toEqual({ ...files, ...added });
  await designer.call("undo");
  expect(await designer.read("files")).toEqual(files);
});

test("nothing needs URL.parse, which Safari lacks before version 18", async ({ page, start }) => {
  const server = await start({ files: { "main.yaml": using("box.yaml"), "box.yaml": BOX } });
  await page.addInitScript(() => delete URL.parse);
  await page.goto(`${server.url}?src=main.yaml`);
  await expect(page.locator('.face[data-node="box"]')).toBeVisible();
  const files = page.locator("tosca-designer").evaluate((element) => element.ready.then(() => element.files));
  expect(Object.keys(await files)).toEqual(["box.yaml", "main.yaml"]);
});
