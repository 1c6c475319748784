/** Automatic layout of generated topologies: its time beside elkjs's, and its shape. */

import { drawingOf } from "../lib/drawings";
import { bounds, overlaps } from "../lib/geometry";
import { generated, nodes, written } from "../lib/inputs";
import { type Lab, pictureOf } from "../lib/lab";
import { options } from "../lib/options";
import { median, repeat } from "../lib/statistics";
import { type Peer, type Row, capped, count, faster, leftOut } from "../lib/table";
import type { Picture } from "../pages/stage";

async function elkTime(lab: Lab, picture: string): Promise<Peer> {
  if (!options.hasPeers) return leftOut("elkjs");
  const once = (): Promise<number> =>
    lab.peer("layouts", (page) =>
      page.evaluate((picture) => layouts.elkjs((JSON.parse(picture) as Picture).graph), picture),
    );
  return { name: "elkjs", value: median(await repeat(once)) };
}

async function speed(lab: Lab): Promise<Row> {
  const workspace = generated(options.reference);
  const runs = await repeat(() =>
    lab.designer(workspace, async (page) => ({
      time: await page.evaluate(() => designer.layoutTime()),
      picture: await pictureOf(page),
    })),
  );
  const ours = median(runs.map(({ time }) => time));
  const peer = await elkTime(lab, runs[0]?.picture ?? "");
  return faster(`Layout and routing in the page, ${nodes(options.reference)}`, ours, peer, 5);
}

export async function* layout(lab: Lab): AsyncGenerator<Row> {
  yield speed(lab);
  for (const size of options.sizes) {
    const drawing = drawingOf(written(generated(size)));
    if (!drawing) throw new Error("tosca graph refused the generated topology");
    const { width, height } = bounds(drawing.nodes);
    const target = { text: "1:3 to 3:1", isMet: Math.max(width / height, height / width) <= 3 };
    yield capped(`Layout, ${nodes(size)}: overlaps`, count, overlaps(drawing), 0);
    yield { work: `Layout, ${nodes(size)}: shape`, ours: `${(width / height).toFixed(2)}:1`, target };
  }
}
