/** Reads the work of each step of a gesture from a Chromium trace. */

import type { Page } from "playwright-core";

import { sum } from "./statistics";

/** Times are microseconds. `tdur` is the time for which the thread really ran. */
interface TraceEvent {
  name: string;
  ph: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

const CATEGORIES = [
  "-*",
  "__metadata",
  "blink.user_timing",
  "devtools.timeline",
  "disabled-by-default-devtools.timeline",
];

/** The tasks of the page's main thread and workers, and its rasterising, without those that lie inside another. */
function tasks(events: TraceEvent[], { pid, tid }: TraceEvent): TraceEvent[] {
  const own = events.filter((event) => event.pid === pid);
  const workers = own.filter(({ name, args }) => name === "thread_name" && args?.name?.startsWith("DedicatedWorker"));
  const threads = new Set([tid, ...workers.map((worker) => worker.tid)]);
  const work = own.filter(
    (event) =>
      event.ph === "X" && (event.name === "RasterTask" || (event.name === "RunTask" && threads.has(event.tid))),
  );
  const ends = new Map<number, number>();
  return work
    .sort((a, b) => a.ts - b.ts)
    .filter(({ tid, ts, dur = 0 }) => ts >= (ends.get(tid) ?? 0) && ends.set(tid, ts + dur));
}

/** Traces `act`, and gives the milliseconds of work from each `bench-step` mark to the next, or to `bench-end`. */
export async function workOfSteps(page: Page, act: () => Promise<void>): Promise<number[]> {
  const browser = page.context().browser();
  if (!browser) throw new Error("the page has no browser");
  await browser.startTracing(page, { categories: CATEGORIES });
  let trace;
  try {
    await act();
  } finally {
    trace = await browser.stopTracing();
  }
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] };
  const marks = traceEvents
    .filter(({ name }) => name === "bench-step" || name === "bench-end")
    .sort((a, b) => a.ts - b.ts);
  if (marks[0] === undefined || marks.at(-1)?.name !== "bench-end") throw new Error("the trace is incomplete");
  const all = tasks(traceEvents, marks[0]);
  if (all.length === 0) throw new Error("the trace has no tasks");
  // A task belongs to the step in which it ends, since the one that handles an event starts before its mark.
  const between = (from: number, to: number): TraceEvent[] =>
    all.filter(({ ts, dur = 0 }) => ts + dur >= from && ts + dur < to);
  return marks
    .slice(0, -1)
    .map(({ ts }, step) => sum(between(ts, marks[step + 1]?.ts ?? ts).map(({ tdur, dur = 0 }) => tdur ?? dur)) / 1000);
}
