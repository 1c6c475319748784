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

/** Paths with the same folded form are one file on some disk: most ignore case, and some how an accent is encoded. */
function folded(path: string): string {
  return path.normalize("NFD").toUpperCase().toLowerCase();
}

/** Whether the disk has a file under just this spelling, and not merely one that it takes for the same. */
async function isListed(top: FileSystemDirectoryHandle, path: string): Promise<boolean> {
  const [name = "", ...rest] = path.split("/");
  for await (const handle of top.values()) {
    if (handle.name.normalize() !== name.normalize()) continue;
    return rest.length === 0 || isListed(handle as FileSystemDirectoryHandle, rest.join("/"));
  }
  return false;
}

/** Throws if a new file would land on another, whose name the disk cannot tell from its own. */
async function requireOwnName(place: Place, path: string, bytes: Bytes): Promise<void> {
  const found = await present(place, path);
  if (place.kind === "directory" && found && !isSame(found, bytes) && !(await isListed(place, path)))
    throw new Error(`this disk ignores letter case, so ${path} would replace another file. Rename one of them`);
}

/* eslint-disable tscompat/tscompat -- A browser that gives the page a place on the disk can write there. */
async function write(place: Place, path: string, bytes: Bytes): Promise<void> {
  const stream = await (await locate(place, path, true)).createWritable();
  await stream.write(bytes);
  await stream.close();
}
/* eslint-enable tscompat/tscompat */

/** A folder must be empty. */
async function remove(top: FileSystemDirectoryHandle, path: string): Promise<void> {
  await holder(top, path, false)
    .then(([folder, name]) => folder.removeEntry(name))
    .catch((error) => skipIfGone(path, error));
}

/**
 * Moves a file to a path that the disk may take for the same. The old one must then go before the new one is written,
 * so a spare copy holds the bytes in between.
 */
async function respell(top: FileSystemDirectoryHandle, from: string, to: string, bytes: Bytes): Promise<void> {
  const spare = `${to.split("/").pop()}.${Date.now().toString(36)}.saving`;
  await write(top, spare, bytes);
  await remove(top, from);
  // A folder gets its new spelling too, unless other files keep it.
  for (let parts = from.split("/").slice(0, -1); parts.length > 0; parts = parts.slice(0, -1)) {
    const folder = parts.join("/");
    if (!to.startsWith(`${folder}/`)) await remove(top, folder).catch(() => undefined);
  }
  await write(top, to, bytes);
  await remove(top, spare);
}

/**
 * Resolves to the paths whose files have changed since they were read. If there are any, nothing is written.
 * `leftOut` are files whose bytes the page no longer has, so the disk must have them.
 */
export async function saveTo(
  place: Place,
  changes: FileChange[],
  leftOut: string[],
  overwrites: boolean,
): Promise<string[]> {
  const permission = await (place as Permissions).requestPermission?.({ mode: "readwrite" });
  if (permission === "denied") throw new Error("the browser was not allowed to write there");
  const removed = changes.filter(([, bytes]) => !bytes).map(([path]) => path);
  const oldSpelling = (path: string): string | undefined => removed.find((old) => folded(old) === folded(path));

  for (const path of leftOut) {
    if (place.kind === "directory" && !(await isListed(place, path)))
      throw new Error(`${path} was too large to keep in this browser, and is not on the disk. Bring it back first`);
  }
  const conflicts: string[] = [];
  for (const [path, bytes, original] of changes) {
    const old = bytes && oldSpelling(path);
    if (bytes && !original && !old) await requireOwnName(place, path, bytes);
    const found = await present(place, path);
    // Under a new spelling the disk may show the old file, which is checked under its own name.
    const expected = old ? [original, bytes, await present(place, old)] : [original, bytes];
    if (!overwrites && !expected.some((version) => isSame(found, version))) conflicts.push(path);
  }
  if (conflicts.length > 0) return conflicts;

  // A file that has moved is written in its new place before it goes from the old one.
  for (const [path, bytes, original] of changes) {
    if (!bytes) continue;
    const old = oldSpelling(path);
    if (old !== undefined && place.kind === "directory") {
      removed.splice(removed.indexOf(old), 1);
      await respell(place, old, path, bytes);
      continue;
    }
    // The other may be a file that this save has just written.
    if (!original) await requireOwnName(place, path, bytes);
    await write(place, path, bytes);
  }
  if (place.kind === "directory") for (const path of removed) await remove(place, path);
  return [];
}
