/** Each command beside itself on ten times the input, in the shapes where a search per item would show. */

import { dirname, join } from "node:path";

import { type Workspace, generated, written } from "../lib/inputs";
import { options } from "../lib/options";
import { peakMemory, timed } from "../lib/processes";
import * as shapes from "../lib/shapes";
import { median } from "../lib/statistics";
import { type Row, count, mb, ms, unmeasured, within } from "../lib/table";
import { manyImports, manyTypes } from "../lib/templates";
import type { Command, Timing } from "../timer";

const MOST_GROWTH = 15;

const COMMANDS = {
  check: (path: string) => ["check", path],
  "check FOLDER": (path: string) => ["check", dirname(path)],
  fix: (path: string) => ["fix", path],
  convert: (path: string) => [
    "convert",
    path,
    "--to",
    "tosca_2_0",
    "--output",
    join(dirname(path), "out/service.yaml"),
  ],
};

interface Shape {
  command: keyof typeof COMMANDS;
  noun: string;
  /** The smaller size, as a part of the reference size. */
  share: number;
  make: (size: number) => Workspace;
  /** The exit status of a run that did the work. */
  status?: number;
  showsMemory?: boolean;
}

const SHAPES: Shape[] = [
  { command: "check", noun: "nodes", share: 1, make: generated, showsMemory: true },
  { command: "check", noun: "types", share: 1, make: manyTypes, showsMemory: true },
  { command: "check", noun: "imports", share: 0.1, make: manyImports, showsMemory: true },
  { command: "check", noun: "URL imports with copies", share: 0.1, make: shapes.copiedImports },
  { command: "check", noun: "faulty nodes on one line", share: 0.4, make: shapes.oneLine, status: 1 },
  { command: "check FOLDER", noun: "blueprints of one plugin", share: 0.03, make: shapes.sharedPlugin },
  { command: "check FOLDER", noun: "templates of one profile", share: 0.03, make: shapes.sharedProfile },
  { command: "fix", noun: "maps of requirements", share: 0.4, make: shapes.requirementMaps },
  { command: "fix", noun: "values in curly quotes", share: 0.4, make: shapes.curlyQuotes },
  { command: "convert", noun: "files", share: 0.1, make: shapes.oneTypeFiles },
  { command: "convert", noun: "calls", share: 1, make: shapes.manyCalls },
];

function* rows({ command, noun, share, make, status = 0, showsMemory }: Shape): Generator<Row> {
  const size = Math.ceil(options.reference * share);
  const run = (size: number): Command => [options.cli, ...COMMANDS[command](written(make(size)))];
  const time = (timing: Timing | undefined): number => {
    if (timing?.status !== status) throw new Error(`tosca ${command} failed on ${noun}: ${timing?.output}`);
    return median(timing.times);
  };
  const [small, large] = [run(size), run(size * 10)];
  const [work, name] = [`\`tosca ${command}\`, ${count(size * 10)} ${noun}`, `ours at ${count(size)}`];
  const [before, after] = timed([small, large]);
  yield within(work, ms, time(after), { name, value: time(before) }, MOST_GROWTH);
  if (!showsMemory) return;
  const [less, more] = [peakMemory(small), peakMemory(large)];
  yield less && more
    ? within(`${work}: peak memory`, mb, more, { name, value: less }, MOST_GROWTH)
    : unmeasured(`${work}: peak memory`, "there is no `time` program");
}

export function* growth(): Generator<Row> {
  for (const shape of SHAPES) yield* rows(shape);
  const check = (size: number | "beside"): Command => [options.cli, "check", written(shapes.inRepository(size))];
  const [beside, among] = timed([check("beside"), check(800)]).map((timing) => {
    if (timing.status !== 0) throw new Error(`tosca check failed in a repository: ${timing.output}`);
    return median(timing.times);
  });
  const peer = { name: "ours with its imports beside it", value: beside ?? NaN };
  yield within("`tosca check`, a template in a repository of 800 files", ms, among ?? NaN, peer, 3);
}
