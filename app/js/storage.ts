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

/** Lists of strings and bytes are valid keys, which IndexedDB compares in depth. */
function isSame(a: Snapshot | undefined, b: Snapshot | undefined): boolean {
  return indexedDB.cmp(a ?? 0, b ?? 0) === 0;
}

export class Shelf {
  readonly #database: IDBDatabase;
  readonly #key: string;
  /** Tells the other tabs that the record is no longer what they read. */
  readonly #channel: BroadcastChannel;
  #stored: Saved | undefined;

  private constructor(database: IDBDatabase, key: string, onTaken: () => void) {
    this.#database = database;
    this.#key = key;
    this.#channel = new BroadcastChannel(`${DATABASE}/${key}`);
    this.#channel.onmessage = onTaken;
    database.onversionchange = () => database.close();
  }

  /** `onTaken` is called when another designer writes under the same key. */
  static async open(key: string, onTaken: () => void): Promise<Shelf> {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    return new Shelf(await result(request), key, onTaken);
  }

  async read(): Promise<Saved | undefined> {
    this.#stored = await result(this.#database.transaction(STORE).objectStore(STORE).get(this.#key) as IDBRequest<Saved | undefined>);
    return this.#stored;
  }

  /** Commits at once, so that the write outlives a reload that follows it. */
  async write(saved: Saved): Promise<void> {
    const stored = this.#stored;
    if (stored?.src === saved.src && isSame(stored.current, saved.current) && isSame(stored.previous, saved.previous)) return;
    this.#channel.postMessage(null);
    this.#stored = undefined;
    await new Promise<void>((resolve, reject) => {
      const transaction = this.#database.transaction(STORE, "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error ?? new Error("the browser gave no reason"));
      transaction.objectStore(STORE).put(saved, this.#key);
      transaction.commit();
    });
    this.#stored = saved;
  }

  close(): void {
    this.#channel.close();
    this.#database.close();
  }
}
