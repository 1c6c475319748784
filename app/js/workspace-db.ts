/** The workspaces that are stored in IndexedDB under one key. `docs/formats.md` describes the records. */

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";

import type { Stored } from "./bridge";

const DATABASE = "tosca-designer";
const STORES = ["index", "workspaces"] as const;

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

/** The element's key, and the workspace's id. */
type Key = [string, string];

interface Schema extends DBSchema {
  index: { key: Key; value: Entry };
  workspaces: { key: Key; value: Stored };
}

export class WorkspaceDb {
  readonly #key: string;
  readonly #onCleared: () => void;
  /** It is opened at the first use, and again after it has failed or the browser has closed it. */
  #database: Promise<IDBPDatabase<Schema>> | undefined;
  #isClosed = false;

  /** `onCleared` is called when the records may all have gone, as when the user clears the site's data. */
  constructor(key: string, onCleared: () => void) {
    this.#key = key;
    this.#onCleared = onCleared;
  }

  #connect(): Promise<IDBPDatabase<Schema>> {
    if (this.#isClosed) return Promise.reject(new Error("the designer has stopped"));
    return (this.#database ??= this.#open().catch((error: unknown) => {
      this.#database = undefined;
      throw error;
    }));
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    const onLost = (): void => {
      database.close();
      this.#database = undefined;
      this.#onCleared();
    };
    const database = await openDB<Schema>(DATABASE, 1, {
      upgrade: (empty) => STORES.forEach((name) => empty.createObjectStore(name)),
      blocking: onLost,
      terminated: onLost,
    });
    return database;
  }

  /** Nothing is written unless all of `work` succeeds. */
  async #change<T>(work: (transaction: IDBPTransaction<Schema, typeof STORES, "readwrite">) => Promise<T>): Promise<T> {
    const transaction = (await this.#connect()).transaction(STORES, "readwrite");
    const working = work(transaction).catch((error: unknown) => {
      if (!transaction.error) queueMicrotask(() => transaction.abort());
      throw error;
    });
    return (await Promise.all([working, transaction.done]))[0];
  }

  /** The latest first. */
  async list(): Promise<Entry[]> {
    const all = await (await this.#connect()).getAll("index", IDBKeyRange.bound([this.#key], [this.#key, []]));
    return all.sort((a, b) => b.time - a.time);
  }

  async read(id: string): Promise<[Entry | undefined, Stored | undefined]> {
    const key: Key = [this.#key, id];
    const transaction = (await this.#connect()).transaction(STORES);
    const [entry, stored] = await Promise.all([
      transaction.objectStore("index").get(key),
      transaction.objectStore("workspaces").get(key),
      transaction.done,
    ]);
    return [entry, stored];
  }

  /** False, and nothing is written, if another revision than the one before the entry's is stored. */
  write(entry: Entry, [id, state, files, originals, place]: Stored): Promise<boolean> {
    const key: Key = [this.#key, entry.id];
    return this.#change(async (transaction) => {
      const stored = await transaction.objectStore("index").get(key);
      if (stored && stored.revision !== entry.revision - 1) return false;
      const writes = [
        // The preview and the title are in the entry.
        transaction.objectStore("workspaces").put([id, state, files, originals, place], key),
        transaction.objectStore("index").put({ ...entry, title: (stored ?? entry).title }, key),
      ];
      transaction.commit();
      await Promise.all(writes);
      return true;
    });
  }

  /** Changes an entry, and leaves its workspace and its revision as they are. */
  amend(id: string, change: Partial<Pick<Entry, "time" | "title">>): Promise<void> {
    const key: Key = [this.#key, id];
    return this.#change(async (transaction) => {
      const stored = await transaction.objectStore("index").get(key);
      if (!stored) throw new Error("it is not stored in this browser");
      await transaction.objectStore("index").put({ ...stored, ...change }, key);
    });
  }

  async forget(id: string): Promise<void> {
    await this.#change((transaction) =>
      Promise.all(STORES.map((name) => transaction.objectStore(name).delete([this.#key, id]))),
    );
  }

  close(): void {
    this.#isClosed = true;
    this.#database?.then((database) => database.close()).catch(() => undefined);
  }
}
