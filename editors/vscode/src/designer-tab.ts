/** One open designer. The documents hold the truth: it keeps the webview's copy of them current, and applies gestures. */

import { basename, relative } from "node:path";

import * as vscode from "vscode";

import { isInside } from "./bounds";
import { reasonOf } from "./failure";
import { applyGesture } from "./gesture";
import type { Content, FileChange, FromWebview, ToWebview } from "./messages";
import { Disk, Project } from "./project";
import { nodesAtCursors, showNodes } from "./selection";
import type { Server } from "./server";

/** A burst of keystrokes is drawn as one change. */
const TYPING_MILLISECONDS = 120;
/** The server hears of a change on the disk after VS Code's client has gathered such events for 250 ms. */
const DISK_MILLISECONDS = 500;

export class DesignerTab {
  readonly #disk = new Disk();
  /** `undefined` until the webview has been given its files. */
  #project: Project | undefined;
  /** What the webview holds, by path. */
  #held = new Map<string, Content>();
  /** Finding the importers takes a walk through the whole project, so a keystroke does not. */
  #areImportersStale = true;
  /** The files that gestures have changed. They are saved with this tab's document. */
  readonly #touched = new Set<string>();
  /** The editors that were just given the canvas's selection, which must not come back as theirs. */
  readonly #echoes = new WeakMap<vscode.TextEditor, readonly vscode.Selection[]>();
  readonly #timers = new Map<number, NodeJS.Timeout>();
  #queue: Promise<void> = Promise.resolve();
  #isReady = false;

