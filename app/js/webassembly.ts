/** Loads a WebAssembly module in two steps: the file that a first answer needs, and then that of its tools. */

import type { Bytes } from "./bridge";

type Init = (options: { module_or_path: URL | Bytes }) => Promise<unknown>;

interface NodeProcess {
  getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<Bytes> };
}

let exported: WebAssembly.ModuleImports = {};

/** Node cannot fetch a file, and an `import` of its modules would trouble a browser's bundler. */
function readInNode(url: URL): Promise<Bytes> | undefined {
  const node = url.protocol === "file:" ? (globalThis as { process?: NodeProcess }).process : undefined;
  return node?.getBuiltinModule("node:fs/promises").readFile(url);
}

async function download(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} could not be loaded: the server answered ${response.status}`);
  return response.arrayBuffer();
}

/** Runs `load` until it has once succeeded, since the network may be back for the next caller. */
export function loadedOnce<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

/** Each `new URL` is left with a literal path, by which a host's bundler finds the file. */
export async function linkFirstFile(init: Init): Promise<void> {
  const url = new URL(WASM_PATH, import.meta.url);
  exported = (await init({ module_or_path: (await readInNode(url)) ?? url })) as WebAssembly.ModuleImports;
}

/** It writes its data into the first file's memory, and its functions into that one's table, once that is `linked`. */
export async function linkToolsFile(linked?: Promise<void>): Promise<void> {
  const url = new URL(TOOLS_PATH, import.meta.url);
  const [bytes] = await Promise.all([readInNode(url) ?? download(url), linked]);
  await WebAssembly.instantiate(bytes, { __wasm_split: exported });
}

/** `Tools.linked` asks for the file by this name. It is there already, so that a failure could say its cause. */
export function __wasm_split_load_tools(callback: number, data: number): void {
  const table = exported.__indirect_function_table as WebAssembly.Table;
  (table.get(callback) as (data: number, hasLoaded: boolean) => void)(data, true);
}
