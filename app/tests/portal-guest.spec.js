/** The element as a guest: it leaves the host page alone, and the host page cannot break it. */

import { Driver } from "./support/driver.js";
import { expect, STACK, test, WIRE } from "./support/portal.js";

const frames = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** Uses the canvas, the inspector, the YAML pane and a menu. */
async function work(designer) {
  const { page, element } = designer;
  await designer.wire("dbms", "host", "vm");
  await designer.click({ node: "db" });
  await designer.fill("name", "sales");
  await element.locator(".cm-line").first().click();
  await page.keyboard.press("End");
  await page.keyboard.type(" # typed");
  await designer.choose("View", "Dark theme");
  expect(await designer.read("value")).toMatch(/# typed[^]*name: sales[^]*- host: vm/);
}

test("it adds no styles, globals, storage or workers to the page, and leaves its address alone", async ({
  page,
  start,
}) => {
  const server = await start({
    files: {
      "bare.html":
        '<!doctype html><title>Host</title><h1>Host</h1><p class="root card"><button class="button">Own</button>',
    },
  });
  const survey = async () => ({
    globals: Object.keys(window),
    head: document.head.innerHTML,
    sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
    children: Array.from(
      document.querySelectorAll("*:not(tosca-designer)"),
      (element) => element.cloneNode().outerHTML,
    ),
    styles: Array.from(document.querySelectorAll("h1, p, button"), (element) =>
      Array.from(getComputedStyle(element), (name) => getComputedStyle(element).getPropertyValue(name)).join(),
    ),
    stored: [
      localStorage.length,
      sessionStorage.length,
      document.cookie,
      await indexedDB.databases(),
      await caches.keys(),
      await navigator.serviceWorker.getRegistrations(),
    ],
    address: [location.href, history.length],
  });
  await page.goto(`${server.url}bare.html?src=mine.yaml#workspace=mine`);
  // Playwright has globals of its own, from its first action on.
  await page.getByText("Own").dispatchEvent("click");
  await page.getByText("Host").click();
  const before = await page.evaluate(survey);
  await page.evaluate(async (value) => {
    await import("./tosca-designer.js");
    document.body.append(Object.assign(document.createElement("tosca-designer"), { value }));
  }, STACK);
  await work(new Driver(page));
  expect(await page.evaluate(survey)).toEqual(before);
});

test("the host's keys do not reach it, and what is typed in it does not reach the host's shortcuts", async ({
  portal,
  page,
}) => {
  const designer = await portal.add();
  await designer.call("apply", WIRE);
  await designer.click({ node: "vm" });
  await page.evaluate(() => {
    window.keys = [];
    addEventListener(
      "keydown",
      ({ key, defaultPrevented }) => key !== "Control" && window.keys.push(defaultPrevented ? `${key}, taken` : key),
    );
    addEventListener("input", ({ target }) => target.localName === "tosca-designer" && window.keys.push("input"));
  });
  const keys = () => page.evaluate(() => window.keys.splice(0));
  for (const focus of [() => page.getByLabel("The host's field").click(), () => page.mouse.click(900, 850)]) {
    await focus();
    for (const key of ["Control+z", "Delete", "Control+k", "f", "/"]) await page.keyboard.press(key);
    expect(await keys()).toEqual(["z", "Delete", "k", "f", "/"]);
  }
  expect(await designer.edges()).toEqual(["dbms host vm"]);

  await page.getByLabel("Search types").pressSequentially("j/?");
  await page.locator(".cm-line").first().click();
  await page.keyboard.type("gg");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Control+z");
  expect(await keys()).toEqual([]);
  await page.keyboard.press("Control+j");
  expect(await keys()).toEqual(["j"]);
});

test("it takes neither the focus nor the page's scroll position", async ({ portal, page }) => {
  await portal.style("body { padding-top: 2000px }");
  const designer = await portal.add();
  await designer.element.locator(".cm-line").first().waitFor();
  await designer.call("apply", [WIRE, { op: "add_node", name: "spare", type: "Compute" }]);
  await designer.call("reveal", ["spare"]);
  await designer.call("undo");
  await designer.call("load", { "b.yaml": STACK });
  await frames(page);
  expect(await page.evaluate(() => [scrollY, document.activeElement.localName])).toEqual([0, "body"]);
});

test("the wheel scrolls the page until the designer is clicked, and again after it is left", async ({
  portal,
  page,
}) => {
  await portal.style("body { height: 5000px }");
  const designer = await portal.add({}, STACK + "    # more\n".repeat(40));
  const width = () => designer.element.evaluate((element) => element.locate({ node: "vm" }).width);
  const wheelOver = async (selector, by) => {
    await page
      .locator(selector)
      .first()
      .hover({ position: { x: 30, y: 100 } });
    await page.mouse.wheel(0, by);
  };
  const scrolled = () => page.evaluate(() => scrollY);
  const before = await width();
  await wheelOver(".canvas", 120);
  await expect.poll(scrolled).toBe(120);
  // The YAML pane is at its top already, so it hands the scrolling on.
  await wheelOver(".cm-scroller", -120);
  await expect.poll(scrolled).toBe(0);
  expect(await width()).toBe(before);

  await designer.click({ node: "vm" });
  await wheelOver(".canvas", 120);
  await expect.poll(width).toBeLessThan(before);
  expect(await scrolled()).toBe(0);
  await page.getByLabel("The host's field").click();
  await wheelOver(".canvas", 120);
  await expect.poll(scrolled).toBe(120);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("a finger scrolls the page until the designer is tapped", async ({ portal, page, context }) => {
    await portal.style("body { height: 5000px }");
    const designer = await portal.add();
    const browser = await context.newCDPSession(page);
    const swipe = async () => {
      const { x, y } = await page.locator(".canvas").boundingBox();
      const touch = (type, down) =>
        browser.send("Input.dispatchTouchEvent", { type, touchPoints: down ? [{ x: x + 20, y: y + down }] : [] });
      await touch("touchStart", 400);
      for (const down of [370, 340, 310, 280]) await touch("touchMove", down);
      await touch("touchEnd");
    };
    const height = () => designer.element.evaluate((element) => element.locate({ node: "vm" }).y + scrollY);
    const { x, y } = await designer.at({ node: "vm" });
    await page.touchscreen.tap(x, y);
    const before = await height();
    await swipe();
    await expect.poll(height).toBeLessThan(before);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.getByLabel("The host's field").focus();
    await swipe();
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  });
});

test("hostile CSS changes not one pixel, and it still works", async ({ portal, page }) => {
  await portal.style("tosca-designer { position: fixed; inset: 0 auto auto 0; width: 1400px }");
  const designer = await portal.add();
  await page.locator(".cm-line").first().waitFor();
  const picture = async () => (await designer.element.screenshot({ animations: "disabled" })).toString("base64");
  await expect.poll(async () => (await picture()) === (await picture())).toBe(true);
  const before = await picture();
  await portal.style(`
    html { font-size: 40px; direction: rtl; color-scheme: dark }
    * { font: italic 900 33px/3 serif !important; color: red !important; letter-spacing: 5px !important; word-spacing: 9px !important;
        text-transform: uppercase !important; text-align: right !important; text-indent: 40px !important; text-shadow: 2px 2px lime !important;
        white-space: pre !important; user-select: none !important; cursor: wait !important; list-style: square inside !important;
        fill: red !important; stroke: lime !important; stroke-width: 9 !important; box-sizing: content-box !important; tab-size: 20;
        --surface: red; --ink: lime; --accent: red; --line: red; --hue: red; --tone: red; --text: red; --back: red; --rim: red; --stroke: red; --unzoom: 9 }
    div, span, button, svg, input, header, .root, .card, .canvas, .cm-editor { display: none !important }`);
  expect((await picture()) === before).toBe(true);
  await work(designer);
});

test("it works in a host's shadow root, inside a scrolled and transformed box", async ({ portal, page }) => {
  await portal.style("#box { height: 760px; overflow: auto; transform: translate(30px, 40px); width: 1350px }");
  await page.evaluate(async (value) => {
    const box = document.body.appendChild(Object.assign(document.createElement("div"), { id: "box" }));
    const element = Object.assign(document.createElement("tosca-designer"), { value });
    element.style.margin = "500px 0";
    box.attachShadow({ mode: "open" }).append(element);
    box.scrollTop = 450;
  }, STACK);
  const designer = new Driver(page);
  await work(designer);
  await designer.button("File").click();
  const [button, menu] = [await designer.button("File").boundingBox(), await page.getByRole("menu").boundingBox()];
  expect(Math.hypot(menu.x - button.x, menu.y - button.y - button.height)).toBeLessThan(20);
});

test("it breaks no rule of the strict policy", async ({ portal, page, errors }) => {
  await page.evaluate(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", ({ effectiveDirective }) => window.violations.push(effectiveDirective));
  });
  const designer = await portal.add();
  await work(designer);
  for (const kind of ["SVG", "PNG"]) await designer.download(() => designer.choose("File", `Export as ${kind}`));
  // One that the host breaks, to show that the policy is in force.
  await page.evaluate(() => document.body.setAttribute("style", "color: red"));
  await expect.poll(() => page.evaluate(() => window.violations)).toEqual(["style-src-attr"]);
  expect(errors.splice(0)).toHaveLength(1);
});

test("it works from another origin that the host allows", async ({ page, start }) => {
  const library = await start({ headers: { "access-control-allow-origin": "*" } });
  const host = await start({
    root: "/nowhere",
    headers: {
      "content-security-policy": `default-src 'self' ${library.origin}; script-src ${library.origin} 'wasm-unsafe-eval'`,
    },
    files: {
      "index.html": `<!doctype html><script type="module" src="${library.url}tosca-designer.js"></script><tosca-designer src="stack.yaml"></tosca-designer>`,
      "stack.yaml": STACK,
    },
  });
  const designer = new Driver(page);
  await designer.visit(host.url);
  await work(designer);
  expect(await page.evaluate(() => Array.from(document.fonts, ({ status }) => status))).toEqual(["loaded"]);
  expect(host.requests.filter((path) => path !== "../favicon.ico")).toEqual(["index.html", "stack.yaml"]);
});
