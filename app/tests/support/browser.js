/** Lets the tests of a worker share one browser process, in which the WebAssembly is compiled once, and a spare tab. */

import { test as base } from "@playwright/test";

import { Driver } from "./driver.js";
import { Tab } from "./tab.js";

export const test = base.extend({
  /** Whether the test needs a context to itself: to count a process's memory, or to set the clock for good. */
  alone: [false, { option: true }],
  /** Whether it needs a tab that has loaded nothing yet. `FRESH_TABS=1` gives one to every test. */
  fresh: [process.env.FRESH_TABS === "1", { option: true }],
  /** A context with one idle designer, for as long as which the browser keeps the compiled code. */
  shared: [
    async ({ browser }, use) => {
      const context = await browser.newContext({ hasTouch: false });
      const shared = { context, keeper: await Tab.open(context), tab: undefined };
      await new Driver(shared.keeper.page).visit(shared.keeper.server.url);
      context.clock.install = () => Promise.reject(new Error("Other tests share this clock. Use `alone`."));
      const newCDPSession = context.newCDPSession.bind(context);
      context.newCDPSession = (page) => {
        shared.tab?.spoil();
        return newCDPSession(page);
      };
      await use(shared);
      await Promise.all([shared.keeper.close(), shared.tab?.close()]);
      await context.close();
    },
    { scope: "worker" },
  ],
  context: async ({ browser, shared, alone, hasTouch, permissions, actionTimeout }, use) => {
    if (alone || hasTouch) {
      const own = await browser.newContext();
      await use(own);
      return own.close();
    }
    const { context } = shared;
    context.setDefaultTimeout(actionTimeout);
    await context.clearPermissions();
    if (permissions) await context.grantPermissions(permissions);
    await use(context);
    for (const event of ["console", "weberror", "request"]) context.removeAllListeners(event);
    await context.setOffline(false);
  },
  tab: async ({ context, shared, fresh, viewport }, use, info) => {
    const isKept = context === shared.context && !fresh;
    const tab = isKept ? (shared.tab ??= await Tab.open(context)) : await Tab.open(context);
    await tab.page.setViewportSize(viewport);
    await use(tab);
    const kept = [tab, shared.tab, shared.keeper].map((tab) => tab?.page);
    await Promise.all(context.pages().map((page) => kept.includes(page) || page.close()));
    if (isKept && info.status === "passed" && (await tab.empty())) return;
    if (isKept) shared.tab = undefined;
    await tab.close();
  },
  page: ({ tab }, use) => use(tab.page),
});
