/** One running designer: its WebAssembly half, its listeners and its storage. */

import { Designer } from "tosca-app";

import type { Host } from "./bridge";
import { failure, reason } from "./failure";
import { pickFiles, readTransfer } from "./files";
import { panicListeners } from "./runtime";
import { type Saved, Shelf } from "./storage";

export class Session {
  readonly designer: Designer;
  readonly #element: HTMLElement;
  readonly #holder = Object.assign(document.createElement("div"), { className: "holder" });
  readonly #listening = new AbortController();
  #shelf: Shelf | undefined;
  #isDue = false;
  #writes = 0;
  /** A copy outside the WebAssembly's heap, which a panic cannot reach. */
  #copy: Saved = { src: null };

  constructor(element: HTMLElement, shadow: ShadowRoot) {
    this.#element = element;
    shadow.replaceChildren(this.#holder);
    this.designer = new Designer(this.#holder, this.#host(shadow), element.getAttribute("persist"));
    panicListeners.add(this.#crash);
    // A page that is only this element has the focus on its body at first.
    const isOurs = (event: Event): boolean => element.autofocus && event.target === document.body;
    const { signal } = this.#listening;
    document.addEventListener("keydown", (event) => isOurs(event) && this.designer.key(event), { signal });
    document.addEventListener("paste", (event) => isOurs(event) && this.designer.paste(event), { signal });
    window.addEventListener("pagehide", () => this.#isDue && this.#save(), { signal });
  }

  #host(shadow: ShadowRoot): Host {
    return {
      emit: (name, detail) => {
        this.#touch();
        const event = new CustomEvent<unknown>(name, { detail: JSON.parse(detail), bubbles: true, composed: true });
        queueMicrotask(() => this.#element.dispatchEvent(event));
      },
      touch: () => this.#touch(),
      pickFiles: (several) => pickFiles(shadow, several),
      readTransfer,
      createEditor: async (parent, listener) => new (await import("./editor")).YamlEditor(parent, shadow, listener),
    };
  }

  readonly #crash = (message: string): void => {
    this.#listening.abort();
    this.#holder.replaceWith(failure("TOSCA Designer has stopped", message, this.#copy.current?.[1] ?? []));
  };

  /** False if a later release stored it. */
  restore({ current, previous }: Omit<Saved, "src">): boolean {
    const restored = [current && this.designer.restore(...current, false), previous && this.designer.restore(...previous, true)];
    return !restored.includes(false);
  }

  /** Stores all changes from now on under `key`. Resolves to what was stored there, if it could be read. */
  async persist(key: string, restores: boolean): Promise<Saved | undefined> {
    try {
      const shelf = await Shelf.open(key, this.#giveWay);
      const saved = restores ? await shelf.read() : undefined;
      const src = this.#element.getAttribute("src");
      // Work on another `src` gives way to this one, and stays within reach.
      if (saved && !this.restore(src === null || src === saved.src ? saved : { previous: saved.current })) {
        shelf.close();
        throw new Error("a later release stored work here, and this one leaves it as it is");
      }
      this.#shelf = shelf;
      this.#touch();
      return saved;
    } catch (error) {
      this.designer.setSaved(false);
      this.designer.complain("Your work will not be saved in this browser", reason(error));
      return undefined;
    }
  }

  readonly #giveWay = (): void => {
    if (!this.#shelf || this.hasEnded) return;
    this.#shelf.close();
    this.#shelf = undefined;
    this.designer.setSaved(false);
    this.designer.complain("Another tab has changed the saved work", "this tab no longer saves. Reload it to catch up, or export what you change here");
  };

  #touch(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => this.#writes === 0 && this.#save());
  }

  #save(): void {
    if (this.#listening.signal.aborted) return;
    this.#isDue = false;
    const [current, previous] = [this.designer.snapshot(false), this.designer.snapshot(true)];
    this.#copy = { src: this.#element.getAttribute("src"), current, previous };
    if (!this.#shelf) return;
    this.#writes += 1;
    const done = (isSaved: boolean): void => {
      this.#writes -= 1;
      if (this.#listening.signal.aborted) return;
      this.designer.setSaved(isSaved && this.#shelf !== undefined);
      if (this.#isDue) this.#save();
    };
    this.#shelf.write(this.#copy).then(
      () => done(true),
      () => done(false),
    );
  }

  get hasEnded(): boolean {
    return this.#listening.signal.aborted;
  }

  /** Frees everything, and returns the work. */
  end(): Saved {
    panicListeners.delete(this.#crash);
    if (!this.hasEnded) {
      this.#save();
      this.#listening.abort();
      this.designer.free();
      this.#holder.remove();
    }
    this.#shelf?.close();
    return this.#copy;
  }
}
