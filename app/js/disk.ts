/** Reads a folder through the File System Access API, and writes back to it. */

import type { Bytes, FileChange, Place } from "./bridge";

/** Not yet in TypeScript's own library. */
interface Permissions {
  requestPermission?(options: { mode: "readwrite" }): Promise<PermissionState>;
}

export const SKIPPED_FOLDERS = new Set([".git", "node_modules", "__MACOSX"]);

/** The browser's own errors name no file. */
export function failed(path: string, error: unknown): never {
  throw error instanceof DOMException ? new Error(`${path}: ${error.message}`, { cause: error }) : error;
}

/** For an entry of a folder. One that has gone since the listing, as editors' swap files do, is left out. */
export function skipIfGone(path: string, error: unknown): null {
  return error instanceof DOMException && error.name === "NotFoundError" ? null : failed(path, error);
}

export async function* walk(folder: FileSystemDirectoryHandle, prefix = ""): AsyncGenerator<[string, File]> {
  for await (const handle of folder.values()) {
    const path = prefix + handle.name;
    try {
      if (handle instanceof FileSystemFileHandle) yield [path, await handle.getFile()];
      else if (!SKIPPED_FOLDERS.has(handle.name)) yield* walk(handle as FileSystemDirectoryHandle, `${path}/`);
    } catch (error) {
      skipIfGone(path, error);
    }
  }
}

async function holder(
  top: FileSystemDirectoryHandle,
  path: string,
  create: boolean,
): Promise<[FileSystemDirectoryHandle, string]> {
  const parts = path.split("/");
  const name = parts.pop() ?? "";
  let folder = top;
  for (const part of parts) folder = await folder.getDirectoryHandle(part, { create });
  return [folder, name];
}

async function locate(place: Place, path: string, create: boolean): Promise<FileSystemFileHandle> {
  if (place.kind === "directory")
    return holder(place, path, create).then(([folder, name]) => folder.getFileHandle(name, { create }));
  if (path !== place.name)
    throw new Error(`only ${place.name} was opened from the disk, so ${path} has no place there`);
  return place;
}

async function present(place: Place, path: string): Promise<Bytes | null> {
  try {
    return new Uint8Array(await (await (await locate(place, path, false)).getFile()).arrayBuffer());
  } catch (error) {
    return skipIfGone(path, error);
  }
}

function isSame(a: Bytes | null, b: Bytes | null): boolean {
  return a === null || b === null ? a === b : a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/** Resolves to the paths whose files have changed since they were read. If there are any, nothing is written. */
export async function saveTo(place: Place, changes: FileChange[], overwrites: boolean): Promise<string[]> {
  const permission = await (place as Permissions).requestPermission?.({ mode: "readwrite" });
  if (permission === "denied") throw new Error("the browser was not allowed to write there");
  const conflicts: string[] = [];
  for (const [path, bytes, original] of changes) {
    const found = await present(place, path);
    if (!overwrites && !isSame(found, original) && !isSame(found, bytes)) conflicts.push(path);
  }
  if (conflicts.length > 0) return conflicts;
  // A file that has moved is written in its new place before it goes from the old one.
  for (const [path, bytes] of changes) {
    if (!bytes) continue;
    const stream = await (await locate(place, path, true)).createWritable();
    await stream.write(bytes);
    await stream.close();
  }
  for (const [path, bytes] of changes) {
    if (bytes || place.kind !== "directory" || !(await present(place, path))) continue;
    await holder(place, path, false).then(([folder, name]) => folder.removeEntry(name));
  }
  return [];
}
