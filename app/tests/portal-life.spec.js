/** Several elements on a page, and an element's life: made, moved, removed, brought back, failed. */

import { expect, STACK, test, WIRE } from "./support/portal.js";

test.use({ fresh: true });

/** Takes the element out of the page until it has let go of its designer, and gives a function that brings it back. */
async function remove(designer) {
  const handle = await designer.element.elementHandle();
  await handle.evaluate((element) => element.remove());
  await expect.poll(() => handle.evaluate((element) => element.shadowRoot.childElementCount)).toBe(0);
  return [handle, () => handle.evaluate((element) => document.body.appendChild(element).ready)];
}

test("one that is removed in the middle of a word is asked for no completion", async ({ portal, page }) => {
  const designer = await portal.add();
  await page.locator(".cm-line", { hasText: "type: Database" }).click();
  await page.keyboard.press("End");
  const element = await designer.element.elementHandle();
  await element.evaluate((element) => element.addEventListener("change", () => element.remove()));
  await page.keyboard.press("s");
  await expect.poll(() => element.evaluate((element) => element.shadowRoot.childElementCount)).toBe(0);
  // CodeMirror asks 100 ms after a key. An error in the page fails the test.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
  expect(await element.evaluate((element) => element.value)).toContain("type: Databases\n");
});

test("several on a page keep their own text, history, selection, keys and settings", async ({ portal, page }) => {
  await portal.style("tosca-designer { height: 420px }");
  const [one, two] = [await portal.add({ theme: "dark" }), await portal.add({}, STACK.replace("orders", "sales"))];
  await one.wire("dbms", "host", "vm");
  await two.wire("db", "host", "dbms");
  expect([await one.edges(), await two.edges()]).toEqual([["dbms host vm"], ["db host dbms"]]);
  await page.keyboard.press("Control+z");
  expect([await one.edges(), await two.edges()]).toEqual([["dbms host vm"], []]);
  await one.click({ node: "db" });
  await two.click({ node: "vm" });
  await page.keyboard.press("Delete");
  const names = async (designer) => (await designer.read("graph")).nodes.map(({ name }) => name);
  expect([await names(one), await names(two)]).toEqual([
    ["db", "dbms", "vm"],
    ["db", "dbms"],
  ]);
  expect(await one.heard("change")).toHaveLength(1);
  await expect(one.element.getByLabel("name", { exact: true })).toHaveValue("orders");
  await expect(two.element.locator(".root")).toHaveAttribute("data-theme", "light");
  await remove(two);
  expect(await one.call("undo")).toEqual({ ok: true });
  expect(portal.server.requests.filter((path) => path.endsWith(".wasm"))).toHaveLength(2);
});

test("persist keeps work under its own key only", async ({ portal, page }) => {
  const [kept, other] = [await portal.add({ persist: "a" }), await portal.add()];
  await kept.call("apply", WIRE);
  expect([await kept.call("stored"), await other.call("stored")]).toEqual([true, false]);
  await page.reload();
  expect(await (await portal.add({ persist: "a" }, null)).edges()).toEqual(["dbms host vm"]);
  expect(await (await portal.add({ persist: "b" }, null)).read("value")).toBe("");
  expect(await (await portal.add({}, null)).read("value")).toBe("");
});

const alone = test.extend({ alone: true });

alone(
  "fifty that are made, used and removed leave no listeners, nodes or memory behind",
  async ({ page, context, start }) => {
    test.slow();
    await page.addInitScript(() => {
      const instantiate = WebAssembly.instantiateStreaming;
      WebAssembly.instantiateStreaming = async (...given) => {
        const made = await instantiate(...given);
        window.heap = made.instance.exports.memory;
        return made;
      };
      window.made = [];
    });
    await page.goto(`${(await start()).url}portal.html`);
    const cycle = async ([value, op, count]) => {
      const until = async (isDone) => {
        while (!isDone()) await new Promise(requestAnimationFrame);
      };
      for (let turn = 0; turn < count; turn += 1) {
        const element = Object.assign(document.createElement("tosca-designer"), { value });
        window.made.push(new WeakRef(element));
        if (turn % 5 === 1) element.setAttribute("persist", "cycle");
        document.body.append(element);
        // One in five goes before it has started, and one with a call still waiting.
        if (turn % 5 !== 2) {
          await element.apply(op);
          await until(() => element.shadowRoot.querySelector(".cm-line"));
        }
        const last = turn % 5 === 2 ? element.ready : turn % 5 === 3 && element.undo();
        element.remove();
        await last;
        await until(() => element.shadowRoot.childElementCount === 0);
      }
    };
    const browser = await context.newCDPSession(page);
    const measure = async () => {
      await browser.send("HeapProfiler.collectGarbage");
      const { nodes, jsEventListeners: listeners } = await browser.send("Memory.getDOMCounters");
      // CodeMirror measures text with one shared range, which holds on to the last pane that it was in.
      const inPage = await page.evaluate(() => ({
        alive: window.made.slice(0, -1).filter((made) => made.deref()).length,
        wasm: window.heap.buffer.byteLength,
      }));
      return { nodes, listeners, script: (await browser.send("Runtime.getHeapUsage")).usedSize, ...inPage };
    };
    const atRest = async (count) => {
      await page.evaluate(cycle, [STACK, WIRE, count]);
      await expect.poll(measure).toMatchObject({ alive: 0 });
      return measure();
    };
    const rounds = [];
    while (rounds.length < 6) rounds.push(await atRest(10));
    const [before, after] = [rounds[0], rounds.at(-1)];
    test.info().annotations.push({ type: "memory", description: JSON.stringify({ before, after }) });
    expect(after.listeners).toBeLessThanOrEqual(before.listeners);
    expect(after.nodes).toBeLessThanOrEqual(before.nodes);
    // One running designer takes over 256 KB of the WebAssembly's heap and 1 MB of the scripts'. The first never shrinks
    // from its fullest moment, and so grows in a few steps of about 1 MB in all. A leak would grow it in every round.
    expect(rounds.slice(1).map(({ wasm }, index) => wasm - rounds[index].wasm)).toContain(0);
    expect(after.wasm - before.wasm).toBeLessThan(2 * 1024 * 1024);
    expect(after.script - before.script).toBeLessThan(1024 * 1024);
  },
);

