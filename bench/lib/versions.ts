/** What was measured, and on what. */

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, cpus, machine, totalmem, type } from "node:os";
import { join } from "node:path";

import { ROOT, options } from "./options";
import { markdown } from "./table";

function printed(program: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

function found(path: string, pattern: RegExp): string | undefined {
  return existsSync(join(ROOT, path)) ? pattern.exec(readFileSync(join(ROOT, path), "utf8"))?.[1] : undefined;
}

export function versions(browser: string | undefined): string {
  const npm = (name: string): string | undefined =>
    found(`bench/node_modules/${name}/package.json`, /"version": "(.+?)"/);
  const peers = {
    "tosca-parser": printed(
      ".tools/python/bin/python",
      "-c",
      "from importlib.metadata import version; print(version('tosca-parser'))",
    ),
    Python: printed(".tools/python/bin/python", "--version")?.split(" ")[1],
    "Puccini in Rust": found(".tools/peers/.crates.toml", /"puccini-cli (\S+)/),
    serde_yaml: found("Cargo.lock", /name = "serde_yaml"\nversion = "([\d.]+)/),
    "React Flow": npm("@xyflow/react"),
    React: npm("react"),
    elkjs: npm("elkjs"),
  };
  const all = {
    Machine: `${cpus()[0]?.model ?? machine()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}`,
    Runs: String(options.runs),
    "TOSCA Designer": printed("git", "describe", "--always", "--dirty"),
    Rust: printed("rustc", "--version")?.split(" ")[1],
    Chromium: browser,
    ...(options.hasPeers ? peers : {}),
  };
  return markdown(
    ["Measured with", "Version"],
    Object.entries(all).flatMap(([name, version]) => (version ? [[name, version]] : [])),
  );
}
