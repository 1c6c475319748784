/** What Rust calls in JavaScript, as `app/src/host.rs` imports it, and the lists of bytes that JSON cannot carry. */

import type {
  ChoiceRequest,
  HostChoice,
  HostEvent,
  PaneAnswer,
  PaneMessage,
  PaneUpdate,
  TextRange,
} from "./generated/protocol";

export type Bytes = Uint8Array<ArrayBuffer>;
export type FileBytes = [path: string, bytes: Bytes];
export type FileContent = string | Bytes;

/** Where on disk files came from, if they can be written back. */
export type Place = FileSystemDirectoryHandle | FileSystemFileHandle;
export type Picked = FileBytes[] & { place?: Place | undefined };

/** A file's present and original bytes; `null` is no file. */
export type FileChange = [path: string, bytes: Bytes | null, original: Bytes | null];

/** A workspace as it is stored. Its state is JSON. */
export type Stored = [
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
  emit(event: HostEvent): void;
  touch(): void;
  pickFiles(several: boolean): Promise<Picked>;
  pickFolder(): Promise<Picked>;
  readTransfer(transfer: DataTransfer): Promise<Picked>;
  readClipboard(): Promise<Picked>;
  copy(text: string): void;
  offerSave(): boolean;
  saveTo(place: Place, changes: FileChange[], leftOut: string[], overwrites: boolean): Promise<string[]>;
  choices(request: ChoiceRequest): Promise<HostChoice[] | undefined>;
  openUrl(address: string): void;
  fetchImports(agreed: string[]): void;
  fetchLesson(address: string): Promise<Picked>;
  openRecent(id: string): void;
  reopenIfStored(id: string): Promise<void>;
  showMarkdown(parent: HTMLElement, text: string): void;
  forgetRecent(id: string): void;
  renameRecent(id: string, title: string): void;
  storeAgain(): void;
  createEditor(parent: HTMLElement, listener: PaneListener): Promise<Editor>;
}

export type PaneListener = (message: PaneMessage) => PaneAnswer;

/** The YAML pane. */
export interface Editor {
  reset(text: string): void;
  update(update: PaneUpdate): void;
  goTo(range: TextRange): void;
  setReadOnly(readOnly: boolean): void;
  destroy(): void;
}