  constructor(
    readonly document: vscode.TextDocument,
    readonly panel: vscode.WebviewPanel,
    private readonly server: Server,
  ) {
    const watcher = vscode.workspace.createFileSystemWatcher("**/*");
    const onDisk = (uri: vscode.Uri): void => this.#hearOfDisk(uri);
    const onText = ({ uri }: vscode.TextDocument): void => this.#hearOfText(uri);
    const subscriptions = [
      watcher,
      watcher.onDidCreate(onDisk),
      watcher.onDidChange(onDisk),
      watcher.onDidDelete(onDisk),
      panel.webview.onDidReceiveMessage((message: FromWebview) => this.#inTurn(() => this.#receive(message))),
      // Files outside the workspace's folders are not watched.
      panel.onDidChangeViewState(() => panel.active && this.#refreshIn(TYPING_MILLISECONDS)),
      server.onDidRestart(() => this.#refreshIn(TYPING_MILLISECONDS)),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => this.#hearOfText(uri))),
      vscode.workspace.onDidChangeTextDocument((event) => onText(event.document)),
      vscode.workspace.onDidCloseTextDocument(onText),
      vscode.workspace.onDidSaveTextDocument((saved) => saved === document && this.#inTurn(() => this.#saveTouched())),
      vscode.window.onDidChangeTextEditorSelection((event) => this.#hearOfCursors(event)),
    ];
    panel.onDidDispose(() => {
      this.#isReady = false;
      this.#timers.forEach(clearTimeout);
      vscode.Disposable.from(...subscriptions).dispose();
    });
  }

  /** Runs `work` after all that came before, so that a gesture never meets a refresh that is half done. */
  #inTurn(work: () => Promise<void>): void {
    this.#queue = this.#queue.then(work).catch((error: unknown) => this.server.log.error(reasonOf(error)));
  }

  #send(message: ToWebview): void {
    if (this.#isReady) void this.panel.webview.postMessage(message);
  }

  async #receive(message: FromWebview): Promise<void> {
    switch (message.kind) {
      case "ready":
        this.#isReady = true;
        this.#project = undefined;
        return this.#refresh();
      case "edit":
        return this.#apply(message.changes);
      case "fetch":
        // It may take minutes, which gestures must not wait for.
        return void vscode.commands.executeCommand("tosca.fetch", this.document.uri);
      case "select":
        return this.#showInText(message.path, message.nodes);
    }
  }

  #hearOfText(uri: vscode.Uri): void {
    if (uri.toString() === this.document.uri.toString() || this.#project?.hasText(uri))
      this.#refreshIn(TYPING_MILLISECONDS);
  }

  #hearOfDisk(uri: vscode.Uri): void {
    const top = this.#project?.top;
    if (top && (!isInside(top, uri.fsPath) || /(^|[\\/])\.git([\\/]|$)/.test(relative(top, uri.fsPath)))) return;
    this.#areImportersStale = true;
    this.#refreshIn(DISK_MILLISECONDS);
  }

  #refreshIn(milliseconds: number): void {
    clearTimeout(this.#timers.get(milliseconds));
    const refresh = (): void => this.#inTurn(() => this.#refresh());
    this.#timers.set(milliseconds, setTimeout(refresh, milliseconds));
  }

  async #findProject(): Promise<Project> {
    const { uri } = this.document;
    if (uri.scheme !== "file") throw new Error("The designer shows only files that are on a disk.");
    const last = this.#project?.listing;
    let listing = await this.server.listing(uri, false);
    if (listing && last && !this.#areImportersStale && listing.files.join() === last.files.join()) {
      listing.importers = last.importers;
    } else if (listing) {
      this.#areImportersStale = false;
      listing = await this.server.listing(uri, true);
    }
    // While its version line is being typed over, a template stays on the canvas.
    listing ??= last ?? null;
    if (!listing) throw new Error(`${basename(uri.fsPath)} is not a TOSCA template, or tosca.toml excludes it.`);
    return Project.of(uri, listing);
  }

  /** Gives the webview all that differs from what it holds. */
  async #refresh(): Promise<void> {
    if (!this.#isReady) return;
    const last = this.#project;
    try {
      this.#project = await this.#findProject();
    } catch (error) {
      this.#project = undefined;
      return this.#send({ kind: "cannot-draw", reason: reasonOf(error) });
    }
    const { top, entry, topology, withheld } = this.#project;
    const held = this.#held;
    const contents = await this.#project.read(this.#disk);
    this.#held = contents;
    if (last?.top === top && last.entry === entry) {
      const paths = new Set([...held.keys(), ...contents.keys()]);
      const changed = Array.from(paths).filter((path) => held.get(path) !== contents.get(path));
      const files = Object.fromEntries(changed.map((path) => [path, contents.get(path) ?? null]));
      if (changed.length > 0) this.#send({ kind: "update", files });
    } else {
      this.#send({ kind: "load", files: Object.fromEntries(contents), entry, topology });
    }
    const news = withheld.filter((file) => !last?.withheld.includes(file));
    if (news.length > 0) {
      const advice = "To draw with it, open a folder that holds both.";
      void vscode.window.showWarningMessage(
        `The designer reads nothing outside the project: ${news.join(", ")}. ${advice}`,
      );
    }
  }

  async #apply(changes: FileChange[]): Promise<void> {
    // The webview holds these already. If they are refused, the refresh sees them differ and takes them back.
    for (const { path, after } of changes) {
      if (after === null) this.#held.delete(path);
      else this.#held.set(path, after);
    }
    try {
      if (!this.#project) throw new Error("the language server is not running");
      for (const uri of await applyGesture(this.#project, this.document, changes)) this.#touched.add(uri.toString());
    } catch (error) {
      void vscode.window.showErrorMessage(`The designer's change was not made: ${reasonOf(error)}.`);
    }
    // Not at once: a key that is held down makes gestures faster than the server answers.
    this.#refreshIn(TYPING_MILLISECONDS);
  }

  async #saveTouched(): Promise<void> {
    for (const other of vscode.workspace.textDocuments)
      if (other.isDirty && other !== this.document && this.#touched.has(other.uri.toString())) await other.save();
  }

  async #showInText(path: string, nodes: string[]): Promise<void> {
    const uri = this.#project?.uriOf(path).toString();
    for (const editor of vscode.window.visibleTextEditors.filter(({ document }) => document.uri.toString() === uri)) {
      await showNodes(this.server, editor, nodes);
      this.#echoes.set(editor, editor.selections);
    }
  }

  #hearOfCursors({ textEditor, selections, kind }: vscode.TextEditorSelectionChangeEvent): void {
    const echo = this.#echoes.get(textEditor);
    const isEcho =
      kind === vscode.TextEditorSelectionChangeKind.Command &&
      selections.every((one, index) => echo?.[index]?.isEqual(one));
    // Without a kind, an edit has pushed the cursors along, and the user has not moved them.
    if (kind === undefined || isEcho) return;
    this.#inTurn(async () => {
      const { uri } = textEditor.document;
      if (!this.#project?.hasText(uri) || !this.panel.visible) return;
      const path = this.#project.pathOf(uri.fsPath);
      this.#send({ kind: "select", path, nodes: await nodesAtCursors(this.server, textEditor) });
    });
  }
}
