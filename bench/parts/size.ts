/** What a first visit downloads until a topology is on the canvas, and what the headless entry does. */

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { generated } from "../lib/inputs";
import type { Lab } from "../lib/lab";
import { ROOT, options } from "../lib/options";
import { sum } from "../lib/statistics";
import { type Row, capped, kb, leftOut, within } from "../lib/table";

const gzipped = (path: string): number => gzipSync(readFileSync(path), { level: 9 }).length;

/** The files that a portal's first visit has asked for once a topology is drawn, and then once it can be edited. */
function downloads(lab: Lab): Promise<{ drawn: string[]; usable: string[] }> {
  return lab.beforeSite(async (page, url) => {
    const asked = new Set<string>();
    const isTools = (path: string): boolean => path.includes("_tools-");
    let release = (): void => undefined;
    const released = new Promise<void>((resolve) => (release = resolve));
    await page.route(`${url}**`, async (route) => {
      const path = new URL(route.request().url()).pathname.slice(new URL(url).pathname.length);
      // Held back, they cannot have helped to draw.
      if (isTools(path)) await released;
      if (path !== "portal.html") asked.add(path);
      // The page may have closed by now.
      await route.continue().catch(() => undefined);
    });
    await page.goto(`${url}portal.html`);
    await page.evaluate((files) => {
      document.body.append(document.createElement("tosca-designer"));
      void designer.element().load(files);
    }, generated(20));
    await page.locator(".card, .far:not([hidden])").first().waitFor({ state: "attached" });
    const drawn = [...asked];
    release();
    await page.evaluate(() => designer.ready());
    // The YAML pane comes later still.
    return { drawn, usable: [...drawn, ...[...asked].filter(isTools)] };
  });
}

export async function* size(lab: Lab): AsyncGenerator<Row> {
  const { drawn, usable } = await downloads(lab);
  const total = (paths: string[]): number => sum(paths.map((path) => gzipped(join(options.dist, path))));
  for (const path of usable) console.error(`    ${kb(total([path])).padStart(9)}  ${path}`);
  const peer = options.hasPeers
    ? { name: "elkjs alone", value: gzipped(join(ROOT, "bench/node_modules/elkjs/lib/elk.bundled.js")) }
    : leftOut("elkjs alone");
  const work = "Download until a topology is drawn, gzipped";
  yield { ...within(work, kb, total(drawn), peer), ...capped(work, kb, total(drawn), 1200e3) };
  yield within("Download until it can be edited, gzipped", kb, total(usable), peer);
  const headless = readdirSync(options.dist).filter((name) => name.includes("headless"));
  const forCheck = headless.filter((name) => !name.includes("_tools-"));
  yield capped("Download of the headless entry for a check, gzipped", kb, total(forCheck), 700e3);
  yield within("Download of the headless entry for anything else, gzipped", kb, total(headless), peer);
}
