/**
 * Lets the tests of a worker share one browser process, in which the WebAssembly is compiled once.
 * Each test still has its own pages and, since no server's port is used twice, its own storage.
 */

import { test as base } from "@playwright/test";

import { Driver } from "./driver.js";
import { serveWithoutWorker } from "./site.js";

export const test = base.extend({
  /** Whether the test needs a context to itself: to count a process's memory, or to set the clock for good. */
  alone: [false, { option: true }],
  /** A context with one idle designer, for as long as which the browser keeps the compiled code. */
  shared: [
    async ({ browser }, use) => {
      const [context, site] = await Promise.all([browser.newContext({ hasTouch: false }), serveWithoutWorker()]);
      const keeper = await context.newPage();
      await new Driver(keeper).visit(site.url);
      context.clock.install = () => Promise.reject(new Error("Other tests share this clock. Use `alone`."));
      await use({ context, keeper });
      await context.close();
      site.close();
    },
    { scope: "worker" },
  ],
  context: async ({ browser, shared, alone, hasTouch, permissions, actionTimeout }, use) => {
    if (alone || hasTouch) {
      const own = await browser.newContext();
      await use(own);
      return own.close();
    }
    const { context, keeper } = shared;
    context.setDefaultTimeout(actionTimeout);
    await context.clearPermissions();
    if (permissions) await context.grantPermissions(permissions);
    await use(context);
    for (const event of ["console", "weberror", "request"]) context.removeAllListeners(event);
    await Promise.all(context.pages().map((page) => page !== keeper && page.close()));
    await context.setOffline(false);
  },
  page: async ({ context, viewport }, use) => {
    const page = await context.newPage();
    await page.setViewportSize(viewport);
    await use(page);
  },
});
