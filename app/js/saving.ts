/** Stores a designer's work as it changes. No tab ever writes over what another has stored. */

import type { Designer, Tools } from "tosca-app";

import type { Stored } from "./bridge";
import { reason } from "./failure";
import type { Recent } from "./generated/protocol";
import { type Entry, WorkspaceDb } from "./workspace-db";
import { holdsText, isSame, stateOf } from "./stored-workspace";
import type { Language, Translate } from "./words";

function explain(t: Translate, error: unknown): string {
  return error instanceof DOMException && error.name === "QuotaExceededError"
    ? t("its storage is full")
    : reason(error);
}

function asRecents(entries: Entry[], locale: string | undefined): Recent[] {
  const labels = new Map<string, string>();
  const counts = new Map<string, number>();
  // An id starts with the time at which it was made, so a workspace keeps its number when another is opened.
  for (const { id, title, name } of [...entries].sort((a, b) => indexedDB.cmp(a.id, b.id))) {
    const label = title ?? name;
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    labels.set(id, count === 1 ? label : `${label} (${count})`);
  }
  const format = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  return entries.map(({ id, name, title, time, isEdited, preview }) => {
    return {
      id,
      label: labels.get(id) ?? name,
      title: title ?? null,
      when: format.format(time),
      is_edited: isEdited,
      preview: preview ?? null,
    };
  });
}

export class Saver {
  readonly #database: WorkspaceDb;
  readonly #name: string;
  readonly #language: Language;
  /** The designer, until it ends. */
  readonly #designer: () => Designer | undefined;
  readonly #tools: () => Promise<Tools>;
  /** Carries the id of a workspace that has been written, or `null` when only the list has changed. */
  readonly #channel: BroadcastChannel;
  /** The revision of each workspace when this tab last read or wrote it. */
  readonly #revisions = new Map<string, number>();
  /** Those among them that are no longer stored. */
  #gone = new Set<string>();
  /** What is still to be written, with the element's `src` at the time. */
  readonly #due = new Map<string, [Stored, string | null]>();
  /** What was handed over before the tools, which make previews, had come. */
  readonly #withoutPreview = new Set<string>();
  /** What was last read or written. */
  #last: Stored | undefined;
  #open: Stored | undefined;
  #writing: Promise<void> | undefined;
  #fault: string | undefined;
  /** What was open under this id has been replaced by the stored version, and must not be written over it. */
  #skipped: string | undefined;
  #hasAskedToPersist = false;

