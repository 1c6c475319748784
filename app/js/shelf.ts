/** The workspaces that are stored in IndexedDB under one key. `docs/formats.md` describes the records. */

import type { Snapshot } from "./bridge";

const DATABASE = "tosca-designer";
const STORES = ["index", "workspaces"];

export interface Entry {
  id: string;
  /** That of its main file or its archive. */
  name: string;
  /** What the user has named it. */
  title?: string | undefined;
  /** When it was last opened or changed. */
  time: number;
  /** Counts the writes, so that a tab can tell that another has written. */
  revision: number;
  /** The element's `src` at the time. */
  src: string | null;
  isEdited: boolean;
  /** What its thumbnail shows, as JSON. */
  preview?: string | undefined;
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser gave no reason"));
  });
}

export class Shelf {
  readonly #key: string;
  readonly #onCleared: () => void;
  /** It is opened at the first use, and again after it has failed or the browser has closed it. */
  #database: Promise<IDBDatabase> | undefined;
  #isClosed = false;

  /** `onCleared` is called when the records may all have gone, as when the user clears the site's data. */
  constructor(key: string, onCleared: () => void) {
    this.#key = key;
    this.#onCleared = onCleared;
  }

  #connect(): Promise<IDBDatabase> {
    if (this.#isClosed) return Promise.reject(new Error("the designer has stopped"));
    return (this.#database ??= this.#open().catch((error: unknown) => {
      this.#database = undefined;
      throw error;
    }));
  }

  async #open(): Promise<IDBDatabase> {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    const database = await result(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#database = undefined;
      this.#onCleared();
    };
    return database;
  }

  async #transact<T>(
    mode: IDBTransactionMode,
    work: (index: IDBObjectStore, workspaces: IDBObjectStore) => Promise<T> | T,
  ): Promise<T> {
    const transaction = (await this.#connect()).transaction(STORES, mode);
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

  /** False, and nothing is written, if another revision than the one before the entry's is stored. */
  write(entry: Entry, snapshot: Snapshot): Promise<boolean> {
    const key = [this.#key, entry.id];
    return this.#transact("readwrite", async (index, workspaces) => {
      const stored = await result(index.get(key) as IDBRequest<Entry | undefined>);
      if (stored && stored.revision !== entry.revision - 1) return false;
      // The preview and the title are in the entry.
      workspaces.put(snapshot.slice(0, 5), key);
      index.put({ ...entry, title: (stored ?? entry).title }, key);
      index.transaction.commit();
      return true;
    });
  }

  /** Changes an entry, and leaves its workspace and its revision as they are. */
  amend(id: string, change: Partial<Pick<Entry, "time" | "title">>): Promise<void> {
    const key = [this.#key, id];
    return this.#transact("readwrite", async (index) => {
      const stored = await result(index.get(key) as IDBRequest<Entry | undefined>);
      if (!stored) throw new Error("it is not stored in this browser");
      index.put({ ...stored, ...change }, key);
    });
  }

  forget(id: string): Promise<void> {
    return this.#transact("readwrite", (...stores) => stores.forEach((store) => store.delete([this.#key, id])));
  }

  close(): void {
    this.#isClosed = true;
    this.#database?.then((database) => database.close()).catch(() => undefined);
  }
}
