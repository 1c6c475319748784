/** Defines `<tosca-designer>`. `docs/embedding.md` is its manual. */

import type { Designer } from "tosca-app";

import type { ChangeDetail, Diagnostic, Files, Graph, HostDiagnostic, NodeStatus, Operation, Outcome, SelectDetail } from "./api";
import type { FileContent, Snapshot } from "./bridge";
import { failure, reason } from "./failure";
import { encode, fetchFile, mainOf } from "./files";
import type { ImportResolver } from "./importing";
import { loadRuntime, nextTask, sheet } from "./runtime";
import { Session } from "./session";

export type * from "./api";
export type { ImportRequest, ImportResolver } from "./importing";

export interface ToscaDesignerEvents {
  change: CustomEvent<ChangeDetail>;
  select: CustomEvent<SelectDetail>;
  save: CustomEvent<null>;
  /** A step of a lesson has been passed. */
  progress: CustomEvent<{ lesson: string; passed: number; steps: number }>;
}

const TONES: Record<string, string> = { deploying: "warning", running: "good", failed: "error" };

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

/* eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- See the interface below. */
export class ToscaDesigner extends HTMLElement {
  static readonly observedAttributes = ["src", "lesson", "readonly", "theme", "palette", "panels", "name", "required"];
  static readonly formAssociated = true;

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
  #kept: Snapshot | undefined;
  readonly #internals = this.attachInternals();
  #isDisabled = false;
  /** The text that the host gave last, which a form's reset brings back. */
  #defaultValue = "";
  #libraries: Files = {};
  #resolver: ImportResolver | null = null;

  constructor() {
    super();
    this.#shadow.adoptedStyleSheets = [sheet];
    // The forms' own events are no business of the host's.
    for (const name of ["change", "select"]) this.#shadow.addEventListener(name, (event) => event.stopPropagation());
    // A page may have set these before this class was defined.
    for (const name of ["libraries", "resolveImport", "value"]) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
    }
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
    this.#configure();
    this.#tellForm();
    if (!this.#session || !value || value === old) return;
    if (name === "src") this.#call((_, session) => this.#fetch(session, value)).catch(() => undefined);
    if (name === "lesson") this.#call((designer) => this.#teach(designer, value)).catch(() => undefined);
  }

  formDisabledCallback(isDisabled: boolean): void {
    this.#isDisabled = isDisabled;
    this.#configure();
  }

  formResetCallback(): void {
    this.value = this.#defaultValue;
  }

