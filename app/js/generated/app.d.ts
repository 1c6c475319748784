// The build writes this file from the Rust types. Do not edit it.

import type { FileBytes, FileContent, Host, Stored, Supplement } from "../bridge";
import type { Diagnostic, Graph, HostDiagnostic, ImportRequest, Moved, NodeMarks, Options, Outcome, Portal, Recent, Translation } from "./protocol";

export class Designer {
    free(): void;
    complain(title: string, detail: string): void;
    configure(options: Options): void;
    /**
     * Another tab has stored a workspace under this id. `forks` says that this tab has changes of its own to store.
     * Returns whether it is the one that is open.
     */
    conflict(id: string, forks: boolean): boolean;
    diagnostics(): Diagnostic[];
    /**
     * The open workspace no longer counts as the one that the host gave.
     */
    disown(): void;
    /**
     * The address of a file, given that or the address of its page on GitHub.
     */
    fileAddress(address: string): string;
    files(): [path: string, content: FileContent][];
    fit(): void;
    goOnWithDraft(text: string): void;
    graph(): Graph;
    handIn(): boolean;
    isGiven(): boolean;
    isOpen(): boolean;
    key(event: KeyboardEvent): void;
    load(files: FileBytes[], main: string): void;
    locate(node: string, requirement?: string | null, capability?: string | null): DOMRect | undefined;
    /**
     * See `Project::move_inside`.
     */
    moveInside(folders: string[]): Moved[];
    constructor(parent: HTMLElement, host: Host, storage_key?: string | null);
    /**
     * The same as `load`, but the work that is open is put aside.
     */
    open(files: FileBytes[], main: string): void;
    /**
     * Counts the workspaces that have been shown.
     */
    opened(): number;
    paste(event: ClipboardEvent): void;
    reveal(nodes: string[]): void;
    revert(): boolean;
    select(nodes: string[]): void;
    setBusy(label?: string | null): void;
    setHostDiagnostics(found: HostDiagnostic[]): void;
    /**
     * `form_of` names the plural form for a count. Without texts, the language is English.
     */
    setLanguage(texts: Translation, form_of: (count: number) => string): void;
    setLibraries(files: FileBytes[]): void;
    setPortal(portal: Portal): void;
    setRecents(recents: Recent[]): void;
    /**
     * What the page says about storage. `fault` is why the work is not saved.
     */
    setSaved(saved: boolean, fault?: string | null): void;
    setStatuses(statuses: NodeMarks): void;
    setText(text: string, spares_own: boolean): void;
    /**
     * Says why an import could not be fetched. Without a reason, the server does not have it.
     */
    setUnfetched(wanted: ImportRequest, reason?: string | null): void;
    settle(): void;
    /**
     * The open workspace, as it is to be stored. A preview is only for the browser's storage.
     */
    stored(has_preview: boolean): Stored | undefined;
    /**
     * What the host needs beside the main file's text to have all the work, if anything.
     */
    supplement(): Supplement | undefined;
    supplied(): void;
    /**
     * Returns the file's path. Nothing shows until `supplied` is called.
     */
    supply(wanted: ImportRequest, bytes: Uint8Array | number[], is_own: boolean): string | undefined;
    takeAsGiven(): string | undefined;
    /**
     * The workspaces that have been put aside since the last call.
     */
    takePutAside(): Stored[];
    text(): string;
    topology(): string;
    update(written: FileBytes[], removed: string[]): void;
    wantedImports(): ImportRequest[];
}

/**
 * The element's methods that need the second file. All the designers on a page share one.
 */
export class Tools {
    private constructor();
    free(): void;
    /**
     * `ops` is JSON, so that a mistake in it gets the command line's message.
     */
    apply(designer: Designer, ops: string): Outcome;
    askToFetch(designer: Designer, address: string, is_lesson: boolean): void;
    /**
     * Fills the designer's bars and panels, and lets it take gestures. The notice of an earlier failure goes.
     */
    equip(designer: Designer, has_failed_before: boolean): void;
    /**
     * `app/js/webassembly.ts` must have linked their file.
     */
    static linked(): Promise<Tools>;
    openLesson(designer: Designer, address: string): void;
    openLink(designer: Designer, text: string): void;
    redo(designer: Designer): Outcome;
    /**
     * False if a later release stored it.
     */
    restore(designer: Designer, stored: Stored, is_by_user: boolean): boolean;
    showTopology(designer: Designer, path: string): Outcome;
    startLesson(designer: Designer, bytes: Uint8Array | number[]): Promise<any>;
    undo(designer: Designer): Outcome;
}

/**
 * Whether a file that starts with these bytes is an archive, which only the tools can open. It needs 512 of them.
 */
export function isArchive(start: Uint8Array | number[]): boolean;

/**
 * Calls `report` with the message of a panic, after which no designer on the page can be used.
 */
export function onPanic(report: (message: string) => void): void;

export default function init(options: { module_or_path: URL | Uint8Array }): Promise<unknown>;
