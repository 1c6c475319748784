/** The browser and the servers. Each page has a context of its own, so nothing is cached or stored from the one before. */

import { existsSync } from "node:fs";
import { join } from "node:path";

import { type Browser, type Page, chromium } from "playwright-core";

import { launchOptions, serve } from "../../app/tests/support/site.js";
import type { Opening } from "../pages/designer";
import type { Workspace } from "./inputs";
import { BUILD, options } from "./options";

type Use<T> = (page: Page) => Promise<T>;

/** For this many milliseconds after it opens a window, Chromium is busy with work of its own. Both sides wait. */
const REST = 1500;

const PEER_PAGES = {
  "flow.html": '<!doctype html><link rel="stylesheet" href="flow.css"><body><script src="flow.js"></script>',
  "layouts.html": '<!doctype html><meta charset="utf-8"><script src="layouts.js"></script>',
};

async function start() {
  if (!existsSync(join(options.dist, "index.html"))) throw new Error(`there is no site in ${options.dist}`);
  const { args, executablePath } = launchOptions;
  const browser = await chromium.launch({ args, ...(executablePath ? { executablePath } : {}) });
  return { browser, site: await serve({ root: options.dist }), peers: await serve({ root: BUILD, files: PEER_PAGES }) };
}

async function withPage<T>(browser: Browser, use: Use<T>): Promise<T> {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  context.setDefaultTimeout(120_000);
  try {
    const page = await context.newPage();
    page.on("pageerror", (error) => console.error(`    in the page: ${error.message}`));
    return await use(page);
  } finally {
    await context.close();
  }
}

export class Lab {
  #running: Awaited<ReturnType<typeof start>> | undefined;

  get browserVersion(): string | undefined {
    return this.#running?.browser.version();
  }

  /** A blank page that will have the probe, and the site's address. */
  async beforeSite<T>(use: (page: Page, url: string) => Promise<T>): Promise<T> {
    const { browser, site } = (this.#running ??= await start());
    return withPage(browser, async (page) => {
      await page.addInitScript({ path: join(BUILD, "designer.js") });
      return use(page, site.url);
    });
  }

  /** The site with a workspace open in the Topology view, and how long opening it took. */
  designer<T>(workspace: Workspace, use: (page: Page, opening: Opening) => Promise<T>): Promise<T> {
    return this.beforeSite(async (page, url) => {
      await page.goto(url);
      await page.evaluate(() => designer.ready());
      await page.evaluate(() => designer.pinTopology());
      await page.waitForTimeout(REST);
      return use(page, await page.evaluate((files) => designer.open(files), workspace));
    });
  }

  async peer<T>(name: "flow" | "layouts", use: Use<T>): Promise<T> {
    const { browser, peers } = (this.#running ??= await start());
    return withPage(browser, async (page) => {
      await page.goto(`${peers.url}${name}.html`);
      await page.waitForTimeout(REST);
      return use(page);
    });
  }

  async close(): Promise<void> {
    await this.#running?.browser.close();
    this.#running?.site.close();
    this.#running?.peers.close();
  }
}

/** A graph crosses as JSON: Playwright's own encoding takes seconds at 5,000 nodes. */
export function pictureOf(page: Page): Promise<string> {
  return page.evaluate(() => JSON.stringify(designer.picture()));
}
