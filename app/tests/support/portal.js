/** Fixtures for tests that play the host: servers of their own, and a page to put designers in. */

import { expect } from "@playwright/test";

import { test as base } from "./browser.js";
import { Driver } from "./driver.js";
import { STACK } from "./fixtures.js";
import { serve } from "./site.js";

export const WIRE = { op: "connect", source: "dbms", requirement: "host", target: "vm" };

/** A driver for one of several designers. */
export function driverOf(page, element) {
  return Object.assign(new Driver(page), { element });
}

class Portal {
  #count = 0;

  constructor(page, server) {
    this.page = page;
    this.server = server;
  }

  /** Adds a designer with these attributes, and waits for it. `heard()` lists its events. */
  async add(attributes = {}, value = STACK, parent = "body") {
    const id = `designer-${(this.#count += 1)}`;
    const make = ([attributes, value, parent]) => {
      const element = document.createElement("tosca-designer");
      for (const [name, text] of Object.entries(attributes)) element.setAttribute(name, text);
      if (value !== null) element.value = value;
      element.heard = [];
      for (const name of ["change", "select", "save", "progress", "action"])
        element.addEventListener(name, ({ detail }) => element.heard.push([name, detail]));
      document.querySelector(parent).append(element);
      return element.ready;
    };
    await this.page.evaluateCleanly(make, [{ id, ...attributes }, value, parent]);
    const designer = driverOf(this.page, this.page.locator(`#${id}`));
    return Object.assign(designer, {
      heard: async (wanted) =>
        (await designer.read("heard")).filter(([name]) => name === wanted).map(([, detail]) => detail),
      set: (name, text) =>
        designer.element.evaluate(
          (element, [name, text]) => (text === null ? element.removeAttribute(name) : element.setAttribute(name, text)),
          [name, text],
        ),
      codes: async () => (await designer.read("diagnostics")).map(({ code }) => code),
    });
  }

  /** Gives the host page a style sheet, in the way that its policy allows. */
  async style(css) {
    const path = `host-${(this.#count += 1)}.css`;
    this.server.files[path] = css;
    await this.page.addStyleTag({ url: path });
  }
}

export const test = base.extend({
  /** Starts servers, and stops them after the test. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find a fixture's needs.
  start: async ({}, use) => {
    const all = [];
    await use(async (options) => all[all.push(await serve(options)) - 1]);
    for (const server of all) server.close();
  },
  /** Errors and warnings in any page, policy violations among them. A test empties it of those that it expects. */
  errors: [
    async ({ page }, use) => {
      const [context, errors] = [page.context(), []];
      context.on("weberror", (error) => errors.push(error.error().message));
      context.on("console", (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  portal: async ({ tab }, use) => {
    await tab.show("portal.html");
    await use(new Portal(tab.page, tab.server));
  },
});

export { expect, STACK };
