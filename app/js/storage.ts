/** Keeps a designer's work in IndexedDB. `docs/formats.md` describes the record. */

import type { Snapshot } from "./bridge";

const DATABASE = "tosca-designer";
const STORE = "workspaces";

export interface Saved {
  /** The element's `src` when it was saved. */
  src: string | null;
  current?: Snapshot | undefined;
  /** The workspace that `current` replaced. */
  previous?: Snapshot | undefined;
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser gave no reason"));
  });
}

export class Shelf {
  readonly #database: IDBDatabase;
  readonly #key: string;

  private constructor(database: IDBDatabase, key: string) {
    this.#database = database;
    this.#key = key;
    database.onversionchange = () => database.close();
  }

  static async open(key: string): Promise<Shelf> {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    return new Shelf(await result(request), key);
  }

  read(): Promise<Saved | undefined> {
    return result(this.#database.transaction(STORE).objectStore(STORE).get(this.#key) as IDBRequest<Saved | undefined>);
  }

  /** Commits at once, so that the write outlives a reload that follows it. */
  write(saved: Saved): Promise<void> {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction(STORE, "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error ?? new Error("the browser gave no reason"));
      transaction.objectStore(STORE).put(saved, this.#key);
      transaction.commit();
    });
  }

  close(): void {
    this.#database.close();
  }
}
