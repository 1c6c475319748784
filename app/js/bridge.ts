/** What crosses between the JavaScript and the Rust halves of the element. `app/src/host.rs` declares the same. */

export type FileBytes = [path: string, bytes: Uint8Array<ArrayBuffer>];
export type FileContent = string | Uint8Array<ArrayBuffer>;

/** A workspace as it is stored: its state in JSON, and its files. */
export type Snapshot = [state: string, files: FileBytes[]];

/** What Rust asks of the browser. */
export interface Host {
  emit(name: string, detail: string): void;
  touch(): void;
  pickFiles(several: boolean): Promise<FileBytes[]>;
  readTransfer(transfer: DataTransfer): Promise<FileBytes[]>;
  createEditor(parent: HTMLElement, listener: (message: string) => void): Promise<Editor>;
}

/** The YAML pane. Arguments other than the whole text are JSON. */
export interface Editor {
  reset(text: string): void;
  apply(change: string): void;
  mark(ranges: string, scroll: boolean): void;
  lint(problems: string): void;
  goTo(range: string): void;
  setReadOnly(readOnly: boolean): void;
  destroy(): void;
}
