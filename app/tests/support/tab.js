/**
 * A page with a server of its own. Loading the site takes longer than most tests do, so a tab in which a test has done
 * only what a person can is emptied, and goes to the next test.
 */

import { serveWithoutWorker } from "./site.js";

/** What these leave in a page cannot be taken out again. */
const LASTING = ["addInitScript", "addScriptTag", "addStyleTag", "emulateMedia", "evaluate", "exposeFunction", "route"];
const EVENTS = ["console", "dialog", "download", "filechooser", "pageerror"];

/** Runs in the page. Its address changes, so that a visit to the old one loads it anew. */
async function empty() {
  await Promise.all([...document.querySelectorAll("tosca-designer")].map((designer) => designer.stored()));
  document.body.replaceChildren();
  await new Promise((resolve) => setTimeout(resolve, 10));
  for (const { name } of await indexedDB.databases())
    await new Promise((resolve) => (indexedDB.deleteDatabase(name).onsuccess = resolve));
  localStorage.clear();
  sessionStorage.clear();
  history.replaceState(null, "", "?empty");
}

function refill([url, body]) {
  history.replaceState(null, "", url);
  document.body.innerHTML = body;
}

export class Tab {
  #isSpoilt = false;
  #files;
  /** The address that was last loaded, and its body as it came. */
  #loaded;

  static async open(context) {
    return new Tab(...(await Promise.all([context.newPage(), serveWithoutWorker()])));
  }

  constructor(page, server) {
    this.page = page;
    this.server = server;
    this.#files = { ...server.files };
    // The fixtures' own scripts leave nothing behind.
    page.evaluateCleanly = page.evaluate.bind(page);
    for (const name of LASTING) {
      const method = page[name].bind(page);
      page[name] = (...values) => {
        this.spoil();
        return method(...values);
      };
    }
  }

  spoil() {
    this.#isSpoilt = true;
  }

  /** Shows a page of its server, with nothing stored. */
  async show(path) {
    const url = this.server.url + path;
    if (this.page.url() === `${url}?empty`) return this.page.evaluateCleanly(refill, this.#loaded);
    await this.page.goto(url);
    this.#loaded = [url, await this.page.evaluateCleanly(() => document.body.innerHTML)];
  }

  /** Resolves to whether another test can have it. */
  async empty() {
    const { page, server } = this;
    if (this.#isSpoilt || page.isClosed() || page.url() !== this.#loaded?.[0]) return false;
    for (const event of EVENTS) page.removeAllListeners(event);
    await page.evaluateCleanly(empty);
    await page.mouse.up();
    await page.mouse.move(0, 0);
    Object.assign(server, { files: { ...this.#files }, requests: [] });
    return true;
  }

  async close() {
    await this.page.close();
    this.server.close();
  }
}
