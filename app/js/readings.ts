/** What an element's getters read while no designer runs in it: before the start, after removal, after a crash. */

import type { Designer } from "tosca-app";

import type { Bytes, FileContent, Snapshot } from "./bridge";

export type Readings = Pick<Designer, "text" | "files" | "diagnostics" | "graph">;

export const NOTHING: Readings = {
  text: () => "",
  files: () => [],
  diagnostics: () => "[]",
  graph: () => '{"nodes":[],"edges":[],"order":[]}',
};

export function freeze(designer: Readings): Readings {
  const [text, files, diagnostics, graph] = [
    designer.text(),
    designer.files(),
    designer.diagnostics(),
    designer.graph(),
  ];
  return { text: () => text, files: () => files, diagnostics: () => diagnostics, graph: () => graph };
}

function decode(bytes: Bytes): FileContent {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return bytes;
  }
}

/** The files without the WebAssembly's help, so that a host that saves `value` after a crash does not save nothing. */
export function salvage(copy: Snapshot | undefined): Readings {
  if (!copy) return NOTHING;
  const { main } = JSON.parse(copy[1]) as { main: string };
  const files = copy[2].map(([path, bytes]): [string, FileContent] => [path, decode(bytes)]);
  const content = files.find(([path]) => path === main)?.[1] ?? "";
  return {
    ...NOTHING,
    files: () => files,
    text: () => (typeof content === "string" ? content : new TextDecoder("windows-1252").decode(content)),
  };
}
