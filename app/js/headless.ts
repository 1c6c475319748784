/** Checks, graphs and edits TOSCA without a page, in Node or in a browser. `docs/embedding.md` is its manual. */

import init, { Headless } from "tosca-headless";

import type { Diagnostic, Files, Graph, Operation, Outcome, Plan } from "./api.js";
import { encode, mainOf } from "./files";

export type * from "./api.js";

/** The text of one file, or files by their paths. */
export type Input = string | Files;

export interface Options {
  /** The main file's path. The default is the first. */
  main?: string;
  /** That of the files which are given as bytes and are not UTF-8, such as `windows-1252`. */
  encoding?: string;
  /** Judge and write as this one does. `none` sets aside the one in `tosca.toml`. */
  orchestrator?: "opera" | "tosca-parser" | "tacker" | "cloudify" | "none";
}

/** `value` is the main file's text, and `files` holds every file as it would be saved. */
export type Edited = { ok: true; value: string; files: Record<string, Uint8Array> } | Extract<Outcome, { ok: false }>;

interface NodeProcess {
  getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array> };
}

let loading: Promise<unknown> | undefined;

async function load(): Promise<unknown> {
  const url = new URL(WASM_PATH, import.meta.url);
  // Node cannot fetch a file, and an `import` of its modules would trouble a browser's bundler.
  const node = url.protocol === "file:" ? (globalThis as { process?: NodeProcess }).process : undefined;
  return init({ module_or_path: (await node?.getBuiltinModule("node:fs/promises").readFile(url)) ?? url });
}

async function withProject<T>(input: Input, options: Options, use: (project: Headless) => T): Promise<T> {
  const { main, encoding, orchestrator } = options;
  const files = typeof input === "string" ? { [main ?? "service.yaml"]: input } : input;
  const [list, path] = [encode(files), mainOf(files, main)];
  await (loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
  const project = new Headless(list, path, encoding, orchestrator);
  try {
    return use(project);
  } finally {
    project.free();
  }
}

export function check(input: Input, options: Options = {}): Promise<Diagnostic[]> {
  return withProject(input, options, (project) => project.diagnostics());
}

/** Rejects if the main file is not YAML, or not TOSCA. */
export function graph(input: Input, options: Options = {}): Promise<Graph> {
  return withProject(input, options, (project) => project.graph());
}

export interface PlanOptions extends Options {
  /** The default is `deploy`. */
  workflow?: string;
  inputs?: Record<string, unknown>;
}

/** Each step of a workflow. Rejects if there is no such workflow, or if a value of `inputs` is wrong. */
export function plan(input: Input, options: PlanOptions = {}): Promise<Plan> {
  const { workflow = "deploy", inputs } = options;
  return withProject(input, options, (project) => project.plan(workflow, inputs && JSON.stringify(inputs)));
}

/** A list of operations applies whole or not at all. */
export function edit(input: Input, ops: Operation | Operation[], options: Options = {}): Promise<Edited> {
  return withProject(input, options, (project) => {
    const outcome = project.apply(JSON.stringify(ops ?? null));
    return outcome.ok ? { ok: true, value: project.text(), files: Object.fromEntries(project.files()) } : outcome;
  });
}
