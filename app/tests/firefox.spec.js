/** The main job in a stock Firefox, which Puppeteer can drive and Playwright cannot. */

import { existsSync, mkdirSync, readFileSync } from "node:fs";

import puppeteer from "puppeteer-core";

import { expect, test } from "./support/portal.js";

test("in Firefox, nodes are added, wired, filled in, typed, kept over a reload and exported", async ({
  start,
}, info) => {
  const downloads = info.outputPath("downloads");
  mkdirSync(downloads);
  const extraPrefsFirefox = { "browser.download.dir": downloads, "browser.download.folderList": 2 };
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX_PATH,
    extraPrefsFirefox,
    defaultViewport: { width: 1440, height: 900 },
  });
  try {
    const [page, errors] = [await browser.newPage(), []];
    page.on("pageerror", (error) => errors.push(error.message));
    const find = (selector) => page.waitForSelector(`tosca-designer >>> ${selector}`, { visible: true });
    const click = async (selector) => (await find(selector)).click();
    const call = (name, ...values) =>
      page.$eval(
        "tosca-designer",
        (element, name, values) =>
          element.settled().then(() => element[name]?.call?.(element, ...values) ?? element[name]),
        name,
        values,
      );
    const at = (part) =>
      page.$eval(
        "tosca-designer",
        (element, part) => [element.locate(part)].flatMap(({ x, y, width, height }) => [x + width / 2, y + height / 2]),
        part,
      );
    const chord = async (key) => {
      await page.keyboard.down("Control");
      await page.keyboard.press(key);
      await page.keyboard.up("Control");
    };

    await page.goto((await start()).url);
    await click(".start .primary");
    await click(".dialog .primary");
    await click('[data-type="tosca.nodes.Compute"]');
    await click('[data-type="tosca.nodes.DBMS"]');
    await click('input[aria-label="port"]');
    await page.keyboard.type("5432\n");
    await call("reveal", ["dbms", "compute"]);
    await page.mouse.move(...(await at({ node: "dbms", requirement: "host" })));
    await page.mouse.down();
    await page.mouse.move(...(await at({ node: "compute" })), { steps: 6 });
    await page.mouse.up();
    const wired = await call("value");
    expect(wired).toMatch(/port: 5432[^]*- host: compute/);

    await click(".cm-line");
    await chord("End");
    await page.keyboard.type("# typed");
    expect(await call("value")).toBe(`${wired}# typed`);
    await chord("z");
    expect(await call("value")).not.toContain("typed");
    const text = await call("value");
    expect(await call("stored")).toBe(true);
    await page.reload();
    await find('[data-node="dbms"]');
    expect(await call("diagnostics")).toEqual([]);
    await click(".bar .primary");
    const saved = `${downloads}/service.yaml`;
    await expect.poll(() => existsSync(saved) && readFileSync(saved, "utf8")).toBe(text);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
