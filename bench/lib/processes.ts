/** The time and memory of whole processes. */

import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";

import type { Command, Timing } from "../timer";
import { BUILD, options } from "./options";
import { median } from "./statistics";

/** Peers follow URL imports, so they get no network where the system can take it away. */
const OFFLINE =
  [
    ["unshare", "-n"],
    ["unshare", "-rn"],
  ].find(([program = "", ...args]) => spawnSync(program, [...args, "true"]).status === 0) ?? [];

/** Runs the commands in turns. */
export function timed(commands: Command[]): Timing[] {
  const [program = "", ...args] = [
    ...OFFLINE,
    process.execPath,
    join(BUILD, "timer.js"),
    String(options.runs),
    JSON.stringify(commands),
  ];
  return JSON.parse(execFileSync(program, args, { encoding: "utf8" })) as Timing[];
}

/** Peak resident bytes, or nothing if there is no `time` program. */
export function peakMemory(command: Command): number | undefined {
  const [flags, pattern, unit] =
    process.platform === "darwin" ? [["-l"], /(\d+) +maximum resident/, 1] : [["-f", "peak %M"], /^peak (\d+)$/m, 1024];
  const peaks = Array.from({ length: options.runs }, () => {
    const { error, stderr } = spawnSync("time", [...flags, ...command], {
      encoding: "utf8",
      stdio: ["ignore", "ignore", "pipe"],
    });
    return error ? NaN : Number(pattern.exec(stderr)?.[1]) * unit;
  });
  return peaks.every((peak) => peak > 0) ? median(peaks) : undefined;
}
