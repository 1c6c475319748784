/** `embed.html`, framed by a page from another origin. */

import { driverOf, expect, STACK, test as base, WIRE } from "./support/portal.js";

/** Runs in the host: frames `src`, logs what it hears, and gives `call`. */
function frame(src) {
  const element = Object.assign(document.createElement("iframe"), { src, width: 1300, height: 700 });
  const waiting = new Map();
  window.heard = [];
  addEventListener("message", ({ data }) => {
    window.heard.push(data);
    waiting.get(data.id)?.(data);
  });
  window.post = (message) => element.contentWindow.postMessage(message, "*");
  window.call = (method, args, tosca = 1) =>
    new Promise((resolve) => {
      const id = waiting.size + 1;
      waiting.set(id, resolve);
      window.post({ tosca, id, method, args });
    });
  return new Promise((resolve) => (document.body.appendChild(element).onload = () => resolve()));
}

const BLANK = { root: "/nowhere", headers: {}, files: { "index.html": "<!doctype html><title>Host</title><body>" } };

const test = base.extend({
  host: async ({ page, start }, use) => {
    const [site, own] = [await start(), await start(BLANK)];
    await page.goto(own.url);
    await use({
      site,
      own,
      frame: (origin = own.origin) => page.evaluate(frame, `${site.url}embed.html?origin=${origin}`),
      call: (method, ...args) => page.evaluate(([method, args]) => window.call(method, args), [method, args]),
      events: () => page.evaluate(() => window.heard.filter(({ event }) => event)),
      inside: page.frameLocator("iframe").first(),
    });
  },
});

test("the host loads, edits and reads, in order, and hears what the user does", async ({ host, page }) => {
  await host.frame();
  const answers = await page.evaluate(
    ([text, op]) =>
      Promise.all([
        window.call("load", [{ "a.yaml": text, "logo.bin": new Uint8Array([0, 255]) }]),
        window.call("apply", [op]),
        window.call("apply", [op]),
        window.call("undo"),
        window.call("redo"),
      ]),
    [STACK, WIRE],
  );
  expect(answers).toMatchObject([
    { tosca: 1, id: 1 },
    { result: { ok: true } },
    { result: { code: "at-upper-bound" } },
    { result: { ok: true } },
    { result: { ok: true } },
  ]);

  const designer = driverOf(page, host.inside.locator("tosca-designer"));
  const corner = await page.locator("iframe").boundingBox();
  const at = async (part) => designer.at(part).then(({ x, y }) => ({ x: x + corner.x + 2, y: y + corner.y + 2 }));
  await host.call("fit");
  await host.call("reveal", ["db", "dbms"]);
  await designer.drag(await at({ node: "db", requirement: "host" }), await at({ node: "dbms" }));
  const { value, files, graph, diagnostics } = (await host.call("read")).result;
  expect([value.includes("- host: dbms"), [...files["logo.bin"]], graph.order, diagnostics]).toEqual([
    true,
    [0, 255],
    [["vm"], ["dbms"], ["db"]],
    [],
  ]);
  await page.mouse.click(...Object.values(await at({ node: "dbms" })));
  await expect.poll(host.events).toContainEqual({ tosca: 1, event: "select", detail: { nodes: ["dbms"], edges: [] } });
  const events = await host.events();
  expect(events[0]).toEqual({ tosca: 1, event: "ready", detail: null });
  expect(events.filter(({ event }) => event === "change").map(({ detail }) => detail.origin)).toEqual([
    "api",
    "undo",
    "redo",
    "canvas",
  ]);
});

test("the host configures it, marks nodes, and handles Save", async ({ host, page }) => {
  await host.frame();
  const libraries = {
    "acme.yaml":
      "tosca_definitions_version: tosca_simple_yaml_1_3\nnode_types:\n  acme.Box: { derived_from: Compute }\n",
  };
  await host.call("configure", { theme: "dark", palette: ["acme.*", "*.DBMS"], libraries, handlesSave: true });
  await host.call("load", { "a.yaml": `${STACK}imports: [acme.yaml]\n` });
  await host.call("setStatus", { vm: "deploying" });
  await host.call("setDiagnostics", [{ node: "vm", message: "Over quota" }]);
  await expect(host.inside.locator(".root")).toHaveAttribute("data-theme", "dark");
  await expect(host.inside.locator("button.type")).toHaveCount(2);
  await expect(host.inside.getByText("deploying")).toBeVisible();
  expect((await host.call("read")).result.diagnostics).toContainEqual(
    expect.objectContaining({ message: "Over quota" }),
  );

  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await host.inside.locator(".cm-content").press("Control+s");
  await expect.poll(host.events).toContainEqual({ tosca: 1, event: "save", detail: null });
  await host.call("configure", { readonly: true, panels: [] });
  expect((await host.call("apply", WIRE)).result.code).toBe("read-only");
  await expect(host.inside.getByRole("button", { name: "Export YAML" })).toHaveCount(0);
  await host.call("configure", { readonly: false });
  expect([(await host.call("apply", WIRE)).result, downloads]).toEqual([{ ok: true }, []]);
});