test("one that is moved keeps its text, history, selection and view, and still works", async ({ portal, page }) => {
  const designer = await portal.add();
  await designer.call("apply", WIRE);
  await designer.click({ node: "db" });
  await page.keyboard.press("-");
  const view = () =>
    designer.element.evaluate((element) => {
      const [{ x, y, width }, outer] = [element.locate({ node: "vm" }), element.getBoundingClientRect()];
      return [x - outer.x, y - outer.y, width].map(Math.round);
    });
  await designer.call("settled");
  const before = await view();
  await designer.element.evaluate(async (element) => {
    element.remove();
    await Promise.resolve();
    document.body.insertAdjacentElement("afterbegin", document.createElement("section")).append(element);
  });
  await expect(page.getByLabel("Node name")).toHaveValue("db");
  await designer.call("settled");
  expect(await view()).toEqual(before);
  await designer.wire("db", "host", "dbms");
  await designer.call("undo");
  await designer.call("undo");
  expect(await designer.read("value")).toBe(STACK);
});

test("one that is removed can be read, and comes back with its files, positions and the host's marks", async ({
  portal,
  page,
}) => {
  const designer = await portal.add();
  await designer.call("apply", WIRE);
  const from = await designer.at({ node: "db" });
  await designer.drag(from, { x: from.x - 60, y: from.y + 40 });
  await designer.call("setStatus", { vm: "deploying" });
  await designer.call("setDiagnostics", [{ node: "vm", message: "Over quota" }]);
  const all = (element) => [element.value, element.files, element.graph, element.diagnostics];
  const before = await designer.element.evaluate(all);
  const [handle, bringBack] = await remove(designer);
  expect(await handle.evaluate(all)).toEqual(before);
  await bringBack();
  expect(await designer.element.evaluate(all)).toEqual(before);
  await expect(page.locator(".canvas").getByText("deploying")).toBeVisible();
});

test("properties that are set before the module has loaded are taken up", async ({ page, start }) => {
  await page.goto(
    `${(await start({ files: { "early.html": "<!doctype html><tosca-designer></tosca-designer>" } })).url}early.html`,
  );
  const codes = await page.evaluate(async (value) => {
    const element = Object.assign(document.querySelector("tosca-designer"), {
      value,
      libraries: { "a.yaml": "tosca_definitions_version: tosca_simple_yaml_1_3" },
    });
    await import("./tosca-designer.js");
    await element.ready;
    return [element.graph.nodes.length, element.diagnostics.filter(({ code }) => code.includes("import"))];
  }, `${STACK}imports: [a.yaml]\n`);
  expect(codes).toEqual([3, []]);
});

test("one that cannot start says so, and the next one tries again", async ({ portal, page, errors }) => {
  portal.server.files["tosca-app_bg.wasm"] = null;
  await expect(portal.add()).rejects.toThrow();
  await expect(page.getByRole("alert")).toContainText("could not start");
  expect(await page.locator("tosca-designer").evaluate((element) => element.value)).toBe(STACK);
  expect(errors.splice(0).join()).toContain("404");
  delete portal.server.files["tosca-app_bg.wasm"];
  expect(await (await portal.add()).call("apply", WIRE)).toEqual({ ok: true });
});

test("after a crash the work can still be read and downloaded", async ({ portal, page, errors }) => {
  const designer = await portal.add();
  await designer.call("apply", WIRE);
  const text = await designer.read("value");
  // Leptos panics when the browser refuses it an element.
  await page.evaluate(() => {
    document.createElement = () => {
      delete document.createElement;
      throw new Error("refused");
    };
  });
  await designer.button("File").click();
  await expect(page.getByRole("alert")).toContainText("has stopped");
  expect(await designer.call("value")).toBe(text);
  await expect(designer.call("undo")).rejects.toThrow("stopped");
  expect(String((await designer.download(() => designer.button("Download service.yaml").click())).bytes)).toBe(text);
  expect(errors.splice(0).join()).toContain("unreachable");
});
