/** The workspaces that are stored in IndexedDB under one key. `docs/formats.md` describes the records. */

import type { Snapshot } from "./bridge";

const DATABASE = "tosca-designer";
const STORES = ["index", "workspaces"];
/** Workspaces that were only looked at are forgotten beyond this many. Edited ones never are. */
const MOST_UNEDITED = 8;

export interface Entry {
  id: string;
  name: string;
  /** When it was last opened or changed. */
  time: number;
  /** Counts the writes, so that a tab can tell that another has written. */
  revision: number;
  /** The element's `src` at the time. */
  src: string | null;
  isEdited: boolean;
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
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    return new Shelf(await result(request), key);
  }

  async #transact<T>(
    mode: IDBTransactionMode,
    work: (index: IDBObjectStore, workspaces: IDBObjectStore) => Promise<T> | T,
  ): Promise<T> {
    const transaction = this.#database.transaction(STORES, mode);
    const ended = new Promise<void>((resolve, reject) => {
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error ?? new Error("the browser gave no reason"));
    });
    const working = async (): Promise<T> => {
      try {
        return await work(transaction.objectStore("index"), transaction.objectStore("workspaces"));
      } catch (error) {
        if (!transaction.error) queueMicrotask(() => transaction.abort());
        throw error;
      }
    };
    return (await Promise.all([working(), ended]))[0];
  }

  /** The latest first. */
  async list(): Promise<Entry[]> {
    const range = IDBKeyRange.bound([this.#key], [this.#key, []]);
    const all = await this.#transact("readonly", (index) => result(index.getAll(range) as IDBRequest<Entry[]>));
    return all.sort((a, b) => b.time - a.time);
  }

  read(id: string): Promise<[Entry | undefined, Snapshot | undefined]> {
    const get = <T>(store: IDBObjectStore): Promise<T | undefined> =>
      result(store.get([this.#key, id]) as IDBRequest<T | undefined>);
    return this.#transact("readonly", (index, workspaces) =>
      Promise.all([get<Entry>(index), get<Snapshot>(workspaces)]),
    );
  }

  /** Without a snapshot only the entry is written. False, and nothing is written, if the stored revision is not `expected`. */
  write(entry: Entry, snapshot: Snapshot | undefined, expected: number): Promise<boolean> {
    const key = [this.#key, entry.id];
    return this.#transact("readwrite", async (index, workspaces) => {
      const stored = await result(index.get(key) as IDBRequest<Entry | undefined>);
      if (stored ? stored.revision !== expected : !snapshot) return !snapshot;
      if (snapshot) workspaces.put(snapshot, key);
      index.put(entry, key);
      index.transaction.commit();
      return true;
    });
  }

  forget(ids: string[]): Promise<void> {
    return this.#transact("readwrite", (...stores) =>
      stores.forEach((store) => ids.forEach((id) => store.delete([this.#key, id]))),
    );
  }

  async prune(): Promise<void> {
    const unedited = (await this.list()).filter((entry) => !entry.isEdited);
    await this.forget(unedited.slice(MOST_UNEDITED).map((entry) => entry.id));
  }

  close(): void {
    this.#database.close();
  }
}
