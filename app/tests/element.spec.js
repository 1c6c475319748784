/** `<tosca-designer>` in a host's page. */

import { expect, STACK, test } from "./support/fixtures.js";

const WIRE = { op: "connect", source: "dbms", requirement: "host", target: "vm" };

test.beforeEach(async ({ designer, page, site }) => {
  await page.goto(`${site}portal.html`);
  await page.evaluate((text) => {
    const element = Object.assign(document.createElement("tosca-designer"), { value: text });
    element.style.height = "700px";
    window.heard = [];
    for (const name of ["change", "select"])
      document.addEventListener(name, (event) => window.heard.push([name, event.detail]));
    document.body.append(element);
  }, STACK);
  await designer.call("ready");
});

test("edits and selections are announced, and loading is not", async ({ designer, page }) => {
  await designer.call("load", { "a.yaml": STACK }, "a.yaml");
  expect(await designer.call("apply", WIRE)).toEqual({ ok: true });
  expect(await designer.call("apply", WIRE)).toMatchObject({ ok: false, code: "at-upper-bound" });
  await designer.call("undo");
  await designer.click({ node: "vm" });
  await designer.call("settled");
  expect(await page.evaluate(() => window.heard)).toEqual([
    ["change", { paths: ["a.yaml"], revision: 1, origin: "api" }],
    ["change", { paths: ["a.yaml"], revision: 2, origin: "undo" }],
    ["select", { nodes: ["vm"], edges: [] }],
  ]);
});

test("readonly refuses calls, gestures, keys and drops", async ({ designer, page }) => {
  await designer.element.evaluate((element) => element.toggleAttribute("readonly"));
  expect(await designer.call("apply", WIRE)).toMatchObject({ ok: false, code: "read-only" });
  await designer.wire("dbms", "host", "vm");
  await designer.click({ node: "vm" });
  await page.keyboard.press("Delete");
  await page.locator(".cm-line").first().click();
  await page.keyboard.type("x");
  await designer.drop({ "other.yaml": STACK.replace("vm", "box") });
  expect(await designer.read("value")).toBe(STACK);
});

test("it leaves the host's keys and storage alone, and keeps its work when it is moved", async ({ designer, page }) => {
  await designer.call("apply", WIRE);
  await page.getByLabel("The host's field").press("Control+z");
  await designer.element.evaluate((element) => document.body.prepend(element));
  expect(await designer.edges()).toEqual(["dbms host vm"]);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => !key.endsWith("/site")))).toEqual([]);
  expect(await designer.call("undo")).toEqual({ ok: true });
});

test("src loads a file", async ({ designer }) => {
  await designer.element.evaluate((element) => element.setAttribute("src", "examples/web-shop.yaml"));
  expect(Object.keys(await designer.read("files"))).toEqual(["web-shop.yaml"]);
});
