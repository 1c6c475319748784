/**
 * Times whole processes: `node timer.js RUNS COMMANDS`, with the commands and the result as JSON.
 * It is a program of its own so that entering a network namespace is not part of any time.
 */

import { spawnSync } from "node:child_process";

export type Command = [program: string, ...args: string[]];

export interface Timing {
  times: number[];
  status: number | null;
  output: string;
}

const runs = Number(process.argv[2]);
const commands = JSON.parse(process.argv[3] ?? "[]") as Command[];

// The first run fills the file cache, and is not timed.
const timed = commands.map(([program, ...args]) => {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: Infinity });
  const timing: Timing = { times: [], status, output: error?.message ?? (stdout + stderr).slice(-2000) };
  return { program, args, timing };
});
for (let run = 0; run < runs; run += 1) {
  for (const { program, args, timing } of timed) {
    const start = performance.now();
    spawnSync(program, args, { stdio: "ignore" });
    timing.times.push(performance.now() - start);
  }
}
console.log(JSON.stringify(timed.map(({ timing }) => timing)));
