/** From text to a drawing, beside React Flow drawing the same graph from the designer's positions. */

import { type Workspace, generated, largest, nodes, withNeighbours } from "../lib/inputs";
import { type Lab, pictureOf } from "../lib/lab";
import { options } from "../lib/options";
import { median, repeat } from "../lib/statistics";
import { type Row, faster, leftOut } from "../lib/table";
import type { Picture } from "../pages/stage";

function flowTime(lab: Lab, picture: string): Promise<number> {
  return lab.peer("flow", (page) =>
    page.evaluate((picture) => flow.open(JSON.parse(picture) as Picture, { culls: false, isLayered: false }), picture),
  );
}

async function race(lab: Lab, title: string, workspace: Workspace, factor?: number): Promise<Row> {
  const runs = await repeat(async () => {
    const { ours, picture } = await lab.designer(workspace, async (page, { drawn }) => ({
      ours: drawn,
      picture: await pictureOf(page),
    }));
    return { ours, theirs: options.hasPeers ? await flowTime(lab, picture) : NaN };
  });
  const peer = options.hasPeers
    ? { name: "React Flow", value: median(runs.map(({ theirs }) => theirs)) }
    : leftOut("React Flow");
  return faster(`Text to drawing, ${title}`, median(runs.map(({ ours }) => ours)), peer, factor);
}

export async function* open(lab: Lab): AsyncGenerator<Row> {
  for (const size of options.sizes) yield race(lab, nodes(size), generated(size), size >= 1000 ? 3 : undefined);
  for (const file of largest("nodes", 2)) yield race(lab, `${file.title}, ${nodes(file.nodes)}`, withNeighbours(file));
}
