/** What a first visit downloads until a topology is on the canvas, and what the headless entry does. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { generated } from "../lib/inputs";
import type { Lab } from "../lib/lab";
import { ROOT, options } from "../lib/options";
import { sum } from "../lib/statistics";
import { type Row, capped, kb, leftOut, within } from "../lib/table";

/** Each answer is held back this long, so that a file which nothing waits for cannot arrive in time to be counted. */
const LATENCY = 1500;

const gzipped = (path: string): number => gzipSync(readFileSync(path), { level: 9 }).length;

/** The files that are asked for before the element is ready, or that arrive before the topology is drawn. */
function downloads(lab: Lab): Promise<string[]> {
  return lab.beforeSite(async (page, url) => {
    const log: { path: string; isEarly: boolean; hasArrived: boolean }[] = [];
    let isReady = false;
    await page.route(`${url}**`, async (route) => {
      const path =
        decodeURIComponent(new URL(route.request().url()).pathname.slice(new URL(url).pathname.length)) || "index.html";
      const entry = { path, isEarly: !isReady, hasArrived: false };
      log.push(entry);
      await setTimeout(LATENCY);
      entry.hasArrived = true;
      // The page may have closed by now.
      await route.continue().catch(() => undefined);
    });
    await page.goto(url);
    await page.evaluate(() => designer.ready());
    isReady = true;
    await page.evaluate((files) => designer.open(files), generated(20));
    return [...new Set(log.filter(({ isEarly, hasArrived }) => isEarly || hasArrived).map(({ path }) => path))];
  });
}

export async function* size(lab: Lab): AsyncGenerator<Row> {
  const files = (await downloads(lab)).map((path) => ({ path, bytes: gzipped(join(options.dist, path)) }));
  for (const { path, bytes } of files) console.error(`    ${kb(bytes).padStart(9)}  ${path}`);
  const [work, total] = ["Download until the canvas is usable, gzipped", sum(files.map(({ bytes }) => bytes))];
  const peer = options.hasPeers
    ? { name: "elkjs alone", value: gzipped(join(ROOT, "bench/node_modules/elkjs/lib/elk.bundled.js")) }
    : leftOut("elkjs alone");
  yield { ...within(work, kb, total, peer), ...capped(work, kb, total, 1200e3) };
  const headless = sum(["headless.js", "tosca-headless_bg.wasm"].map((path) => gzipped(join(options.dist, path))));
  yield capped("Download of the headless entry, gzipped", kb, headless, 700e3);
}