  constructor(key: string, designer: () => Designer | undefined, tools: () => Promise<Tools>, language: Language) {
    this.#tools = tools;
    this.#language = language;
    this.#name = `tosca-designer/${key}`;
    this.#designer = designer;
    this.#database = new WorkspaceDb(key, () => {
      this.#gone = new Set(this.#revisions.keys());
      this.#report();
      this.#listSoon();
    });
    this.#channel = new BroadcastChannel(this.#name);
    this.#channel.onmessage = ({ data: id }: MessageEvent<string | null>) => {
      if (id) designer()?.conflict(id, false);
      this.#listSoon();
    };
  }

  get isBusy(): boolean {
    return this.#writing !== undefined;
  }

  /** Whether all that has been handed to `save` is stored now. */
  get isStored(): boolean {
    return this.#due.size === 0 && this.#openIfGone === undefined;
  }

  /** Whether leaving the page now would lose an edit. A write that is under way may not outlive the page. */
  get wouldLoseWork(): boolean {
    const unstored = [...Array.from(this.#due.values(), ([record]) => record), this.#openIfGone];
    const isEdited = (record: Stored | undefined): boolean => record !== undefined && stateOf(record).is_edited;
    return (this.isBusy && this.#due.size > 0) || unstored.some(isEdited);
  }

  get #openIfGone(): Stored | undefined {
    return this.#open && this.#gone.has(this.#open[0]) ? this.#open : undefined;
  }

  /** What this tab had open, and then the rest, the latest first. With a `src`, only work on that counts. */
  async #candidates(src: string | null): Promise<Entry[]> {
    const all = (await this.#list()).filter((entry) => src === null || entry.src === src);
    const own = sessionStorage.getItem(this.#name);
    return [...all.filter(({ id }) => id === own), ...all.filter(({ id }) => id !== own)];
  }

  /** Opens what this tab had open, or else the latest work. */
  async resume(src: string | null): Promise<boolean> {
    const [last] = await this.#candidates(src);
    return last !== undefined && this.reopen(last.id, false);
  }

  /** Opens the work whose main file started from `text` or has come to it, unless that is open already. */
  async resumeDraftOf(text: string, src: string | null): Promise<boolean> {
    if (this.#open && holdsText(this.#open, text)) return true;
    for (const { id } of await this.#candidates(src)) {
      const [, record] = await this.#database.read(id);
      if (record && id !== this.#open?.[0] && holdsText(record, text)) return this.reopen(id, false);
    }
    return false;
  }

  async reopen(id: string, isByUser: boolean): Promise<boolean> {
    const tools = await this.#tools();
    await this.#writing;
    const [entry, stored] = await this.#database.read(id);
    // What could not be written is newer than what is stored.
    const unwritten = this.#due.get(id)?.[0];
    const record = unwritten ?? stored;
    if (!entry || !record) throw new Error(this.#language.t("it is no longer stored in this browser"));
    const designer = this.#designer();
    if (designer && !tools.restore(designer, record, isByUser)) {
      designer.complain(
        this.#language.t("`{name}` cannot be opened", { name: entry.name }),
        this.#language.t("a later release stored it, and this one leaves it as it is"),
      );
      return false;
    }
    this.#skipped = id;
    if (unwritten) return true;
    this.#remember(record, entry.revision);
    // Full storage must not keep the work from being opened, and exported.
    await this.#database.amend(id, { time: Date.now() }).catch(() => undefined);
    return true;
  }

  async reopenIfStored(id: string): Promise<void> {
    // Storage that cannot be read cannot be written either, and the first write says so.
    const all = await this.#list().catch(() => []);
    if (all.some((entry) => entry.id === id)) await this.reopen(id, true);
  }

  async rename(id: string, title: string): Promise<void> {
    await this.#writing;
    await this.#database.amend(id, { title: title || undefined });
    this.#channel.postMessage(null);
    await this.#list();
  }

  async forget(id: string): Promise<void> {
    await this.#writing;
    await this.#database.forget(id);
    this.#due.delete(id);
    this.#channel.postMessage(null);
    await this.#list();
  }

  /** The next `save` writes the open workspace if it has gone from the storage, though it has not changed. */
  wantAgain(): void {
    if (this.#openIfGone) this.#last = undefined;
  }

  #remember(record: Stored, revision: number): void {
    const [id] = record;
    this.#last = record;
    this.#revisions.set(id, revision);
    this.#gone.delete(id);
    sessionStorage.setItem(this.#name, id);
  }

  async #list(): Promise<Entry[]> {
    const all = await this.#database.list();
    const stored = new Set(all.map(({ id }) => id));
    this.#gone = new Set([...this.#revisions.keys()].filter((id) => !stored.has(id)));
    this.#designer()?.setRecents(asRecents(all, this.#language.isTranslated ? this.#language.tag : undefined));
    this.#report();
    return all;
  }

  /** A list that cannot be read stays as it was. The next write reports the cause. */
  #listSoon(): void {
    this.#list().catch(() => undefined);
  }

  #report(): void {
    if (this.#due.size > 0) this.#designer()?.setSaved(false, this.#fault);
    else
      this.#designer()?.setSaved(
        this.isStored,
        this.isStored ? undefined : this.#language.t("it has been removed from there"),
      );
  }

  /** `aside` are the workspaces that have been replaced since the last call. Resolves when all is written. */
  save(aside: Stored[], open: Stored | undefined, src: string | null): Promise<void> {
    for (const record of [...aside.filter(([id]) => id !== this.#skipped), open]) {
      if (!record) continue;
      const [id, , , , , preview] = record;
      const [newest] = this.#due.get(id) ?? [this.#last];
      if (!preview) this.#withoutPreview.add(id);
      const gainsPreview = Boolean(preview) && this.#withoutPreview.delete(id);
      if (gainsPreview || !isSame(record, newest)) this.#due.set(id, [record, src]);
    }
    const isOther = open?.[0] !== this.#open?.[0];
    this.#open = open;
    this.#skipped = undefined;
    if (this.#due.size > 0) this.#writing ??= this.#writeAll().finally(() => (this.#writing = undefined));
    this.#report();
    const writing = this.#writing ?? Promise.resolve();
    // The list shows only between workspaces, so an edit need not read it again.
    if (isOther || !open) void writing.then(() => this.#listSoon());
    return writing;
  }

  async #writeAll(): Promise<void> {
    try {
      // What comes due meanwhile is written in the same loop.
      for (const [id, [record, src]] of this.#due) {
        const isWritten = await this.#write(record, src);
        const [newest] = this.#due.get(id) ?? [record];
        this.#due.delete(id);
        if (isWritten) {
          if (newest !== record) this.#due.set(id, [newest, src]);
        } else if (!this.#designer()?.conflict(id, true)) {
          // It is no longer open, so it is kept as a copy.
          const [, ...rest] = newest;
          const copy = `${id}-${Date.now().toString(16)}`;
          this.#due.set(copy, [[copy, ...rest], src]);
        }
      }
      this.#fault = undefined;
    } catch (error) {
      this.#fault = explain(this.#language.t, error);
    }
    this.#report();
  }

  /** False if another tab has written that workspace since this one did. */
  async #write(record: Stored, src: string | null): Promise<boolean> {
    const [id, , , , , preview, title] = record;
    const { name, is_edited: isEdited, attempt } = stateOf(record);
    const revision = (this.#revisions.get(id) ?? 0) + 1;
    // The answers to a lesson are no draft of the element's `src`.
    const entry = { id, name, title, time: Date.now(), revision, src: attempt ? null : src, isEdited, preview };
    if (!(await this.#database.write(entry, record))) return false;
    this.#remember(record, revision);
    this.#channel.postMessage(id);
    if (isEdited) this.#askToPersist();
    return true;
  }

  /** Otherwise the browser may empty the storage when the disk fills. Firefox asks the user, so it waits for an edit. */
  #askToPersist(): void {
    if (this.#hasAskedToPersist || !isSecureContext) return;
    this.#hasAskedToPersist = true;
    navigator.storage.persist().catch(() => undefined);
  }

  async close(): Promise<void> {
    await this.#writing;
    this.#channel.close();
    this.#database.close();
  }
}
