/** Defines `<tosca-designer>`. `docs/embedding.md` is its manual. */

import type { Designer, Tools } from "tosca-app";

// What the declarations import is named with its extension, which Node's module resolution needs.
import type {
  ActionDetail,
  Brand,
  ChangeDetail,
  ChoiceProvider,
  Diagnostic,
  Files,
  Graph,
  HostAction,
  HostDiagnostic,
  ImportResolver,
  NodeStatus,
  Operation,
  Outcome,
  Part,
  ProgressDetail,
  SelectDetail,
  Translations,
  TypeLook,
} from "./api.js";
import type { Stored } from "./bridge";
import { CallQueue } from "./call-queue";
import { keepEventsInside } from "./event-isolation";
import { failure, reason } from "./failure";
import { fetchFile } from "./fetching";
import { Field } from "./field.js";
import { encode, mainOf } from "./files";
import type { NodeMark, NodeMarks } from "./generated/protocol";
import { type Getters, NOTHING, freeze, salvage } from "./getters";
import { HostInput } from "./host-input";
import { actOnce } from "./once";
import { PortalSettings } from "./portal";
import { loadRuntime, nextTask, sheet } from "./runtime";
import { Session } from "./session";
import { supplementAsJson } from "./supplement";
import { Language } from "./words";

export type * from "./api.js";

export interface ToscaDesignerEvents {
  change: CustomEvent<ChangeDetail>;
  select: CustomEvent<SelectDetail>;
  save: CustomEvent<null>;
  /** A step of a lesson has been passed. */
  progress: CustomEvent<ProgressDetail>;
  /** One of the host's `actions` has been chosen. */
  action: CustomEvent<ActionDetail>;
}

/** A `value` that has been set, or a form's reset, that waits its turn. */
interface Assignment {
  /** What `value` gives until then. */
  text: string;
  isReset: boolean;
}

interface Marks {
  diagnostics?: HostDiagnostic[];
  statuses?: NodeMarks;
}

const TONES = new Map(Object.entries({ deploying: "warning", running: "good", failed: "error" }));

/** A copy of a host's value as it is now. It throws here, and not inside the WebAssembly, if JSON cannot hold it. */
function asJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

/* eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- See the interface below. */
export class ToscaDesigner extends Field {
  static readonly observedAttributes = [
    "src",
    "lesson",
    "readonly",
    "theme",
    "orchestrator",
    "view",
    "palette",
    "panels",
    "hide",
    "lang",
    "name",
    "required",
  ];