test("a bad request gets an error, and what is not a request gets nothing", async ({ host, page }) => {
  await host.frame();
  await page.evaluate(() => [null, "text", { id: 9, method: "read" }].forEach(window.post));
  const error = async (...request) => (await page.evaluate((request) => window.call(...request), request)).error;
  expect(await error("read", [], 2)).toContain("version 1");
  for (const method of ["remove", "constructor"]) expect(await error(method, [])).toContain("no method");
  expect(await error("load", "a.yaml")).toContain("list");
  expect(await error("load", [{ "a.yaml": 7 }])).toContain("string or a Uint8Array");
  for (const option of ["persist", "src"])
    expect(await error("configure", [{ [option]: "site" }])).toContain("no option");
  expect(await error("read", [])).toBeUndefined();
  expect(await page.evaluate(() => window.heard.filter(({ id }) => id === 9))).toEqual([]);
});

test("it neither obeys nor tells a parent from another origin than the configured one", async ({
  host,
  page,
  start,
  errors,
}) => {
  await host.frame((await start(BLANK)).origin);
  const designer = driverOf(page, host.inside.locator("tosca-designer"));
  await designer.call("load", { "a.yaml": STACK });
  await designer.call("apply", WIRE);
  // Messages between two windows keep their order, so the echo comes after all that went before it.
  await designer.element.evaluate((element) =>
    addEventListener(
      "message",
      ({ data }) => data === "echo" && element.settled().then(() => parent.postMessage("echo", "*")),
    ),
  );
  await page.evaluate(() => [{ tosca: 1, id: 1, method: "undo" }, "echo"].forEach(window.post));
  await expect.poll(() => page.evaluate(() => window.heard)).toEqual(["echo"]);
  expect(await designer.edges()).toEqual(["dbms host vm"]);
  expect(errors.splice(0).filter((error) => !error.includes("does not match the recipient"))).toEqual([]);
});

test("it does not obey another frame of the host's", async ({ host, page }) => {
  await host.frame();
  await host.call("load", { "a.yaml": STACK });
  await page.evaluate((op) => {
    const sibling = document.body.appendChild(document.createElement("iframe")).contentWindow;
    sibling.eval(
      `parent.frames[0].postMessage(${JSON.stringify({ tosca: 1, id: "sibling", method: "apply", args: [op] })}, "*")`,
    );
  }, WIRE);
  expect((await host.call("read")).result.value).toBe(STACK);
});

for (const origin of ["", "*", "null", "https://portal.example/path"]) {
  test(`with the origin "${origin}" it only says how to configure it`, async ({ host }) => {
    await host.frame(origin);
    await expect(host.inside.getByText("must be told the origin")).toBeVisible();
    await expect(host.inside.locator("tosca-designer")).toHaveCount(0);
  });
}

test("a frame that cannot start tells the host", async ({ host, errors }) => {
  host.site.files["tosca-app_bg.wasm"] = null;
  await host.frame();
  expect((await host.call("read")).error).toContain("404");
  expect(await host.events()).toMatchObject([{ event: "failed" }]);
  expect(errors.splice(0).join()).toContain("404");
});

test("the host gives the frame its name, language and actions, and answers for a field", async ({ host, page }) => {
  await host.frame();
  await host.call("load", { "a.yaml": STACK });
  await host.call("configure", {
    brand: { title: "Ours" },
    actions: [{ id: "deploy", label: "Los" }],
    hide: ["export-*"],
    lang: "de",
    translations: { de: { "Choose {name}": "{name} wählen" } },
    handlesChoices: true,
  });
  await expect(host.inside.getByRole("heading", { level: 1 })).toHaveText("Ours");
  await expect(host.inside.getByRole("button", { name: "Export YAML" })).toBeHidden();
  await host.call("select", ["db"]);
  const details = async (name) =>
    (await host.events()).filter(({ event }) => event === name).map(({ detail }) => detail);
  const { question } = (await details("choices")).find(({ name }) => name === "user");
  await host.call("answerChoices", question, ["admin"]);
  expect((await host.call("answerChoices", question, [])).error).toContain("no question");
  await host.inside.getByRole("button", { name: "user wählen" }).click();
  await page.keyboard.press("Enter");
  await host.inside.getByRole("button", { name: "Los", exact: true }).click();
  expect((await host.call("read")).result.value).toContain("user: admin");
  expect(await details("action")).toEqual([{ id: "deploy", nodes: ["db"] }]);
});
