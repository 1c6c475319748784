/** One running designer: its WebAssembly half, its listeners and its storage. */

import { Designer, type Tools, isArchive } from "tosca-app";

import { parseAddress } from "./address";
import type { ImportResolver } from "./api";
import type { FileBytes, Host, Stored } from "./bridge";
import { saveTo } from "./disk";
import { failure, reason } from "./failure";
import { fetchFile } from "./fetching";
import { encode, pickFiles, pickFolder, readTransfer, startOf } from "./files";
import { Importer } from "./importing";
import type { PortalSettings } from "./portal";
import { loadTools, loadedTools, nextTask, panicListeners } from "./runtime";
import { Saver } from "./saving";
import type { Language } from "./words";

/** What a session needs of its element. */
export interface Owner {
  element: HTMLElement;
  shadow: ShadowRoot;
  portal: PortalSettings;
  language: Language;
  resolver(): ImportResolver | null;
  /** The text or the diagnostics may have changed. */
  changed(): void;
  /** The designer has crashed, and this is the last copy of its work. */
  crashed(copy: Stored | undefined): void;
}

export class Session {
  readonly designer: Designer;
  readonly importer: Importer;
  readonly #owner: Owner;
  readonly #holder = Object.assign(document.createElement("div"), { className: "holder" });
  readonly #listening = new AbortController();
  #saver: Saver | undefined;
  #isDue = false;
  #isEquipped = false;
  /** Loading them has failed. */
  #lacksTools = false;
  readonly #onEquipped: ((tools: Tools) => void)[] = [];
  /** A copy outside the WebAssembly's heap, which a panic cannot reach. */
  #copy: Stored | undefined;

