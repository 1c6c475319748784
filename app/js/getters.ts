/** What an element's getters read while no designer runs in it: before the start, after removal, after a crash. */

import type { Designer } from "tosca-app";

import type { Bytes, FileContent, Stored } from "./bridge";
import { stateOf } from "./stored-workspace";

export type Getters = Pick<Designer, "text" | "files" | "supplement" | "diagnostics" | "graph">;

export const NOTHING: Getters = {
  text: () => "",
  files: () => [],
  supplement: () => undefined,
  diagnostics: () => [],
  graph: () => ({ nodes: [], edges: [], order: [] }),
};

export function freeze(designer: Getters): Getters {
  const text = designer.text();
  const files = designer.files();
  const diagnostics = designer.diagnostics();
  const graph = designer.graph();
  const supplement = designer.supplement();
  return {
    text: () => text,
    files: () => files,
    supplement: () => supplement,
    diagnostics: () => structuredClone(diagnostics),
    graph: () => structuredClone(graph),
  };
}

/** A file that is not text stays bytes. */
function contentOf(bytes: Bytes, encoding: string | undefined): FileContent {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return bytes;
  }
}

/** The files without the WebAssembly's help, so that a host that saves `value` after a crash does not save nothing. */
export function salvage(copy: Stored | undefined): Getters {
  if (!copy) return NOTHING;
  const { entry, added, encodings } = stateOf(copy);
  const files = copy[2].map(([path, bytes]): [string, FileContent] => [path, contentOf(bytes, encodings?.[path])]);
  const content = files.find(([path]) => path === entry)?.[1] ?? "";
  const changed = [...copy[3].map(([path]) => path), ...added].filter((path) => path !== entry);
  const contents = new Map(files);
  return {
    ...NOTHING,
    files: () => files,
    supplement: () =>
      changed.length > 0 ? [entry, changed.map((path) => [path, contents.get(path) ?? null])] : undefined,
    text: () => (typeof content === "string" ? content : new TextDecoder().decode(content)),
  };
}
