/** Opens a URL, and finds the imports that are missing: beside that URL, or by asking the host page. */

import type { Designer } from "tosca-app";

import type { ImportRequest, ImportResolver } from "./api";
import type { Bytes } from "./bridge";
import { reason } from "./failure";
import { fetchFile, toBytes } from "./files";

/** A server or a host can make up imports without end. */
const MOST_IMPORTS = 2000;

export class Importer {
  readonly #designer: () => Designer | undefined;
  /** The workspace that the rest is about. */
  #opened = 0;
  #asked = new Set<string>();
  #addresses = new Map<string, URL>();
  #running: Promise<void> = Promise.resolve();

  constructor(designer: () => Designer | undefined) {
    this.#designer = designer;
  }

  /** `replaces` drops the work that is open, where otherwise it is put aside. False if it cannot be loaded. */
  async open(address: string, replaces: boolean): Promise<boolean> {
    this.#designer()?.setBusy("Fetching");
    try {
      const [url, file] = await fetchFile(address);
      this.#designer()?.[replaces ? "load" : "open"]([file], file[0]);
      this.#catchUp();
      this.#addresses.set(file[0], url);
      await this.fetch(false);
      return true;
    } catch (error) {
      this.#designer()?.complain(`\`${address}\` could not be loaded`, reason(error));
      return false;
    } finally {
      this.#designer()?.setBusy();
    }
  }

  /** Fetches what is on the same site as its importer. With `anywhere`, the user has agreed to the URLs that are missing now. */
  fetch(anywhere: boolean): Promise<void> {
    const agreed = new Set(anywhere ? this.#wanted().map(({ location }) => location) : []);
    if (anywhere) this.#asked.clear();
    return this.#supply("fetch", true, async ({ location, importer }) => {
      const base = this.#addresses.get(importer);
      const url = URL.parse(location.replaceAll("\\", "/"), base);
      if (!url?.protocol.startsWith("http") || (url.origin !== base?.origin && !agreed.has(location))) return undefined;
      // One that is not beside its importer stays a missing import, which says more than a failed request does.
      const found = await fetchFile(url.href).catch((error: unknown) => {
        if (agreed.has(location)) throw error;
      });
      return found ? [found[1][1], found[0]] : undefined;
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
    return JSON.parse(this.#designer()?.wantedImports() ?? "[]") as ImportRequest[];
  }

  #catchUp(): void {
    const opened = this.#designer()?.opened() ?? 0;
    if (opened !== this.#opened)
      [this.#opened, this.#asked, this.#addresses] = [opened, new Set(), new Map<string, URL>()];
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
        const path = this.#designer()?.supply(JSON.stringify(request), found[0], isOwn);
        if (path && found[1]) this.#addresses.set(path, found[1]);
        return true;
      } catch (error) {
        this.#designer()?.complain(`\`${request.location}\` could not be imported`, reason(error));
        return false;
      }
    };
    const isNew = ({ importer, location }: ImportRequest): boolean => {
      const count = this.#asked.size;
      return count < MOST_IMPORTS && this.#asked.add(JSON.stringify([source, importer, location])).size > count;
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
        this.#designer()?.supplied();
      }
    };
    return (this.#running = this.#running.then(all));
  }
}
