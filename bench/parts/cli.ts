/** `tosca check` as a whole process, beside other parsers, and `tosca plan` beside that. */

import { existsSync } from "node:fs";

import { generated, largest, nodes, written } from "../lib/inputs";
import { PEERS, options } from "../lib/options";
import { peakMemory, timed } from "../lib/processes";
import { median } from "../lib/statistics";
import { type Peer, type Row, capped, faster, kb, leftOut, mb, ms, unmeasured, within } from "../lib/table";
import { topology2, withOperations } from "../lib/templates";
import type { Command, Timing } from "../timer";

const check = (path: string): Command => [options.cli, "check", path];

/** A run that stops at an error has not done the work. Real files may have errors, for which the status is 1. */
function ourTime(timing: Timing | undefined, worstStatus = 0): number {
  if (timing?.status == null || timing.status > worstStatus) throw new Error(`tosca failed: ${timing?.output}`);
  return median(timing.times);
}

function race(path: string, name: string, command: Command, worstStatus = 0): [ours: number, peer: Peer] {
  const runsPeer = options.hasPeers && existsSync(command[0]);
  const [ours, theirs] = timed(runsPeer ? [check(path), command] : [check(path)]);
  const time = ourTime(ours, worstStatus);
  if (!theirs) return [time, options.hasPeers ? { name, missing: "not built" } : leftOut(name)];
  if (theirs.status === 0) return [time, { name, value: median(theirs.times) }];
  console.error(`${name} refused ${path}:\n${theirs.output}`);
  return [time, { name, missing: "refuses the file" }];
}

function plan(size: number): Row {
  const path = written(withOperations(size));
  const [planned, checked] = timed([[options.cli, "plan", path], check(path)]);
  const peer = { name: "our `tosca check`", value: ourTime(checked) };
  return within(`\`tosca plan\`, ${nodes(size)} with operations`, ms, ourTime(planned), peer, 3);
}

export function* cli(): Generator<Row> {
  const { reference } = options;
  for (const size of options.sizes) {
    const [path, work] = [written(generated(size)), `\`tosca check\`, ${nodes(size)}`];
    if (size === reference) {
      yield faster(work, ...race(path, "tosca-parser", [PEERS.toscaParser, "--template-file", path]), 50);
      const path2 = written(topology2(size));
      yield faster(`${work}, TOSCA 2.0`, ...race(path2, "Puccini", [PEERS.puccini, "compile", "-q", path2]), 10);
    }
    yield within(work, ms, ...race(path, "serde_yaml", [PEERS.serdeYaml, path]), size === reference ? 2 : undefined);
  }
  yield plan(reference);
  for (const { path, title, bytes } of largest("bytes", 3)) {
    yield within(
      `\`tosca check\`, ${title}, ${kb(bytes)}`,
      ms,
      ...race(path, "serde_yaml", [PEERS.serdeYaml, path], 1),
    );
  }

  const [work, peak] = [
    `\`tosca check\`, ${nodes(options.largest)}: peak memory`,
    peakMemory(check(written(generated(options.largest)))),
  ];
  yield peak ? capped(work, mb, peak, 150e6) : unmeasured(work, "there is no `time` program");
}
