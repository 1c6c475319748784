/** The WebAssembly's memory. It never shrinks, so its size is its peak. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "playwright-core";

import type { Operation } from "../../app/js/api";
import { generated, nodes } from "../lib/inputs";
import type { Lab } from "../lib/lab";
import { ROOT, options } from "../lib/options";
import { type Row, capped, count, mb, within } from "../lib/table";

const EDITS = 1000;
const ROUND = 5;

function historyLength(): number {
  const found = /const HISTORY: usize = ([\d_]+)/.exec(
    readFileSync(join(ROOT, "core/crates/syntax/src/source/limits.rs"), "utf8"),
  )?.[1];
  if (!found) throw new Error("limits.rs does not give the history's length");
  return Number(found.replaceAll("_", ""));
}

/** Five edits that leave the topology as large as it was. Each round has a new name, which a cache might keep. */
function round(index: number, size: number): Operation[] {
  const [node, stack] = [`extra_${index}`, index % (size / 5)];
  const wire = { source: node, requirement: "host", target: `machine_${stack}` };
  return [
    { op: "add_node", name: node, type: "tosca.nodes.WebServer" },
    { op: "connect", ...wire },
    { op: "set_property", node: `dbms_${stack}`, name: "port", value: 7000 + index },
    { op: "disconnect", ...wire },
    { op: "remove_node", node },
  ];
}

async function bytesAfter(page: Page, size: number, firstRound: number, rounds: number): Promise<number> {
  await page.locator(".cm-content").waitFor();
  const ops = Array.from({ length: rounds }, (_, index) => round(firstRound + index, size)).flat();
  await page.evaluate((ops) => designer.applyAll(ops), ops);
  return page.evaluate(() => designer.memory());
}

export async function* memory(lab: Lab): AsyncGenerator<Row> {
  const { largest, reference } = options;
  const peak = await lab.designer(generated(largest), (page) => bytesAfter(page, largest, 0, 1));
  yield capped(`WebAssembly memory, ${nodes(largest)}, opened and edited`, mb, peak, 300e6);

  const filling = Math.ceil(historyLength() / ROUND) + 1;
  yield lab.designer(generated(reference), async (page) => {
    const full = await bytesAfter(page, reference, 0, filling);
    const later = await bytesAfter(page, reference, filling, EDITS / ROUND);
    return within(
      `WebAssembly memory, ${nodes(reference)}, ${count(EDITS)} edits after the history is full`,
      mb,
      later,
      { name: "ours before them", value: full },
      1.05,
    );
  });
}
