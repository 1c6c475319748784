/** The files that one designer shows. The server names them, so that imports are found as the command finds them. */

import { readFile, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";

import { Uri, workspace } from "vscode";

import { Bounds, commonFolder } from "./bounds";
import type { Content } from "./messages";
import type { Listing } from "./server";
import { withLineFeeds } from "./text-edits";

function onDisk(uri: string): string {
  return Uri.parse(uri).fsPath;
}

function decode(bytes: Uint8Array): Content {
  try {
    return withLineFeeds(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    // A Buffer would cross to the webview as JSON.
    return new Uint8Array(bytes);
  }
}

/** Reads a file again only when it has changed, since each keystroke asks for all of them. */
export class Disk {
  readonly #known = new Map<string, { stamp: string; content: Content }>();

  /** `undefined` if it cannot be read, which the server reports at its import. */
  async read(file: string): Promise<Content | undefined> {
    try {
      const { mtimeMs, size } = await stat(file);
      const stamp = `${mtimeMs} ${size}`;
      if (this.#known.get(file)?.stamp !== stamp)
        this.#known.set(file, { stamp, content: decode(await readFile(file)) });
      return this.#known.get(file)?.content;
    } catch {
      return undefined;
    }
  }
}

export class Project {
  private constructor(
    readonly listing: Listing,
    readonly bounds: Bounds,
    /** The folder that the designer's paths start from. */
    readonly top: string,
    /** What the template uses, but lies outside both its project and its workspace folder. */
    readonly withheld: string[],
    private readonly texts: Set<string>,
    private readonly artifacts: string[],
  ) {}

  static async of(document: Uri, listing: Listing): Promise<Project> {
    const root = onDisk(listing.root);
    const opened = workspace.getWorkspaceFolder(document)?.uri.fsPath;
    const bounds = await Bounds.of(opened ? [root, opened] : [root]);
    const inBounds = async (uris: string[]): Promise<string[]> => {
      const files = uris.map(onDisk);
      const verdicts = await Promise.all(files.map((file) => bounds.holds(file)));
      return files.filter((_, index) => verdicts[index]);
    };
    // The user has opened the document itself, wherever a link may lead.
    const texts = new Set([document.fsPath, ...(await inBounds([...listing.files, ...listing.importers]))]);
    const artifacts = await inBounds(listing.artifacts);
    const withheld = listing.files.map(onDisk).filter((file) => !texts.has(file));
    return new Project(listing, bounds, commonFolder(root, [...texts, ...artifacts]), withheld, texts, artifacts);
  }

  get entry(): string {
    return this.pathOf(onDisk(this.listing.entry));
  }

  get topology(): string {
    return this.pathOf(onDisk(this.listing.topology));
  }

  /** The designer's name for a file of the disk. */
  pathOf(file: string): string {
    return relative(this.top, file).replaceAll(sep, "/");
  }

  /** The file that a path from the designer would be. It may lie anywhere. */
  uriOf(path: string): Uri {
    return Uri.file(join(this.top, path));
  }

  /** Whether the designer has been given this file's own text. */
  hasText(uri: Uri): boolean {
    return uri.scheme === "file" && this.texts.has(uri.fsPath);
  }

  /** Every file by its path in the designer. An open document counts, whether it is saved or not. */
  async read(disk: Disk): Promise<Map<string, Content>> {
    const contents = new Map<string, Content>(Object.entries(this.listing.fetched));
    for (const file of this.artifacts) contents.set(this.pathOf(file), "");
    for (const file of this.texts) {
      const open = workspace.textDocuments.find(({ uri }) => uri.scheme === "file" && uri.fsPath === file);
      const content = open ? withLineFeeds(open.getText()) : await disk.read(file);
      if (content !== undefined) contents.set(this.pathOf(file), content);
    }
    return contents;
  }
}
