/** A folder that the page can open and save to. No test can work the system's picker, so it is given the browser's private one. */

import { expect } from "@playwright/test";

export class Folder {
  constructor(page) {
    this.page = page;
  }

  async write(files) {
    await this.page.evaluate(async (files) => {
      const top = await navigator.storage.getDirectory();
      window.showDirectoryPicker = async () => top;
      for (const [path, text] of Object.entries(files)) {
        const parts = path.split("/");
        let folder = top;
        while (parts.length > 1) folder = await folder.getDirectoryHandle(parts.shift(), { create: true });
        const stream = await (await folder.getFileHandle(parts[0], { create: true })).createWritable();
        await stream.write(text);
        await stream.close();
      }
    }, files);
  }

  /** Its files once the page has said that it saved `count` of them. */
  async saved(count) {
    await expect(this.page.getByText(`Saved ${count} ${count === 1 ? "file" : "files"} to disk`)).toBeVisible();
    return this.read();
  }

  /** Not for use while the page is saving: the browser's swap files come and go in the listing. */
  read() {
    return this.page.evaluate(async () => {
      const files = {};
      const walk = async (folder, prefix) => {
        for await (const [name, handle] of folder) {
          if (handle.kind === "file") files[prefix + name] = await (await handle.getFile()).text();
          else await walk(handle, `${prefix}${name}/`);
        }
      };
      await walk(await navigator.storage.getDirectory(), "");
      return files;
    });
  }
}
