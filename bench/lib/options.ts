/** The command line, and where the builds, the inputs and the peers are. */

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const PARTS = ["cli", "growth", "lsp", "open", "frames", "layout", "legibility", "edit", "size", "memory"] as const;

const USAGE = `Usage: scripts/bench [PART...] [OPTION...]

Parts: ${PARTS.join(", ")}. The default is all.

  --runs N       take the median of N runs (5)
  --sizes A,B    nodes in the generated topologies (100,1000,5000)
  --no-peers     measure only TOSCA Designer
  --no-build     use the builds that are there
  --dist DIR     use this site instead of building dist/
  --cli PATH     use this command instead of building target/release/tosca`;

/** This file runs as part of `bench/build/main.js`. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = resolve(ROOT, "bench/build");
export const SHARED = resolve(ROOT, process.env.TOSCA_SHARED ?? "../shared");
export const PEERS = {
  toscaParser: resolve(ROOT, ".tools/python/bin/tosca-parser"),
  puccini: resolve(ROOT, ".tools/peers/bin/puccini-tosca"),
  serdeYaml: resolve(ROOT, "target/release/examples/parse_yaml"),
};

/** The size at which most targets are set. */
const REFERENCE = 1000;

function read() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      runs: { type: "string", default: "5" },
      sizes: { type: "string", default: "100,1000,5000" },
      "no-peers": { type: "boolean", default: false },
      "no-build": { type: "boolean", default: false },
      dist: { type: "string" },
      cli: { type: "string" },
      help: { type: "boolean", short: "h", default: false },
      // For scripts/bench: print what the run needs, one word a line, and stop.
      needs: { type: "boolean", default: false },
    },
  });
  const unknown = positionals.find((name) => !PARTS.some((part) => part === name));
  if (unknown !== undefined) throw new Error(`there is no part \`${unknown}\``);
  const runs = Number(values.runs);
  if (!Number.isInteger(runs) || runs < 1) throw new Error("--runs takes a whole number from 1");
  const sizes = [...new Set(values.sizes.split(",").map(Number))].sort((a, b) => a - b);
  if (!sizes.every((size) => size >= 20 && size % 5 === 0)) throw new Error("--sizes takes multiples of 5, from 20");
  const named = (path: string | undefined, usual: string): string =>
    path === undefined ? resolve(ROOT, usual) : resolve(process.env.BENCH_CWD ?? ".", path);
  return {
    parts: PARTS.filter((part) => positionals.length === 0 || positionals.includes(part)),
    runs,
    sizes,
    /** The size for work that is measured at only one. */
    reference: sizes.reduce((best, size) => (Math.abs(size - REFERENCE) < Math.abs(best - REFERENCE) ? size : best)),
    largest: Math.max(...sizes),
    hasPeers: !values["no-peers"],
    dist: named(values.dist, "dist"),
    cli: named(values.cli, "target/release/tosca"),
    values,
  };
}

function needs({ parts, hasPeers, values }: ReturnType<typeof read>): string[] {
  const builds = !values["no-build"];
  const hasPage = parts.some((part) => !["cli", "growth", "lsp", "legibility"].includes(part));
  const wanted = {
    browser: hasPage,
    site: builds && hasPage && values.dist === undefined,
    cli:
      builds &&
      parts.some((part) => ["cli", "growth", "lsp", "layout", "legibility"].includes(part)) &&
      values.cli === undefined,
    serde: builds && hasPeers && parts.includes("cli"),
    puccini: builds && hasPeers && parts.includes("cli"),
  };
  return Object.entries(wanted).flatMap(([name, isWanted]) => (isWanted ? [name] : []));
}

function stop(status: number, text: string): never {
  console[status === 0 ? "log" : "error"](text);
  process.exit(status);
}

export const options = (() => {
  try {
    return read();
  } catch (error) {
    return stop(2, `error: ${(error as Error).message}\n\n${USAGE}`);
  }
})();

if (options.values.needs) stop(0, options.values.help ? "help" : needs(options).join("\n"));
if (options.values.help) stop(0, USAGE);
