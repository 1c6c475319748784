/** Opens a URL, and finds the imports that are missing: beside that URL, or by asking the host page. */

import type { Designer } from "tosca-app";

import { namesIn, parseAddress } from "./address";
import type { ImportRequest, ImportResolver } from "./api";
import type { Bytes, FileBytes } from "./bridge";
import { reason } from "./failure";
import { fetchFile, NotThere } from "./fetching";
import { toBytes } from "./files";
import type { Translate } from "./words";

/** A server or a host can make up imports without end. */
const MOST_IMPORTS = 2000;

type Open = (files: FileBytes[], main: string, replaces: boolean) => Promise<void>;

export class Importer {
  readonly #open: Open;
  readonly #designer: () => Designer | undefined;
  /** The workspace that the rest is about. */
  #opened = 0;
  #asked = new Set<string>();
  /** Where each file came from, by its path. */
  #addresses = new Map<string, URL>();
  /** The folders on the server that the first file is in, if it came from one. */
  #folders: string[] | undefined;
  /** The other sites that the user has agreed to fetch from. */
  #agreed = new Set<string | undefined>();
  #running: Promise<void> = Promise.resolve();
  readonly #t: Translate;

  constructor(designer: () => Designer | undefined, open: Open, t: Translate) {
    this.#open = open;
    this.#t = t;
    this.#designer = designer;
  }

  /** `replaces` drops the work that is open, where otherwise it is put aside. False if it cannot be loaded. */
  async open(address: string, replaces: boolean): Promise<boolean> {
    this.#designer()?.setBusy(this.#t("Fetching"));
    try {
      const { url, name, bytes } = await fetchFile(this.#designer()?.fileAddress(address) ?? address);
      await this.#open([[name, bytes]], name, replaces);
      this.#catchUp();
      this.#addresses.set(name, url);
      this.#folders = namesIn(url).slice(0, -1);
      await this.#fetch();
      return true;
    } catch (error) {
      this.#designer()?.complain(this.#t("`{address}` could not be loaded", { address }), reason(error));
      return false;
    } finally {
      this.#designer()?.setBusy();
    }
  }

  /** Asks again for all that is missing. The user has agreed to the sites of these addresses. */
  async fetchAgain(agreed: string[]): Promise<void> {
    this.#catchUp();
    for (const address of agreed) this.#agreed.add(parseAddress(address)?.origin);
    this.#asked.clear();
    this.#designer()?.setBusy(this.#t("Fetching"));
    await this.#fetch();
    this.#designer()?.setBusy();
  }

  /** Fetches what is on the same site as its importer, or has been agreed to. */
  #fetch(): Promise<void> {
    return this.#supply("fetch", true, async (request) => {
      const opened = this.#opened;
      const base = this.#addresses.get(request.importer);
      const known = parseAddress(request.url ?? "");
      const isAgreed = known !== null && this.#agreed.has(known.origin);
      const inRepository = request.repository ? `${request.repository.replace(/\/$/, "")}/` : "";
      const url = isAgreed ? known : parseAddress((inRepository + request.location).replaceAll("\\", "/"), base);
      if (!url?.protocol.startsWith("http") || (url.origin !== base?.origin && !isAgreed)) return undefined;
      try {
        const found = await fetchFile(url.href);
        return [found.bytes, found.url];
      } catch (error) {
        // One that is not beside its importer stays a missing import, which says more than a failed request does.
        const isMissing = error instanceof NotThere && !isAgreed;
        if (this.#designer()?.opened() === opened)
          this.#designer()?.setUnfetched(request, isMissing ? undefined : reason(error));
        return undefined;
      }
    });
  }

  resolve(resolver: ImportResolver, afresh: boolean): Promise<void> {
    if (afresh) this.#asked.clear();
    return this.#supply("host", false, async (request) => {
      const content = await resolver({ ...request });
      return content === null || content === undefined ? undefined : [toBytes(request.location, content)];
    });
  }

  #wanted(): ImportRequest[] {
    return this.#designer()?.wantedImports() ?? [];
  }

  #catchUp(): void {
    const opened = this.#designer()?.opened() ?? 0;
    if (opened === this.#opened) return;
    this.#opened = opened;
    this.#asked = new Set();
    this.#addresses = new Map();
    this.#folders = undefined;
    this.#agreed = new Set();
  }

  /** An import from above the first file's folder gives all files the folders that they have on the server. */
  #moveInside(): void {
    if (!this.#folders) return;
    const paths = new Map(this.#designer()?.moveInside(this.#folders));
    this.#addresses = new Map(Array.from(this.#addresses, ([path, url]) => [paths.get(path) ?? path, url]));
  }

  #supply(
    source: string,
    isOwn: boolean,
    find: (request: ImportRequest) => Promise<[Bytes, URL?] | undefined>,
  ): Promise<void> {
    const one = async (request: ImportRequest, opened: number): Promise<boolean> => {
      try {
        const found = await find(request);
        if (!found || this.#designer()?.opened() !== opened) return false;
        const path = this.#designer()?.supply(request, found[0], isOwn);
        if (path && found[1]) this.#addresses.set(path, found[1]);
        return true;
      } catch (error) {
        this.#designer()?.complain(
          this.#t("`{address}` could not be imported", { address: request.location }),
          reason(error),
        );
        return false;
      }
    };
    const isNew = ({ importer, location, repository }: ImportRequest): boolean => {
      const count = this.#asked.size;
      // A file keeps its address when its path changes, so nothing is fetched twice.
      const key = JSON.stringify([source, (isOwn && this.#addresses.get(importer)) || importer, location, repository]);
      return count < MOST_IMPORTS && this.#asked.add(key).size > count;
    };
    const all = async (): Promise<void> => {
      for (;;) {
        this.#catchUp();
        const found = await Promise.all(
          this.#wanted()
            .filter(isNew)
            .map((request) => one(request, this.#opened)),
        );
        if (!found.includes(true)) return;
        if (isOwn) this.#moveInside();
        this.#designer()?.supplied();
      }
    };
    return (this.#running = this.#running.then(all));
  }
}
