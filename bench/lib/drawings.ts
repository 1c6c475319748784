/** What `tosca graph` draws. */

import { spawnSync } from "node:child_process";

import type { Graph } from "../../app/js/api";
import { options } from "./options";

export interface Drawing extends Graph {
  /** An edge that is not drawn has no route. */
  edges: (Graph["edges"][number] & { route?: [x: number, y: number][] | null })[];
}

/** Nothing for a file that the command refuses. */
export function drawingOf(path: string, ...flags: string[]): Drawing | undefined {
  const { status, stdout, stderr, error } = spawnSync(options.cli, ["graph", path, "--format", "json", ...flags], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0 && status !== 1) throw error ?? new Error(`tosca graph failed on ${path}: ${stderr}`);
  return status === 0 ? (JSON.parse(stdout) as Drawing) : undefined;
}
