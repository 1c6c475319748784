/** Runs the parts that are asked for, and prints their table. `scripts/bench` builds and starts it. */

import { Lab } from "./lib/lab";
import { options } from "./lib/options";
import { type Row, table, unmeasured } from "./lib/table";
import { versions } from "./lib/versions";
import { cli } from "./parts/cli";
import { edit } from "./parts/edit";
import { frames } from "./parts/frames";
import { growth } from "./parts/growth";
import { layout } from "./parts/layout";
import { legibility } from "./parts/legibility";
import { lsp } from "./parts/lsp";
import { memory } from "./parts/memory";
import { open } from "./parts/open";
import { size } from "./parts/size";

const PARTS = { cli, growth, lsp, open, frames, layout, legibility, edit, size, memory };

const lab = new Lab();
const rows: Row[] = [];
for (const name of options.parts) {
  const start = performance.now();
  console.error(`==> Measuring: ${name}`);
  try {
    for await (const row of PARTS[name](lab)) rows.push(row);
  } catch (error) {
    console.error(error);
    rows.push(unmeasured(`The rest of \`${name}\``, "it failed"));
    process.exitCode = 1;
  }
  console.error(`    ${((performance.now() - start) / 1000).toFixed(0)} s`);
}
await lab.close();
console.log(`${table(rows)}\n\n${versions(lab.browserVersion)}`);