  #tellForm(): void {
    const text = this.hasAttribute("name") || this.hasAttribute("required") ? this.value : null;
    const error = (): string | undefined => (text ? this.diagnostics.find((found) => found.severity === "error")?.message : "There is no template yet");
    const message = this.hasAttribute("required") ? error() : undefined;
    this.#internals.setFormValue(text);
    this.#internals.setValidity({ customError: message !== undefined }, message, this.#shadow.querySelector<HTMLElement>(".root") ?? undefined);
  }

  #configure(): void {
    if (this.#session?.hasEnded !== false) return;
    const words = (name: string): string[] | undefined => this.getAttribute(name)?.split(/[\s,]+/).filter(Boolean);
    const options = {
      readonly: this.hasAttribute("readonly") || this.#isDisabled,
      theme: this.getAttribute("theme"),
      palette: words("palette"),
      panels: words("panels"),
      shareUrl: this.hasAttribute("address-bar") ? location.origin + location.pathname : null,
      isPage: this.autofocus,
    };
    this.#session.designer.configure(JSON.stringify(options));
  }

  async #start(): Promise<Session> {
    try {
      await loadRuntime();
    } catch (error) {
      this.#shadow.replaceChildren(failure("TOSCA Designer could not start", reason(error), this.#kept?.[2] ?? []));
      throw error;
    }
    const owner = { element: this, shadow: this.#shadow, resolver: () => this.#resolver, changed: () => this.#tellForm() };
    const session = (this.#session = new Session(owner));
    this.#configure();
    session.designer.setLibraries(encode(this.#libraries));
    const [key, src, lesson] = ["persist", "src", "lesson"].map((name) => this.getAttribute(name));
    const isKept = this.#kept !== undefined && session.designer.restore(this.#kept);
    const isResumed = typeof key === "string" && (await session.persist(key, !isKept));
    if (src && !isKept && !isResumed) await this.#fetch(session, src);
    if (lesson) await this.#teach(session.designer, lesson);
    if (this.hasAttribute("address-bar")) await session.followAddress();
    this.#kept = undefined;
    await this.#catchUp(session);
    return session;
  }

  async #fetch(session: Session, src: string): Promise<void> {
    await session.importer.open(src, true);
    this.#defaultValue = this.#read("text");
  }

  async #teach(designer: Designer, address: string): Promise<void> {
    try {
      designer.startLesson(new TextDecoder().decode((await fetchFile(address))[1][1]));
    } catch (error) {
      designer.complain(`\`${address}\` could not be loaded`, reason(error));
    }
  }

  /** Waits for the imports that the host is asked for, and then for the views. */
  async #catchUp(session: Session): Promise<void> {
    if (this.#resolver) await session.importer.resolve(this.#resolver, false);
    await nextTask();
    this.#tellForm();
  }

  /** Runs `action` after all earlier calls, and resolves when the drawing shows what it did. */
  #call<T>(action: (designer: Designer, session: Session) => T | Promise<T>): Promise<T> {
    this.#waiting += 1;
    const call = this.#queue.then(async () => {
      try {
        const session = await (this.#starting ??= this.#start());
        if (session.hasEnded) throw new Error("the designer has stopped");
        const result = await action(session.designer, session);
        await this.#catchUp(session);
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
    this.#defaultValue = assigned.text;
    this.#tellForm();
    const assign = (designer: Designer): void => {
      designer.setText(assigned.text);
      if (this.#assigned === assigned) this.#assigned = undefined;
    };
    this.#call(assign).catch(() => undefined);
  }

  get files(): Record<string, FileContent> {
    return Object.fromEntries(this.#read("files"));
  }

  get diagnostics(): Diagnostic[] {
    return JSON.parse(this.#read("diagnostics")) as Diagnostic[];
  }

  get graph(): Graph {
    return JSON.parse(this.#read("graph")) as Graph;
  }

  get libraries(): Files {
    return this.#libraries;
  }

  set libraries(files: Files | null) {
    const list = encode(files ?? {});
    this.#libraries = files ?? {};
    this.#whenRunning((designer, session) => {
      designer.setLibraries(list);
      return this.#resolver && session.importer.resolve(this.#resolver, true);
    });
  }

  get resolveImport(): ImportResolver | null {
    return this.#resolver;
  }

  set resolveImport(resolver: ImportResolver | null) {
    this.#resolver = resolver ?? null;
    this.#whenRunning((_, session) => resolver && session.importer.resolve(resolver, true));
  }

  /** For settings that the next start applies anyway. */
  #whenRunning(action: (designer: Designer, session: Session) => unknown): void {
    if (this.#starting) this.#call(action).catch(() => undefined);
  }

  get form(): HTMLFormElement | null {
    return this.#internals.form;
  }

  get validity(): ValidityState {
    return this.#internals.validity;
  }

  async load(files: Files, main?: string): Promise<void> {
    const [list, path] = [encode(files), mainOf(files, main)];
    return this.#call((designer) => {
      designer.load(list, path);
      this.#defaultValue = designer.text();
    });
  }

  async setDiagnostics(diagnostics: HostDiagnostic[]): Promise<void> {
    const json = JSON.stringify(diagnostics);
    return this.#call((designer) => designer.setRemarks(json));
  }

  async setStatus(statuses: Record<string, NodeStatus | null>): Promise<void> {
    const spelt = (status: NodeStatus): object => (typeof status === "string" ? { label: status, tone: String(TONES[status]) } : { tone: "", ...status });
    const json = JSON.stringify(Object.fromEntries(Object.entries(statuses).flatMap(([node, status]) => (status ? [[node, spelt(status)]] : []))));
    return this.#call((designer) => designer.setStatuses(json));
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

/* eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- It only narrows what is inherited. */
export interface ToscaDesigner {
  addEventListener<Name extends keyof ToscaDesignerEvents>(name: Name, listener: (event: ToscaDesignerEvents[Name]) => void, options?: AddEventListenerOptions | boolean): void;
  addEventListener(name: string, listener: EventListenerOrEventListenerObject, options?: AddEventListenerOptions | boolean): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "tosca-designer": ToscaDesigner;
  }
}

if (!customElements.get("tosca-designer")) customElements.define("tosca-designer", ToscaDesigner);
