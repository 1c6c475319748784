/** Defines `<tosca-designer>`. `docs/element.md` is its manual. */

import type { Designer } from "tosca-app";

import type { FileContent } from "./bridge";
import { failure, reason } from "./failure";
import { encode, fetchFile } from "./files";
import { loadRuntime, nextTask, sheet } from "./runtime";
import { Session } from "./session";
import type { Saved } from "./storage";

export type Outcome = { ok: true } | { ok: false; code: string; reason: string };

export interface Operation {
  op: string;
  [field: string]: unknown;
}

export interface Part {
  node: string;
  requirement?: string;
  capability?: string;
}

const PARTS = {
  text: (designer: Designer) => designer.text(),
  files: (designer: Designer) => designer.files(),
  diagnostics: (designer: Designer) => designer.diagnostics(),
  graph: (designer: Designer) => designer.graph(),
};

type Parts = { [Name in keyof typeof PARTS]: ReturnType<(typeof PARTS)[Name]> };

export class ToscaDesigner extends HTMLElement {
  static readonly observedAttributes = ["src", "readonly", "theme"];

  readonly #shadow = this.attachShadow({ mode: "open" });
  #starting: Promise<Session> | undefined;
  #session: Session | undefined;
  /** The end of the calls that wait their turn, and how many there are. */
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** A `value` that has been set and waits its turn. */
  #assigned: { text: string } | undefined;
  /** What the element holds while it is not running. */
  #resting: Parts = { text: "", files: [], diagnostics: "[]", graph: '{"nodes":[],"edges":[],"order":[]}' };
  #kept: Saved | undefined;

  constructor() {
    super();
    this.#shadow.adoptedStyleSheets = [sheet];
    // The forms' own events are no business of the host's.
    for (const name of ["change", "select"]) this.#shadow.addEventListener(name, (event) => event.stopPropagation());
    // A page may have set the property before this class was defined.
    const early = Object.getOwnPropertyDescriptor(this, "value");
    if (early && Reflect.deleteProperty(this, "value")) this.value = String(early.value);
  }

  connectedCallback(): void {
    this.ready.catch(() => undefined);
  }

  /** An element that is only being moved is back by the next task, and keeps running. */
  disconnectedCallback(): void {
    void this.#queue.then(nextTask).then(() => {
      const session = this.#session;
      if (this.isConnected || !session || this.#waiting > 0) return;
      if (!session.hasEnded) session.designer.settle();
      this.#resting = {
        text: this.#read("text"),
        files: this.#read("files"),
        diagnostics: this.#read("diagnostics"),
        graph: this.#read("graph"),
      };
      this.#kept = session.end();
      this.#session = this.#starting = undefined;
    });
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name !== "src") this.#configure();
    else if (this.#session && value && value !== old) void this.#call((designer) => this.#fetch(designer, value));
  }

  #configure(): void {
    if (this.#session?.hasEnded === false) {
      this.#session.designer.configure(this.hasAttribute("readonly"), this.getAttribute("theme"));
    }
  }

  async #start(): Promise<Session> {
    try {
      await loadRuntime();
    } catch (error) {
      this.#shadow.replaceChildren(failure("TOSCA Designer could not start", reason(error), this.#kept?.current?.[1] ?? []));
      throw error;
    }
    const session = (this.#session = new Session(this, this.#shadow));
    this.#configure();
    const [key, src] = [this.getAttribute("persist"), this.getAttribute("src")];
    if (this.#kept) session.restore(this.#kept);
    const saved = key === null ? undefined : await session.persist(key, !this.#kept);
    const had = this.#kept ?? saved;
    if (src && !(had?.current && had.src === src)) await this.#fetch(session.designer, src);
    this.#kept = undefined;
    await nextTask();
    return session;
  }

  async #fetch(designer: Designer, src: string): Promise<void> {
    try {
      const file = await fetchFile(src);
      designer.load([file], file[0]);
    } catch (error) {
      designer.complain(`\`${src}\` could not be loaded`, reason(error));
    }
  }

  /** Runs `action` after all earlier calls, and resolves when the drawing shows what it did. */
  #call<T>(action: (designer: Designer) => T | Promise<T>): Promise<T> {
    this.#waiting += 1;
    const call = this.#queue.then(async () => {
      try {
        const session = await (this.#starting ??= this.#start());
        if (session.hasEnded) throw new Error("the designer has stopped");
        const result = await action(session.designer);
        await nextTask();
        return result;
      } finally {
        this.#waiting -= 1;
      }
    });
    this.#queue = call.catch(() => undefined);
    return call;
  }

  #read<Name extends keyof Parts>(name: Name): Parts[Name] {
    return this.#session?.hasEnded === false ? (PARTS[name](this.#session.designer) as Parts[Name]) : this.#resting[name];
  }

  get ready(): Promise<void> {
    return (this.#starting ??= this.#start()).then(() => undefined);
  }

  get value(): string {
    return this.#assigned?.text ?? this.#read("text");
  }

  set value(text: string | null) {
    const assigned = (this.#assigned = { text: String(text ?? "").replace(/^\uFEFF/, "") });
    const assign = (designer: Designer): void => {
      designer.setText(assigned.text);
      if (this.#assigned === assigned) this.#assigned = undefined;
    };
    this.#call(assign).catch(() => undefined);
  }

  get files(): Record<string, FileContent> {
    return Object.fromEntries(this.#read("files"));
  }

  get diagnostics(): unknown[] {
    return JSON.parse(this.#read("diagnostics")) as unknown[];
  }

  get graph(): { nodes: unknown[]; edges: unknown[]; order: string[][] } {
    return JSON.parse(this.#read("graph")) as ToscaDesigner["graph"];
  }

  async load(files: Record<string, string | Uint8Array>, main?: string): Promise<void> {
    const list = encode(files);
    const path = main ?? list[0]?.[0];
    if (path === undefined || !Object.hasOwn(files, path)) {
      throw new TypeError(`the main file, ${path ?? "which must be named"}, is not among the files`);
    }
    return this.#call((designer) => designer.load(list, path));
  }

  async apply(ops: Operation | Operation[]): Promise<Outcome> {
    const json = JSON.stringify(ops ?? null);
    return this.#call((designer) => JSON.parse(designer.apply(json)) as Outcome);
  }

  undo(): Promise<Outcome> {
    return this.#call((designer) => JSON.parse(designer.undo()) as Outcome);
  }

  redo(): Promise<Outcome> {
    return this.#call((designer) => JSON.parse(designer.redo()) as Outcome);
  }

  settled(): Promise<void> {
    return this.#call((designer) => designer.settle());
  }

  fit(): Promise<void> {
    return this.#call((designer) => designer.fit());
  }

  reveal(nodes: string[]): Promise<void> {
    return this.#call((designer) => designer.reveal([nodes].flat().map(String)));
  }

  locate({ node, requirement, capability }: Part): DOMRect | null {
    if (this.#session?.hasEnded !== false) return null;
    return this.#session.designer.locate(String(node), requirement, capability) ?? null;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "tosca-designer": ToscaDesigner;
  }
}

if (!customElements.get("tosca-designer")) customElements.define("tosca-designer", ToscaDesigner);