  constructor(owner: Owner) {
    const { element, shadow } = (this.#owner = owner);
    shadow.replaceChildren(this.#holder);
    this.designer = new Designer(this.#holder, this.#host(), element.getAttribute("persist"));
    this.importer = new Importer(
      () => this.#running,
      (...given) => this.open(...given),
      owner.language.t,
    );
    panicListeners.add(this.#crash);
    if (loadedTools) this.#equip(loadedTools);
    this.#holder.lang = "en";
    owner.language.follow(element);
    if (owner.language.isTranslated) this.speak();
    // A page that is only this element has the focus on its body at first.
    const isOurs = (event: Event): boolean => element.autofocus && event.target === document.body;
    const { signal } = this.#listening;
    document.addEventListener("keydown", (event) => isOurs(event) && this.designer.key(event), { signal });
    document.addEventListener("paste", (event) => isOurs(event) && this.designer.paste(event), { signal });
    const tryAgain = (): unknown => this.#isEquipped || this.tools().catch(() => undefined);
    this.#holder.addEventListener("pointerdown", tryAgain, { signal });
    window.addEventListener("beforeunload", (event) => this.#wouldLoseWork() && event.preventDefault(), { signal });
    window.addEventListener("pagehide", () => this.#isDue && this.#save(), { signal });
    // A portal switches its language on the whole page.
    const languages = new MutationObserver(() => owner.language.follow(element) && this.speak());
    languages.observe(document, { attributeFilter: ["lang"], subtree: true });
    signal.addEventListener("abort", () => languages.disconnect());
    window.addEventListener("hashchange", () => element.hasAttribute("address-bar") && void this.followAddress(), {
      signal,
    });
  }

  /** Hands the WebAssembly the language that has been chosen. */
  speak(): void {
    const { tag, texts } = this.#owner.language;
    const rules = new Intl.PluralRules(tag);
    this.#holder.lang = tag;
    this.designer.setLanguage(texts, (count) => rules.select(count));
  }

  #equip(tools: Tools): void {
    tools.equip(this.designer, this.#lacksTools);
    this.#isEquipped = true;
    for (const resolve of this.#onEquipped.splice(0)) resolve(tools);
  }

  /** Loads the tools if they have not come, and fills the designer with them. */
  async tools(): Promise<Tools> {
    const tools = await loadTools().catch((error: unknown) => {
      const { t } = this.#owner.language;
      this.#lacksTools = true;
      this.#running?.complain(t("The tools could not be loaded. Click here to try again"), reason(error));
      throw error;
    });
    if (this.hasEnded) throw new Error("the designer has stopped");
    if (!this.#isEquipped) this.#equip(tools);
    return tools;
  }

  /** Outlasts a failure, for stored work: were that passed over, the user would go on with an older version. */
  #toolsAtLast(): Promise<Tools> {
    return this.tools().catch(() => new Promise((resolve) => this.#onEquipped.push(resolve)));
  }

  /** `replaces` drops the work that is open, where otherwise it is put aside. */
  async open(files: FileBytes[], main: string, replaces: boolean): Promise<void> {
    if (!this.hasEnded && isArchive(startOf(files, main))) await this.tools();
    this.#running?.[replaces ? "load" : "open"](files, main);
  }

  get isEquipped(): boolean {
    return this.#isEquipped;
  }

  get hasEnded(): boolean {
    return this.#listening.signal.aborted;
  }

  get #running(): Designer | undefined {
    return this.hasEnded ? undefined : this.designer;
  }

  /** Without `persist`, that is for the host to say. */
  #wouldLoseWork(): boolean {
    if (!this.#saver) return false;
    if (this.designer.handIn()) return true;
    if (this.#isDue) this.#save();
    return this.#saver.wouldLoseWork;
  }

  get #src(): string | null {
    return this.#owner.element.getAttribute("src");
  }

  #host(): Host {
    const { element, shadow } = this.#owner;
    const { t } = this.#owner.language;
    const complaint = (title: string) => (error: unknown) => this.#running?.complain(title, reason(error));
    return {
      emit: ({ name, detail }) => {
        this.#touch();
        const event = new CustomEvent<unknown>(name, { detail, bubbles: true, composed: true });
        queueMicrotask(() => element.dispatchEvent(event));
      },
      touch: () => this.#touch(),
      pickFiles: (several) => pickFiles(shadow, { multiple: several }),
      pickFolder: () => pickFolder(shadow),
      readTransfer,
      readClipboard: async () => encode({ clipboard: await navigator.clipboard.readText() }),
      copy: (text) =>
        void (async () => navigator.clipboard.writeText(text))().catch(complaint(t("Nothing was copied"))),
      offerSave: () =>
        !element.dispatchEvent(new CustomEvent("save", { bubbles: true, composed: true, cancelable: true })),
      saveTo,
      // The host is not called from inside the WebAssembly, so it can read the element.
      choices: (request) =>
        Promise.resolve()
          .then(() => this.#owner.portal.choicesFor(request))
          .catch((error: unknown) => Promise.reject(new Error(reason(error)))),
      openUrl: (address) => void this.importer.open(address, false),
      fetchImports: (agreed) => void this.importer.fetchAgain(agreed),
      fetchLesson: async (address) => {
        const { name, bytes } = await fetchFile(new URL(address, import.meta.url).href);
        return [[name, bytes]];
      },
      openRecent: (id) => void this.#saver?.reopen(id, true).catch(complaint(t("It could not be opened"))),
      reopenIfStored: async (id) => this.#saver?.reopenIfStored(id).catch(complaint(t("It could not be opened"))),
      showMarkdown: (parent, text) =>
        void import("./markdown").then(
          ({ render }) => parent.replaceChildren(render(text)),
          () => parent.replaceChildren(text),
        ),
      forgetRecent: (id) => void this.#saver?.forget(id).catch(complaint(t("It could not be removed"))),
      renameRecent: (id, title) => void this.#saver?.rename(id, title).catch(complaint(t("It could not be renamed"))),
      storeAgain: () => {
        this.#saver?.wantAgain();
        this.#touch();
      },
      createEditor: async (parent, listener) => {
        // The pane takes longer to set up than most drawings do, so the drawing is painted first.
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve))));
        return new (await import("./editor")).YamlEditor(parent, shadow, listener, t);
      },
    };
  }

  readonly #crash = (message: string): void => {
    this.#listening.abort();
    const { t } = this.#owner.language;
    this.#holder.replaceWith(failure(t, t("TOSCA Designer has stopped"), message, this.#copy?.[2] ?? []));
    this.#owner.crashed(this.#copy);
  };

  /** Stores all changes from now on under `key`. Resolves to whether stored work has been opened. */
  async persist(key: string, resumes: boolean): Promise<boolean> {
    try {
      this.#saver = new Saver(
        key,
        () => this.#running,
        () => this.#toolsAtLast(),
        this.#owner.language,
      );
      return resumes && (await this.#saver.resume(this.#src));
    } catch (error) {
      // Storage that cannot be read cannot be written either, and the first write says so.
      if (!this.#saver) this.#running?.setSaved(false, reason(error));
      return false;
    } finally {
      this.#touch();
    }
  }

  /** Opens the stored work that was made from `text`, if there is any. */
  async resumeDraftOf(text: string): Promise<boolean> {
    this.designer.handIn();
    this.#save();
    return (await this.#saver?.resumeDraftOf(text, this.#src).catch(() => false)) ?? false;
  }

  /** Opens what the page's address names, and takes that out of the address so that a reload keeps the work. */
  async followAddress(): Promise<void> {
    const page = new URL(location.href);
    const [link, src, lesson] = [
      new URLSearchParams(page.hash.slice(1)).get("workspace"),
      page.searchParams.get("src"),
      page.searchParams.get("lesson"),
    ];
    const named = parseAddress(src ?? lesson ?? "", page);
    if (link === null && src === null && lesson === null) return;
    const forget = (): void => history.replaceState(history.state, "", page.pathname);
    if (link === null && src !== null && named?.origin === page.origin) {
      forget();
      return void (await this.importer.open(named.href, false));
    }
    // If they cannot be loaded, the address stays for a reload.
    const tools = await this.tools();
    forget();
    if (link !== null) tools.openLink(this.designer, link);
    else if (named?.origin === page.origin) tools.openLesson(this.designer, named.href);
    else tools.askToFetch(this.designer, named?.href ?? src ?? "", src === null);
  }

  #touch(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    // Storing takes milliseconds, so it leaves the browser a chance to paint first.
    const turn = this.#saver ? nextTask() : Promise.resolve();
    void turn.then(() => this.#isDue && this.#saver?.isBusy !== true && this.#save());
  }

  #save(): void {
    if (this.hasEnded) return;
    this.#isDue = false;
    const aside = this.designer.takePutAside();
    this.#copy = this.designer.stored(this.#saver !== undefined);
    const saving = this.#saver?.save(aside, this.#copy, this.#src);
    void saving?.then(() => this.#isDue && this.#save());
    const resolver = this.#owner.resolver();
    if (resolver) void this.importer.resolve(resolver, false);
    this.#owner.changed();
  }

  /** Resolves, once all that can be written has been, to whether the work is stored. */
  async stored(): Promise<boolean> {
    this.#save();
    await this.#saver?.save([], this.#copy, this.#src);
    return this.#saver?.isStored === true;
  }

  /** Frees everything, and returns the work. */
  end(): Stored | undefined {
    panicListeners.delete(this.#crash);
    if (!this.hasEnded) {
      this.#save();
      this.#listening.abort();
      this.designer.free();
      this.#holder.remove();
    }
    void this.#saver?.close();
    return this.#copy;
  }
}
