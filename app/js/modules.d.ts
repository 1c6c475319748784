/** The modules that only the bundler provides; see `scripts/lib/bundle.sh`. */

/** Its query changes with the WebAssembly, so that no cache pairs an old one with a new loader. */
declare const WASM_PATH: string;

declare module "*.css" {
  const text: string;
  export default text;
}

/** What wasm-bindgen generates from `app/src/element.rs`. */
declare module "tosca-app" {
  type FileBytes = import("./bridge").FileBytes;

  export default function init(options: { module_or_path: URL | Uint8Array }): Promise<unknown>;
  export function onPanic(report: (message: string) => void): void;

  export class Headless {
    constructor(files: FileBytes[], main: string, encoding?: string);
    diagnostics(): string;
    graph(): string;
    apply(ops: string): string;
    text(): string;
    files(): FileBytes[];
    free(): void;
  }

  export class Designer {
    constructor(parent: HTMLElement, host: import("./bridge").Host, storageKey: string | null);
    configure(options: string): void;
    open(files: FileBytes[], main: string): void;
    load(files: FileBytes[], main: string): void;
    text(): string;
    setText(text: string, sparesOwn: boolean): void;
    isGiven(): boolean;
    takeAsGiven(): string | undefined;
    goOnWithDraft(text: string): void;
    disown(): void;
    revert(): boolean;
    supplement(): import("./bridge").Supplement | undefined;
    files(): [string, import("./bridge").FileContent][];
    apply(ops: string): string;
    undo(): string;
    redo(): string;
    diagnostics(): string;
    graph(): string;
    settle(): void;
    fit(): void;
    reveal(nodes: string[]): void;
    locate(node: string, requirement?: string, capability?: string): DOMRect | undefined;
    snapshots(): (import("./bridge").Snapshot | undefined)[];
    restore(snapshot: import("./bridge").Snapshot, isByUser: boolean): boolean;
    setSaved(saved: boolean, fault?: string): void;
    setRecents(recents: string): void;
    conflict(id: string, forks: boolean): boolean;
    setBusy(label?: string): void;
    openLink(text: string): void;
    openLesson(address: string): void;
    startLesson(text: string): void;
    askToFetch(address: string, isLesson: boolean): void;
    opened(): number;
    wantedImports(): string;
    supply(wanted: string, bytes: Uint8Array, isOwn: boolean): string | undefined;
    setUnfetched(wanted: string, reason?: string): void;
    moveInside(folders: string[]): string;
    supplied(): void;
    setLibraries(files: FileBytes[]): void;
    setRemarks(remarks: string): void;
    setStatuses(statuses: string): void;
    complain(title: string, detail: string): void;
    key(event: KeyboardEvent): void;
    paste(event: ClipboardEvent): void;
    handIn(): boolean;
    free(): void;
  }
}
