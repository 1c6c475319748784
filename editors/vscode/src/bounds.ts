/** Which files the designer may be given, and which it may make. A link counts as the place that it leads to. */

import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

export function isInside(folder: string, file: string): boolean {
  const way = relative(folder, file);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The nearest folder around `folder` that also holds all of `files`. */
export function commonFolder(folder: string, files: string[]): string {
  const holdsAll = files.every((file) => isInside(folder, file));
  return holdsAll || dirname(folder) === folder ? folder : commonFolder(dirname(folder), files);
}

/** Where a file is, or would be made. `undefined` if a link on the way leads nowhere. */
async function realPlace(file: string): Promise<string | undefined> {
  try {
    return await realpath(file);
  } catch {
    const isThere = (await lstat(file).catch(() => undefined)) !== undefined;
    const folder = isThere || dirname(file) === file ? undefined : await realPlace(dirname(file));
    return folder && join(folder, basename(file));
  }
}

export class Bounds {
  readonly #realFolders: string[];

  private constructor(realFolders: string[]) {
    this.#realFolders = realFolders;
  }

  static async of(folders: string[]): Promise<Bounds> {
    const real = await Promise.all(folders.map(realPlace));
    return new Bounds(real.filter((folder) => folder !== undefined));
  }

  async holds(file: string): Promise<boolean> {
    const real = await realPlace(file);
    return real !== undefined && this.#realFolders.some((folder) => isInside(folder, real));
  }

  /** A gesture makes only YAML, and none in a hidden place such as `.github/workflows`, where it would be run. */
  async mayMake(file: string): Promise<boolean> {
    const real = await realPlace(file);
    if (real === undefined || !/\.(ya?ml|tosca)$/.test(real)) return false;
    const isVisible = (folder: string): boolean =>
      relative(folder, real)
        .split(sep)
        .every((name) => !name.startsWith("."));
    return this.#realFolders.some((folder) => isInside(folder, real) && isVisible(folder));
  }
}
