/** The generated topologies and the real files. */

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";

import { SHARED } from "./options";
import { count } from "./table";

/** Texts by their paths. The first is the main file. */
export type Workspace = Record<string, string>;

export interface RealFile {
  path: string;
  title: string;
  nodes: number;
  bytes: number;
}

const scratch = mkdtempSync(join(tmpdir(), "tosca-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const nodes = (size: number): string => `${count(size)} nodes`;

export function topology(size: number): string {
  return execFileSync("python3", [join(SHARED, "tools/generate.py"), String(size)], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

export function generated(size: number): Workspace {
  return { "service.yaml": topology(size) };
}

/** Writes a workspace into a folder of its own, and gives the main file's path. */
export function written(workspace: Workspace): string {
  const folder = mkdtempSync(join(scratch, "input-"));
  for (const [path, text] of Object.entries(workspace)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return join(folder, Object.keys(workspace)[0] ?? "");
}

export function corpus(): RealFile[] {
  const lines = readFileSync(join(SHARED, "corpus/verdicts.tsv"), "utf8").trim().split("\n").slice(1);
  return lines.map((line) => {
    const [name = "", , templates] = line.split("\t");
    const path = join(SHARED, "corpus", name);
    return {
      path,
      title: `${name.split("/")[0]}'s \`${basename(name)}\``,
      nodes: Number(templates) || 0,
      bytes: statSync(path).size,
    };
  });
}

/** The largest real files, no two from one project. */
export function largest(by: "nodes" | "bytes", most: number): RealFile[] {
  const sorted = corpus().sort((a, b) => b[by] - a[by]);
  const project = ({ title }: RealFile): string | undefined => title.split("'")[0];
  return sorted.filter((file) => sorted.find((other) => project(other) === project(file)) === file).slice(0, most);
}

/** A real file, with the YAML files beside it for its imports. */
export function withNeighbours({ path }: RealFile): Workspace {
  const names = [basename(path), ...readdirSync(dirname(path)).filter((name) => /\.(ya?ml|tosca)$/.test(name))];
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(dirname(path), name), "utf8")]));
}
