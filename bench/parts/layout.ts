/** Automatic layout: its time beside dagre's and elkjs's, and what it looks like. */

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";

import type { Graph } from "../../app/js/api";
import { placedByDagre } from "../lib/dagre";
import { bounds, crossings, links, overlaps } from "../lib/geometry";
import { corpus, generated, nodes, written } from "../lib/inputs";
import { type Lab, pictureOf } from "../lib/lab";
import { options } from "../lib/options";
import { median, repeat, sum } from "../lib/statistics";
import { type Peer, type Row, capped, count, faster, leftOut, within } from "../lib/table";
import type { Picture } from "../pages/stage";

/** The keys under which other tools store positions, which the designer would use instead of its own. */
const STORED_POSITION = /^(\s+)(x|y|a4c_edit_[xy]):/gm;

async function peerTime(lab: Lab, name: "dagre" | "elkjs", picture: string): Promise<Peer> {
  if (!options.hasPeers) return leftOut(name);
  const once = (): Promise<number> =>
    lab.peer("layouts", (page) =>
      page.evaluate(([name, picture]) => layouts[name]((JSON.parse(picture) as Picture).graph), [
        name,
        picture,
      ] as const),
    );
  return { name, value: median(await repeat(once)) };
}

async function* speed(lab: Lab): AsyncGenerator<Row> {
  const [workspace, work] = [generated(options.reference), `Layout in the page, ${nodes(options.reference)}`];
  const runs = await repeat(() =>
    lab.designer(workspace, async (page) => ({
      time: await page.evaluate(() => designer.layoutTime()),
      picture: await pictureOf(page),
    })),
  );
  for (const name of ["dagre", "elkjs"] as const) {
    const peer = await peerTime(lab, name, runs[0]?.picture ?? "");
    yield faster(work, median(runs.map(({ time }) => time)), peer, 10);
  }
}

/** Nothing for a file that the command refuses. */
function graphOf(path: string, ...flags: string[]): Graph | undefined {
  const { status, stdout, stderr, error } = spawnSync(options.cli, ["graph", path, "--format", "json", ...flags], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0 && status !== 1) throw error ?? new Error(`tosca graph failed on ${path}: ${stderr}`);
  return status === 0 ? (JSON.parse(stdout) as Graph) : undefined;
}

function laidOutAfresh(path: string): Graph | undefined {
  const text = readFileSync(path, "utf8");
  const bare = text.replace(STORED_POSITION, "$1unused_$2:");
  return bare === text ? graphOf(path) : graphOf(written({ [basename(path)]: bare }), "--import-path", dirname(path));
}

function* looks(): Generator<Row> {
  for (const size of options.sizes) {
    const graph = graphOf(written(generated(size)));
    if (!graph) throw new Error("tosca graph refused the generated topology");
    const { width, height } = bounds(graph.nodes);
    const target = { text: "1:3 to 3:1", isMet: Math.max(width / height, height / width) <= 3 };
    yield capped(`Layout, ${nodes(size)}: overlaps`, count, overlaps(graph), 0);
    yield { work: `Layout, ${nodes(size)}: shape`, ours: `${(width / height).toFixed(2)}:1`, target };
  }

  const graphs = corpus()
    .flatMap((file) => (file.nodes > 1 && laidOutAfresh(file.path)) || [])
    .filter((graph) => links(graph).length > 0);
  const work = `Layout, ${graphs.length} real topologies`;
  const ours = graphs.map(crossings);
  const theirs = options.hasPeers ? graphs.map((graph) => crossings(placedByDagre(graph))) : undefined;
  yield capped(`${work}: overlaps`, count, sum(graphs.map(overlaps)), 0);
  yield within(
    `${work}: crossings`,
    count,
    sum(ours),
    theirs ? { name: "dagre", value: sum(theirs) } : leftOut("dagre"),
    1,
  );
  if (!theirs) return;
  const files = (sign: number): number =>
    ours.filter((own, index) => Math.sign(own - (theirs[index] ?? own)) === sign).length;
  yield {
    work: `${work}: files with fewer crossings than the other`,
    ours: count(files(-1)),
    peer: `dagre: ${count(files(1))}`,
  };
}

export async function* layout(lab: Lab): AsyncGenerator<Row> {
  yield* speed(lab);
  yield* looks();
}
