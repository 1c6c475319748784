/** Checks, graphs and edits TOSCA without a page, in Node or in a browser. `docs/embedding.md` is its manual. */

import init, { Headless, Tools, isArchive } from "tosca-headless";

import type { Diagnostic, Files, Graph, Operation, Outcome, Plan } from "./api.js";
import { encode, mainOf, startOf } from "./files";
import { linkFirstFile, linkToolsFile, loadedOnce } from "./webassembly";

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

const loadChecker = loadedOnce(() => linkFirstFile(init));

const loadTools = loadedOnce(async () => {
  await linkToolsFile(loadChecker());
  return Tools.linked();
});

async function withProject<T>(input: Input, options: Options, use: (project: Headless) => T | Promise<T>): Promise<T> {
  const { main, encoding, orchestrator } = options;
  const files = typeof input === "string" ? { [main ?? "service.yaml"]: input } : input;
  const [list, path] = [encode(files), mainOf(files, main)];
  await loadChecker();
  const needsTools = typeof encoding === "string" || isArchive(startOf(list, path));
  const project = needsTools ? (await loadTools()).open(list, path, encoding) : new Headless(list, path);
  try {
    if (typeof orchestrator === "string") project.chooseOrchestrator(orchestrator);
    return await use(project);
  } finally {
    project.free();
  }
}

/** It asks for both files at once. */
async function withTools<T>(input: Input, options: Options, use: (tools: Tools, project: Headless) => T): Promise<T> {
  const tools = loadTools();
  const [result] = await Promise.all([
    withProject(input, options, async (project) => use(await tools, project)),
    tools,
  ]);
  return result;
}

export function check(input: Input, options: Options = {}): Promise<Diagnostic[]> {
  return withProject(input, options, (project) => project.diagnostics());
}

/** Rejects if the main file is not YAML, or not TOSCA. */
export function graph(input: Input, options: Options = {}): Promise<Graph> {
  return withTools(input, options, (tools, project) => tools.graph(project));
}

export interface PlanOptions extends Options {
  /** The default is `deploy`. */
  workflow?: string;
  inputs?: Record<string, unknown>;
}

/** Each step of a workflow. Rejects if there is no such workflow, or if a value of `inputs` is wrong. */
export function plan(input: Input, options: PlanOptions = {}): Promise<Plan> {
  const { workflow = "deploy", inputs } = options;
  return withTools(input, options, (tools, project) => tools.plan(project, workflow, inputs && JSON.stringify(inputs)));
}

/** A list of operations applies whole or not at all. */
export function edit(input: Input, ops: Operation | Operation[], options: Options = {}): Promise<Edited> {
  return withTools(input, options, (tools, project) => {
    const outcome = tools.apply(project, JSON.stringify(ops ?? null));
    return outcome.ok ? { ok: true, value: project.text(), files: Object.fromEntries(project.files()) } : outcome;
  });
}