  readonly #shadow = this.attachShadow({ mode: "open" });
  #starting: Promise<Session> | undefined;
  #session: Session | undefined;
  readonly #queue = new CallQueue(() => {
    if (this.#hasBeenAttached && !this.isConnected) void this.#restIfRemoved();
  });
  #assigned: Assignment | undefined;
  /** What the element holds while it is not running. */
  #resting = NOTHING;
  #kept: Stored | undefined;
  #isKeptGiven = false;
  /** What the host has marked the open workspace with. It is given again after a rest. */
  #marks: Marks & { opened: number } = { opened: 0 };
  #hasBeenAttached = false;
  #isDisabled = false;
  readonly #hostInput = new HostInput();
  #libraries: Files = {};
  #resolver: ImportResolver | null = null;
  readonly #portal = new PortalSettings();
  readonly #language = new Language();

  constructor() {
    super();
    this.#shadow.adoptedStyleSheets = [sheet];
    keepEventsInside(this.#shadow);
    actOnce(this.#shadow);
    // A page may have set these before this class was defined.
    for (const name of [
      "libraries",
      "resolveImport",
      "brand",
      "actions",
      "types",
      "choices",
      "translations",
      "value",
    ]) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
    }
  }

  connectedCallback(): void {
    this.#hasBeenAttached = true;
    this.#configure();
    this.#equipSoon().catch(() => undefined);
  }

  /** The tools leave the network to what the host has given so far, until that is drawn. */
  async #equipSoon(): Promise<void> {
    const session = await this.#started();
    await this.#queue.last;
    await this.#equip(session);
  }

  async #equip(session: Session): Promise<void> {
    if (session.isEquipped || session.hasEnded) return;
    await this.#queue.beside(() => session.tools().then(nextTask));
  }

  disconnectedCallback(): void {
    void this.#restIfRemoved();
  }

  /** Frees all but the work. An element that is only being moved is back by the next task, and keeps running. */
  async #restIfRemoved(): Promise<void> {
    await nextTask();
    const session = this.#session;
    if (this.isConnected || !this.#queue.isIdle) return;
    this.#session = this.#starting = undefined;
    if (!session) return;
    if (!session.hasEnded) {
      const { designer } = session;
      designer.settle();
      this.#resting = freeze(designer);
      this.#isKeptGiven = designer.isGiven();
      this.#mark(designer, {});
    }
    this.#kept = session.end();
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    this.#configure();
    this.#tellForm();
    if (!this.#session || !value || value === old) return;
    if (name === "src") this.#call((_, session) => this.#hostInput.fetch(session, value)).catch(() => undefined);
    if (name === "lesson") this.#call((_, session) => this.#teach(session, value)).catch(() => undefined);
  }

  formDisabledCallback(isDisabled: boolean): void {
    this.#isDisabled = isDisabled;
    this.#configure();
  }

  formResetCallback(): void {
    this.#enqueue({ text: this.#hostInput.text, isReset: true });
  }

  protected moreFields(): Record<string, string> {
    const supplement = this.#assigned?.isReset ? undefined : this.#getters.supplement();
    return supplement ? { files: supplementAsJson(supplement) } : {};
  }

  #tellForm(): void {
    const { t } = this.#language;
    const fault = (): string | undefined =>
      this.value
        ? this.diagnostics.find((found) => found.severity === "error")?.message
        : t("There is no template yet");
    this.tellForm(() => this.value, fault, this.#shadow.querySelector<HTMLElement>(".root"));
  }

  #configure(): void {
    const hasNewWords = this.#language.follow(this);
    if (this.#session?.hasEnded !== false) return;
    if (hasNewWords) this.#session.speak();
    const words = (name: string): string[] | null =>
      this.getAttribute(name)
        ?.split(/[\s,]+/)
        .filter(Boolean) ?? null;
    const options = {
      readonly: this.hasAttribute("readonly") || this.#isDisabled,
      theme: this.getAttribute("theme"),
      orchestrator: this.getAttribute("orchestrator") || null,
      view: this.getAttribute("view"),
      palette: words("palette"),
      panels: words("panels"),
      hide: words("hide") ?? [],
      shareUrl: this.hasAttribute("address-bar") ? location.origin + location.pathname : null,
      isPage: this.autofocus,
    };
    this.#session.designer.configure(options);
    this.#session.designer.setPortal(this.#portal.all);
  }

  /** It counts as a call, so that the element does not rest halfway. */
  #started(): Promise<Session> {
    return (this.#starting ??= this.#queue.beside(() => this.#start()));
  }

  async #start(): Promise<Session> {
    const assigned = this.#assigned;
    const { t } = this.#language;
    try {
      await loadRuntime();
    } catch (error) {
      this.#shadow.replaceChildren(
        failure(t, t("TOSCA Designer could not start"), reason(error), this.#kept?.[2] ?? []),
      );
      throw error;
    }
    const session = (this.#session = new Session({
      element: this,
      shadow: this.#shadow,
      portal: this.#portal,
      language: this.#language,
      resolver: () => this.#resolver,
      changed: () => this.#tellForm(),
      crashed: (copy) => (this.#resting = salvage(copy)),
    }));
    this.#configure();
    session.designer.setLibraries(encode(this.#libraries));
    const [key, src, lesson] = ["persist", "src", "lesson"].map((name) => this.getAttribute(name));
    const isKept = this.#kept !== undefined && (await session.tools()).restore(session.designer, this.#kept, false);
    if (isKept) {
      if (this.#isKeptGiven) session.designer.takeAsGiven();
      session.designer.setHostDiagnostics(this.#marks.diagnostics ?? []);
      session.designer.setStatuses(this.#marks.statuses ?? {});
    }
    this.#marks = { ...(isKept ? this.#marks : {}), opened: session.designer.opened() };
    const isResumed = typeof key === "string" && (await session.persist(key, !isKept));
    if (src && isResumed) this.#hostInput.resume(session, src);
    else if (src && !isKept) await this.#hostInput.fetch(session, src);
    if (assigned) await this.#assign(session, assigned);
    if (lesson) await this.#teach(session, lesson);
    if (this.hasAttribute("address-bar")) await session.followAddress();
    this.#kept = undefined;
    await this.#catchUp(session);
    return session;
  }

  #enqueue(assigned: Assignment): void {
    this.#assigned = assigned;
    this.#tellForm();
    this.#whenRunning((_, session) => this.#assign(session, assigned));
  }

  async #assign(session: Session, assigned: Assignment): Promise<void> {
    try {
      if (assigned.isReset) await this.#hostInput.reset(session);
      else await this.#hostInput.assign(session, assigned.text, this.hasAttribute("persist"));
    } finally {
      if (this.#assigned === assigned) this.#assigned = undefined;
    }
  }

  /** Marks end with the workspace that they were given for. */
  #mark(designer: Designer, marks: Marks): void {
    const opened = designer.opened();
    this.#marks = { ...(opened === this.#marks.opened ? this.#marks : {}), ...marks, opened };
  }

  async #teach(session: Session, address: string): Promise<void> {
    const { designer } = session;
    try {
      const [tools, { bytes }] = await Promise.all([session.tools(), fetchFile(address)]);
      await tools.startLesson(designer, bytes);
    } catch (error) {
      designer.complain(this.#language.t("`{address}` could not be loaded", { address }), reason(error));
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
    const starting = this.#started();
    const call = this.#queue.next(starting, async (session) => {
      if (session.hasEnded) throw new Error("the designer has stopped");
      const result = await action(session.designer, session);
      await this.#catchUp(session);
      return result;
    });
    if (this.#session?.isEquipped) return call;
    return this.#queue.beside(async () => {
      const result = await call;
      const session = await starting;
      // What is open can then be edited. While nothing is, the host need not wait for the tools to give its files.
      if (!session.hasEnded && session.designer.isOpen()) await this.#equip(session);
      return result;
    });
  }

  #callTools<T>(action: (tools: Tools, designer: Designer) => T): Promise<T> {
    return this.#call(async (designer, session) => action(await session.tools(), designer));
  }

  get #getters(): Getters {
    return this.#session?.hasEnded === false ? this.#session.designer : this.#resting;
  }

  /** Resolves when the element can be used, and rejects if it cannot start. */
  get ready(): Promise<void> {
    return this.#started().then((session) => this.#equip(session));
  }

  /** The main file's text, whichever topology is shown. Setting it clears the history. */
  get value(): string {
    return this.#assigned?.text ?? this.#getters.text();
  }

  set value(text: string | null) {
    this.#hostInput.value = String(text ?? "").replace(/^\uFEFF/, "");
    this.#enqueue({ text: this.#hostInput.value, isReset: false });
  }

  get files(): Files {
    return Object.fromEntries(this.#getters.files());
  }

  get diagnostics(): Diagnostic[] {
    return this.#getters.diagnostics();
  }

  get graph(): Graph {
    return this.#getters.graph();
  }

  /** Read-only files that any template can import by their paths. */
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

  /** It is asked once for each import that is missing. Calls wait for its answer. */
  get resolveImport(): ImportResolver | null {
    return this.#resolver;
  }

  set resolveImport(resolver: ImportResolver | null) {
    this.#resolver = resolver ?? null;
    this.#whenRunning((_, session) => resolver && session.importer.resolve(resolver, true));
  }

  /** The title and the logo in the toolbar. */
  get brand(): Brand {
    return this.#portal.all.brand;
  }

  set brand(brand: Brand | null) {
    this.#portal.setBrand(brand);
    this.#configure();
  }

  /** The host's own commands. Choosing one fires `action`. */
  get actions(): HostAction[] {
    return this.#portal.all.actions;
  }

  set actions(actions: HostAction[] | null) {
    this.#portal.setActions(actions);
    this.#configure();
  }

  /** The labels, icons and categories of node types, by their names. */
  get types(): Record<string, TypeLook> {
    return Object.fromEntries(this.#portal.all.types);
  }

  set types(types: Record<string, TypeLook> | null) {
    this.#portal.setTypes(types);
    this.#configure();
  }

  /** It is asked for the values to offer in each field that is shown. No call waits for its answer. */
  get choices(): ChoiceProvider | null {
    return this.#portal.provider;
  }

  set choices(provider: ChoiceProvider | null) {
    this.#portal.setProvider(provider ?? null);
    this.#configure();
  }

  /** The words of the interface in other languages, among which `lang` chooses. */
  get translations(): Translations {
    return this.#language.translations;
  }

  set translations(translations: Translations | null) {
    this.#language.translations = translations ?? {};
    this.#configure();
  }

  /** For settings that the next start applies anyway. */
  #whenRunning(action: (designer: Designer, session: Session) => unknown): void {
    if (this.#starting) this.#call(action).catch(() => undefined);
  }

  /** Opens a workspace at `main`, or else at its first file, and clears the history. */
  async load(files: Files, main?: string): Promise<void> {
    const [list, path] = [encode(files), mainOf(files, main)];
    const open = (session: Session): Promise<void> => session.open(list, path, true);
    return this.#call((_, session) => this.#hostInput.load(session, open));
  }

  /** Takes in files that have changed elsewhere; `null` removes one. The view stays, and the history is cleared. */
  async update(files: Record<string, string | Uint8Array | null>): Promise<void> {
    const entries = Object.entries(files);
    const removed = entries.filter(([, content]) => content === null).map(([path]) => path);
    const written = encode(Object.fromEntries(entries.filter(([, content]) => content !== null)) as Files);
    return this.#call((designer) => designer.update(written, removed));
  }

  /** Replaces the host's own findings. */
  async setDiagnostics(diagnostics: HostDiagnostic[]): Promise<void> {
    const copy = asJson(diagnostics);
    return this.#call((designer) => {
      designer.setHostDiagnostics(copy);
      this.#mark(designer, { diagnostics: copy });
    });
  }

  /** Replaces the words on all nodes. */
  async setStatus(statuses: Record<string, NodeStatus | null>): Promise<void> {
    const mark = (status: NodeStatus): NodeMark =>
      typeof status === "string" ? { label: status, tone: TONES.get(status) } : asJson(status);
    const marks = Object.fromEntries(
      Object.entries(statuses).flatMap(([node, status]) => (status ? [[node, mark(status)]] : [])),
    );
    return this.#call((designer) => {
      designer.setStatuses(marks);
      this.#mark(designer, { statuses: marks });
    });
  }

  /** A list applies whole or not at all, and undoes as one. */
  async apply(ops: Operation | Operation[]): Promise<Outcome> {
    const json = JSON.stringify(ops ?? null);
    return this.#callTools((tools, designer) => tools.apply(designer, json));
  }

  undo(): Promise<Outcome> {
    return this.#callTools((tools, designer) => tools.undo(designer));
  }

  redo(): Promise<Outcome> {
    return this.#callTools((tools, designer) => tools.redo(designer));
  }

  /** Waits for the analysis, after typing or setting `value`. */
  settled(): Promise<void> {
    return this.#call((designer) => designer.settle());
  }

  /** Waits for the browser's storage. False if the work is not there: there is no `persist` key, or writing failed. */
  stored(): Promise<boolean> {
    return this.#call((designer, session) => {
      designer.settle();
      return session.stored();
    });
  }

  fit(): Promise<void> {
    return this.#call((designer) => designer.fit());
  }

  reveal(nodes: string[]): Promise<void> {
    return this.#call((designer) => designer.reveal([nodes].flat().map(String)));
  }

  /** The path of the file whose topology is shown. It is empty while the element is not running. */
  get topology(): string {
    return this.#session?.hasEnded === false ? this.#session.designer.topology() : "";
  }

  /** Shows the topology of the main file, or of one that it imports, such as a flavour. */
  showTopology(path: string): Promise<Outcome> {
    return this.#callTools((tools, designer) => tools.showTopology(designer, String(path)));
  }

  /** Selects these nodes, and pans to them if they are out of view. */
  select(nodes: string[]): Promise<void> {
    return this.#call((designer) => designer.select([nodes].flat().map(String)));
  }

  /** Where a node's header or a port is in the viewport; `null` when it is not drawn. */
  locate({ node, requirement, capability }: Part): DOMRect | null {
    if (this.#session?.hasEnded !== false) return null;
    return this.#session.designer.locate(String(node), requirement, capability) ?? null;
  }
}

/* eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- It only narrows what is inherited. */
export interface ToscaDesigner {
  addEventListener<Name extends keyof ToscaDesignerEvents>(
    name: Name,
    listener: (event: ToscaDesignerEvents[Name]) => void,
    options?: AddEventListenerOptions | boolean,
  ): void;
  addEventListener(
    name: string,
    listener: EventListenerOrEventListenerObject,
    options?: AddEventListenerOptions | boolean,
  ): void;
  removeEventListener<Name extends keyof ToscaDesignerEvents>(
    name: Name,
    listener: (event: ToscaDesignerEvents[Name]) => void,
    options?: EventListenerOptions | boolean,
  ): void;
  removeEventListener(
    name: string,
    listener: EventListenerOrEventListenerObject,
    options?: EventListenerOptions | boolean,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "tosca-designer": ToscaDesigner;
  }
}

if (!customElements.get("tosca-designer")) customElements.define("tosca-designer", ToscaDesigner);
