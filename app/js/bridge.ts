/** What crosses between the JavaScript and the Rust halves of the element. `app/src/host.rs` declares the same. */

export type Bytes = Uint8Array<ArrayBuffer>;
export type FileBytes = [path: string, bytes: Bytes];
export type FileContent = string | Bytes;

/** Where on disk files came from, if they can be written back. */
export type Place = FileSystemDirectoryHandle | FileSystemFileHandle;
export type Picked = FileBytes[] & { place?: Place | undefined };

/** A file's present and original bytes; `null` is no file. */
export type FileChange = [path: string, bytes: Bytes | null, original: Bytes | null];

/** A workspace as it is stored. Its state is JSON, and its id is empty if it must not be stored. */
export type Snapshot = [
  id: string,
  state: string,
  files: FileBytes[],
  originals: FileBytes[],
  place: Place | undefined,
  preview?: string | undefined,
  title?: string | undefined,
];

/** What a host needs beside the main file's text to have all the work. A file that has been removed is `null`. */
export type Supplement = [main: string, files: [path: string, content: FileContent | null][]];

/** What Rust asks of the browser. */
export interface Host {
  emit(name: string, detail: string): void;
  touch(): void;
  pickFiles(several: boolean): Promise<Picked>;
  pickFolder(): Promise<Picked>;
  readTransfer(transfer: DataTransfer): Promise<Picked>;
  readClipboard(): Promise<Picked>;
  copy(text: string): void;
  offerSave(): boolean;
  saveTo(place: Place, changes: FileChange[], leftOut: string[], overwrites: boolean): Promise<string[]>;
  openUrl(address: string): void;
  fetchImports(agrees: boolean): void;
  fetchLesson(address: string): Promise<Picked>;
  openRecent(id: string): void;
  forgetRecent(id: string): void;
  renameRecent(id: string, title: string): void;
  storeAgain(): void;
  createEditor(parent: HTMLElement, listener: (message: string) => string): Promise<Editor>;
}

/** The YAML pane. Arguments other than the whole text are JSON. */
export interface Editor {
  reset(text: string): void;
  apply(change: string, isByHost: boolean): void;
  mark(ranges: string, scroll: boolean): void;
  lint(problems: string): void;
  goTo(range: string): void;
  setReadOnly(readOnly: boolean): void;
  destroy(): void;
}
