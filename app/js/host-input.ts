/** What the host gave the element last, by `load`, `src` and `value`. A form's reset brings it back. */

import type { Session } from "./session";

type Open = (session: Session) => unknown;

const fetching = (src: string) => (session: Session) => session.importer.open(src, true);

export class HostInput {
  /** The `value` that was set since the files. */
  value: string | undefined;
  /** Opens the files of `load` or `src` anew. */
  #open: Open | undefined;
  /** The main file's text among them, if it is known. */
  #openedText: string | undefined;
  /** The host has given no text yet, so what is open may be a stored draft of the one that it will give. */
  #awaitsHost = true;

  get text(): string {
    return this.value ?? this.#openedText ?? "";
  }

  #keep(open: Open, text: string | undefined): void {
    [this.#open, this.#openedText, this.value] = [open, text, undefined];
  }

  async load(session: Session, open: Open): Promise<void> {
    await open(session);
    this.#keep(open, session.designer.text());
    this.#awaitsHost = false;
  }

  async fetch(session: Session, src: string): Promise<void> {
    const open = fetching(src);
    if (!(await open(session))) return;
    this.#keep(open, session.hasEnded ? undefined : session.designer.text());
    this.#awaitsHost = false;
  }

  /** Stored work is open, which stands for `src`. */
  resume(session: Session, src: string): void {
    this.#keep(fetching(src), session.designer.takeAsGiven());
  }

  async assign(session: Session, text: string, persists: boolean): Promise<void> {
    const { designer } = session;
    const mayHaveDraft = this.#awaitsHost && persists;
    // Many hosts give an empty text while they fetch the real one.
    this.#awaitsHost &&= text === "";
    this.value = text;
    if (!mayHaveDraft) return designer.setText(text, false);
    if (await session.resumeDraftOf(text)) return designer.goOnWithDraft(text);
    // What is open was made from another text. It stays stored, and is offered.
    designer.disown();
    await this.#open?.(session);
    designer.setText(text, true);
  }

  /** The host's own workspace is reverted. One that the user has opened is put aside, and never written over. */
  async reset(session: Session): Promise<void> {
    const { designer } = session;
    const [open, value] = [this.#open, this.value];
    if (!designer.revert()) {
      designer.disown();
      await open?.(session);
    }
    if (value !== undefined || !open) designer.setText(value ?? "", true);
  }
}
