/** The work in a frame of a drag, a pan and a zoom, beside React Flow's. */

import type { Graph } from "../../app/js/api";
import { type Point, bounds, middle } from "../lib/geometry";
import { type Cost, GESTURES, type Gesture, type Hand, perform } from "../lib/gestures";
import { generated, nodes } from "../lib/inputs";
import { type Lab, pictureOf } from "../lib/lab";
import { options } from "../lib/options";
import { FRAME, type Row, faster, leftOut, ms, within } from "../lib/table";
import type { Settings } from "../pages/flow";
import type { Camera, Picture } from "../pages/stage";

const VIEWS = ["all in view", "zoomed in"] as const;
type View = (typeof VIEWS)[number];

/** The best of these counts, for each gesture. With all in view, there is nothing to cull. */
const SETTINGS: Record<View, Settings[]> = {
  "all in view": [{ culls: false, isLayered: false }],
  "zoomed in": [
    { culls: false, isLayered: false },
    { culls: true, isLayered: false },
    { culls: true, isLayered: true },
  ],
};

const WHEEL_RATE = { ours: 0.0018, flow: 0.002 * Math.LN2 };
const STEPS = 10;
/** Above 1,000 nodes, one of React Flow's frames can take seconds. */
const flowSteps = (size: number): number => (size > 1000 ? 2 : size > 100 ? 4 : STEPS);

interface Case {
  view: View;
  gesture: Gesture;
  camera: Camera;
  ours: Cost;
  theirs?: Cost;
}

/** The node in the middle of the drawing, and its nearest neighbour. */
function central(graph: Graph): Hand["nodes"] {
  const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
  const around = (point: Point): Graph["nodes"] =>
    graph.nodes.toSorted((a, b) => distance(middle(a), point) - distance(middle(b), point));
  const [held] = around(middle(bounds(graph.nodes)));
  const other = held && around(middle(held))[1];
  if (!held || !other) throw new Error("the graph has fewer than two nodes");
  return [held.name, other.name];
}

function measureOurs(lab: Lab, size: number): Promise<{ picture: string; held: Hand["nodes"]; cases: Case[] }> {
  return lab.designer(generated(size), async (page) => {
    await page.locator(".cm-content").waitFor();
    const picture = await pictureOf(page);
    const held = central((JSON.parse(picture) as Picture).graph);
    const cases: Case[] = [];
    for (const view of VIEWS) {
      for (const gesture of GESTURES) {
        await page.evaluate(
          (node) => (node ? designer.element().reveal([node]) : designer.element().fit()),
          view === "zoomed in" && held[0],
        );
        const camera = await page.evaluate(() => designer.picture().camera);
        cases.push({
          view,
          gesture,
          camera,
          ours: await perform(page, gesture, { nodes: held, wheelRate: WHEEL_RATE.ours, steps: STEPS }),
        });
      }
    }
    return { picture, held, cases };
  });
}

async function measureFlow(lab: Lab, picture: string, hand: Hand, cases: Case[]): Promise<void> {
  for (const view of VIEWS) {
    const viewed = cases.filter((one) => one.view === view);
    for (const settings of SETTINGS[view]) {
      await lab.peer("flow", async (page) => {
        const shown = JSON.stringify({ ...(JSON.parse(picture) as Picture), camera: viewed[0]?.camera });
        await page.evaluate(([shown, settings]) => flow.open(JSON.parse(shown) as Picture, settings), [
          shown,
          settings,
        ] as const);
        for (const one of viewed) {
          await page.evaluate(([camera, settings]) => flow.look(camera, settings), [one.camera, settings] as const);
          const cost = await perform(page, one.gesture, hand);
          if (!one.theirs || cost.work < one.theirs.work) one.theirs = cost;
        }
      });
    }
  }
}

function workRow(title: string, { ours, theirs }: Case): Row {
  if (!theirs) return faster(`${title}: work in a frame`, ours.work, leftOut("React Flow"));
  // One late frame in ten is allowed for.
  const misses = theirs.interval > FRAME * 1.1;
  return faster(
    `${title}: work in a frame`,
    ours.work,
    { name: `React Flow, at ${Math.round((1000 / theirs.interval) * 10) / 10} Hz`, value: theirs.work },
    misses ? 5 : 1,
  );
}

export async function* frames(lab: Lab): AsyncGenerator<Row> {
  const base = await measureOurs(lab, 100);
  const larger = options.sizes.filter((size) => size > 100);
  for (const size of larger.length > 0 ? larger : options.sizes) {
    const { picture, held, cases } = size === 100 ? base : await measureOurs(lab, size);
    if (options.hasPeers)
      await measureFlow(lab, picture, { nodes: held, wheelRate: WHEEL_RATE.flow, steps: flowSteps(size) }, cases);
    for (const [index, one] of cases.entries()) {
      const title = `${one.gesture.replace(/^./, (first) => first.toUpperCase())}, ${nodes(size)}, ${one.view}`;
      yield workRow(title, one);
      yield within(
        `${title}: frame interval`,
        ms,
        one.ours.interval,
        { name: "ours at 100", value: base.cases[index]?.ours.interval ?? NaN },
        1.5,
      );
    }
  }
}
