/** Stores a designer's work as it changes. No tab ever writes over what another has stored. */

import type { Designer } from "tosca-app";

import type { Snapshot } from "./bridge";
import { reason } from "./failure";
import { Shelf } from "./shelf";

/** Lists of strings and bytes are valid keys, which IndexedDB compares in depth. */
function isSame(a: Snapshot, b: Snapshot | undefined): boolean {
  return b !== undefined && indexedDB.cmp(a.slice(0, 4), b.slice(0, 4)) === 0;
}

function explain(error: unknown): string {
  return error instanceof DOMException && error.name === "QuotaExceededError" ? "its storage is full" : reason(error);
}

export class Saver {
  readonly #shelf: Shelf;
  readonly #name: string;
  /** The designer, until it ends. */
  readonly #designer: () => Designer | undefined;
  readonly #channel: BroadcastChannel;
  /** The revision of each workspace when this tab last read or wrote it. */
  readonly #revisions = new Map<string, number>();
  readonly #due = new Map<string, [Snapshot, string | null]>();
  #last: Snapshot | undefined;
  #writing: Promise<void> | undefined;
  #fault: string | undefined;
  /** What was open under this id has been replaced by the stored version, and must not be written over it. */
  #skipped: string | undefined;

  private constructor(shelf: Shelf, key: string, designer: () => Designer | undefined) {
    [this.#shelf, this.#name, this.#designer] = [shelf, `tosca-designer/${key}`, designer];
    this.#channel = new BroadcastChannel(this.#name);
    this.#channel.onmessage = ({ data }: MessageEvent<string>) => {
      designer()?.conflict(data, false);
      this.#list().catch(() => undefined);
    };
  }

  static async open(key: string, designer: () => Designer | undefined): Promise<Saver> {
    return new Saver(await Shelf.open(key), key, designer);
  }

  get isBusy(): boolean {
    return this.#writing !== undefined;
  }

  /** Opens what this tab had open, or else the latest work. With a `src`, only work on that counts. */
  async resume(src: string | null): Promise<boolean> {
    await this.#shelf.prune();
    const all = (await this.#list()).filter((entry) => src === null || entry.src === src);
    const last = all.find((entry) => entry.id === sessionStorage.getItem(this.#name)) ?? all[0];
    return last !== undefined && this.reopen(last.id);
  }

  async reopen(id: string): Promise<boolean> {
    await this.#writing;
    const [entry, snapshot] = await this.#shelf.read(id);
    if (!entry || !snapshot) return false;
    if (this.#designer()?.restore(snapshot) === false) {
      this.#designer()?.complain(
        `\`${entry.name}\` cannot be opened`,
        "a later release stored it, and this one leaves it as it is",
      );
      return false;
    }
    this.#skipped = id;
    this.#last = snapshot;
    this.#revisions.set(id, entry.revision);
    sessionStorage.setItem(this.#name, id);
    await this.#shelf.write({ ...entry, time: Date.now() }, undefined, entry.revision);
    return true;
  }

  async forget(id: string): Promise<void> {
    await this.#shelf.forget([id]);
    await this.#list();
  }

  async #list(): ReturnType<Shelf["list"]> {
    const all = await this.#shelf.list();
    const when = (time: number): string =>
      new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    this.#designer()?.setRecents(
      JSON.stringify(all.map(({ id, name, time, isEdited }) => ({ id, name, when: when(time), is_edited: isEdited }))),
    );
    return all;
  }

  /** `aside` are the workspaces that have been replaced since the last call. Resolves when all is written. */
  save(aside: Snapshot[], open: Snapshot | undefined, src: string | null): Promise<void> {
    for (const snapshot of [...aside.filter(([id]) => id !== this.#skipped), open]) {
      if (snapshot?.[0] && !isSame(snapshot, this.#last)) this.#due.set(snapshot[0], [snapshot, src]);
    }
    this.#skipped = undefined;
    if (this.#due.size === 0) this.#designer()?.setSaved(true);
    else this.#writing ??= this.#writeAll().finally(() => (this.#writing = undefined));
    return this.#writing ?? Promise.resolve();
  }

  async #writeAll(): Promise<void> {
    this.#designer()?.setSaved(false, this.#fault);
    try {
      for (const [id, [snapshot, src]] of this.#due) {
        const { name, is_edited: isEdited } = JSON.parse(snapshot[1]) as { name: string; is_edited: boolean };
        const known = this.#revisions.get(id) ?? 0;
        const isWritten = await this.#shelf.write(
          { id, name, time: Date.now(), revision: known + 1, src, isEdited },
          snapshot,
          known,
        );
        if (this.#due.get(id)?.[0] === snapshot) this.#due.delete(id);
        if (isWritten) {
          this.#last = snapshot;
          this.#revisions.set(id, known + 1);
          sessionStorage.setItem(this.#name, id);
          this.#channel.postMessage(id);
        } else if (!this.#designer()?.conflict(id, true)) {
          // It is no longer open, so it is kept as a copy.
          const copy = `${id}-${Date.now().toString(16)}`;
          this.#due.set(copy, [[copy, snapshot[1], snapshot[2], snapshot[3], snapshot[4]], src]);
        }
      }
      this.#fault = undefined;
      await this.#list();
    } catch (error) {
      this.#fault = explain(error);
    }
    this.#designer()?.setSaved(this.#fault === undefined, this.#fault);
  }

  async close(): Promise<void> {
    await this.#writing;
    this.#channel.close();
    this.#shelf.close();
  }
}
