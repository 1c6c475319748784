/** Drags, pans and zooms with real mouse events, one for each frame. */

import type { Page } from "playwright-core";

import type { Box } from "../pages/stage";
import { middle } from "./geometry";
import { options } from "./options";
import { median, sum } from "./statistics";
import { workOfSteps } from "./trace";

export const GESTURES = ["drag", "pan", "zoom"] as const;
export type Gesture = (typeof GESTURES)[number];

export interface Hand {
  /** The node under the pointer, and one beside it by which to tell a drag from a pan. */
  nodes: [held: string, other: string];
  /** The logarithm of the zoom for each unit of the wheel, on this side. */
  wheelRate: number;
  /** Frames in each run. */
  steps: number;
}

/** Milliseconds, for one frame. */
export interface Cost {
  work: number;
  interval: number;
}

const PIXELS_A_STEP = 12;
const LOG_ZOOM_A_STEP = 0.08;
/** Steps before the gesture turns back. */
const SWING = { drag: 10, pan: 10, zoom: 4 };
/** Steps that start the gesture, and are not measured. */
const LEAD = 2;

const differ = (a: Box | undefined, b: Box | undefined): boolean =>
  !a || !b || Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.width - b.width) > 0.1;

/** One unbroken gesture, cut into runs. */
export async function perform(page: Page, gesture: Gesture, { nodes, wheelRate, steps }: Hand): Promise<Cost> {
  const locate = (): Promise<(Box | undefined)[]> =>
    page.evaluate((nodes) => nodes.map((node) => stage.locate(node)), nodes);
  await page.evaluate(() => stage.calm());
  const [held, other] = await locate();
  if (!held) throw new Error(`${nodes[0]} is not drawn`);
  const start = middle(held);
  const button = gesture === "pan" ? "middle" : "left";
  const swing = SWING[gesture];
  const reach = (step: number): number => swing - Math.abs((step % (2 * swing)) - swing);
  const move = (step: number): Promise<void> =>
    gesture === "zoom"
      ? page.mouse.wheel(0, ((reach(step) - reach(step - 1)) * LOG_ZOOM_A_STEP) / wheelRate)
      : page.mouse.move(start.x + reach(step) * PIXELS_A_STEP, start.y + (reach(step) * PIXELS_A_STEP) / 2);

  await page.mouse.move(start.x, start.y);
  if (gesture !== "zoom") await page.mouse.down({ button });
  for (let step = 1; step <= LEAD; step += 1) await move(step);
  await page.evaluate(() => stage.calm());
  const [heldNow, otherNow] = await locate();
  if (!differ(held, heldNow) || differ(other, otherNow) === (gesture === "drag"))
    throw new Error(`the mouse did not ${gesture} at ${nodes[0]}`);

  const total = steps * options.runs;
  let intervals: number[] = [];
  const work = await workOfSteps(page, async () => {
    const stop = await page.evaluateHandle(() => stage.watchSteps());
    for (let step = 1; step <= total; step += 1) await move(LEAD + step);
    intervals = await stop.evaluate((stop) => stop());
  });
  if (work.length !== total) throw new Error(`the page saw ${work.length} of ${total} steps of a ${gesture}`);
  if (gesture !== "zoom") {
    await page.mouse.move(start.x, start.y);
    await page.mouse.up({ button });
  }

  const ofRuns = (values: number[]): number =>
    median(Array.from({ length: options.runs }, (_, run) => sum(values.slice(run * steps, (run + 1) * steps)) / steps));
  return { work: ofRuns(work), interval: ofRuns(intervals) };
}
