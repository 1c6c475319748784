/** Gets files from the user, from a host page and from a URL. */

import type { FileBytes } from "./bridge";

/** Dropping a home folder by mistake must not read all of it. */
const MOST_FILES = 20_000;
const MOST_BYTES = 1 << 30;
const SKIPPED_FOLDERS = new Set([".git", "node_modules", "__MACOSX"]);

async function read(files: [string, File][]): Promise<FileBytes[]> {
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error("a workspace in the browser can hold 1 GB at most");
  }
  const all: FileBytes[] = [];
  for (const [path, file] of files) all.push([path, new Uint8Array(await file.arrayBuffer())]);
  return all;
}

/** Resolves to no files if the user cancels. */
export function pickFiles(parent: ParentNode, several: boolean): Promise<FileBytes[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: several, hidden: true });
  parent.append(input);
  return new Promise<FileBytes[]>((resolve) => {
    input.onchange = () => resolve(read(Array.from(input.files ?? [], (file) => [file.name, file])));
    input.oncancel = () => resolve([]);
    input.click();
  }).finally(() => input.remove());
}

async function collect(entry: FileSystemEntry, found: [string, File][]): Promise<void> {
  if (found.length >= MOST_FILES) throw new Error(`the folder holds more than ${MOST_FILES} files`);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.push([entry.fullPath.slice(1), file]);
  } else if (!SKIPPED_FOLDERS.has(entry.name)) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const child of batch) await collect(child, found);
    }
  }
}

/** The files and folders of a drop or a paste. */
export async function readTransfer(transfer: DataTransfer): Promise<FileBytes[]> {
  // The browser empties the transfer when the event ends, so take all of it before the first `await`.
  const items = Array.from(transfer.items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: [string, File][] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await collect(entry, found);
    else if (file) found.push([file.name, file]);
  }
  return read(found);
}

export function encode(files: Record<string, string | Uint8Array>): FileBytes[] {
  return Object.entries(files).map(([path, content]) => {
    if (typeof content === "string") return [path, new TextEncoder().encode(content)];
    if (content instanceof Uint8Array) return [path, new Uint8Array(content)];
    throw new TypeError(`the content of ${path} must be a string or a Uint8Array`);
  });
}

export async function fetchFile(address: string): Promise<FileBytes> {
  const url = new URL(address, document.baseURI);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
  let name = url.pathname.split("/").pop() ?? "";
  try {
    name = decodeURIComponent(name);
  } catch {
    // A lone percent sign is part of the name.
  }
  return [name || "service.yaml", new Uint8Array(await response.arrayBuffer())];
}
