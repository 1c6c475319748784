/** Gets files from the user and from a host page. */

import type { Files } from "./api";
import type { Bytes, FileBytes, Picked, Place } from "./bridge";
import { failed, skipIfGone, SKIPPED_FOLDERS, walk } from "./disk";

/** Dropping a home folder by mistake must not read all of it. */
const MOST_FILES = 20_000;
const MOST_BYTES = 1 << 30;

/** `isChosen` tells the files that the user named from those that were found in a folder. */
async function read(files: [string, File][], isChosen: (path: string) => boolean): Promise<FileBytes[]> {
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error("a workspace in the browser can hold 1 GB at most");
  }
  const all: FileBytes[] = [];
  for (const [path, file] of files) {
    const bytes = await file.arrayBuffer().catch((error) => (isChosen(path) ? failed : skipIfGone)(path, error));
    if (bytes) all.push([path, new Uint8Array(bytes)]);
  }
  return all;
}

/** Resolves to no files if the user cancels. */
export function pickFiles(
  parent: ParentNode,
  kind: { multiple: boolean } | { webkitdirectory: true },
): Promise<Picked> {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true }, kind);
  parent.append(input);
  const named = (file: File): [string, File] => [file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name, file];
  const isWanted = ([path]: [string, File]): boolean => !path.split("/").some((part) => SKIPPED_FOLDERS.has(part));
  return new Promise<Picked>((resolve) => {
    input.onchange = () =>
      resolve(read(Array.from(input.files ?? [], named).filter(isWanted), () => "multiple" in kind));
    input.oncancel = () => resolve([]);
    input.click();
  }).finally(() => input.remove());
}

async function readFolder(place: FileSystemDirectoryHandle): Promise<Picked> {
  const found: [string, File][] = [];
  for await (const file of walk(place)) {
    if (found.push(file) > MOST_FILES) throw new Error(`the folder holds more than ${MOST_FILES} files`);
  }
  return Object.assign(await read(found, () => false), { place });
}

/** Where the browser gives a handle to the folder, it can be saved to later. A frame from another origin gets none. */
export async function pickFolder(parent: ParentNode): Promise<Picked> {
  const { showDirectoryPicker } = window as { showDirectoryPicker?: () => Promise<FileSystemDirectoryHandle> };
  try {
    if (showDirectoryPicker) return await readFolder(await showDirectoryPicker());
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return [];
    if (!(error instanceof DOMException && error.name === "SecurityError")) throw error;
  }
  return pickFiles(parent, { webkitdirectory: true });
}

async function collect(entry: FileSystemEntry, found: [string, File][]): Promise<void> {
  if (found.length >= MOST_FILES) throw new Error(`the folder holds more than ${MOST_FILES} files`);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.push([entry.fullPath.slice(1), file]);
  } else if (!SKIPPED_FOLDERS.has(entry.name)) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const child of batch)
        await collect(child, found).catch((error) => skipIfGone(child.fullPath.slice(1), error));
    }
  }
}

/** The files and folders of a drop or a paste. */
export async function readTransfer(transfer: DataTransfer): Promise<Picked> {
  // The browser empties the transfer when the event ends, so take all of it before the first `await`.
  const items = Array.from(transfer.items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const only =
    items.length === 1 && isSecureContext
      ? (transfer.items[0] as { getAsFileSystemHandle?(): Promise<Place | null> })
      : undefined;
  const place = (await only?.getAsFileSystemHandle?.().catch(() => null)) ?? undefined;
  if (place?.kind === "directory") return readFolder(place);
  const found: [string, File][] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await collect(entry, found);
    else if (file) found.push([file.name, file]);
  }
  return Object.assign(await read(found, (path) => !path.includes("/")), { place });
}

export function toBytes(path: string, content: string | Uint8Array): Bytes {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (content instanceof Uint8Array) return new Uint8Array(content);
  throw new TypeError(`the content of ${path} must be a string or a Uint8Array`);
}

export function encode(files: Files): FileBytes[] {
  return Object.entries(files).map(([path, content]) => [path, toBytes(path, content)]);
}

/** The path of the main file: the one that is named, or else the first. */
export function mainOf(files: Files, main = Object.keys(files)[0]): string {
  if (main === undefined || !Object.hasOwn(files, main))
    throw new TypeError(`the main file, ${main ?? "which must be named"}, is not among the files`);
  return main;
}

/** As much of a file as tells whether it is an archive. */
export function startOf(files: FileBytes[], path: string): Uint8Array {
  return files.find(([other]) => other === path)?.[1].subarray(0, 512) ?? new Uint8Array();
}
