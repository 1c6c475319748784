/** A disk that is slow, or that changes while the page reads it. */

import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

import { expect, STACK, test } from "./support/fixtures.js";
import { Folder } from "./support/folder.js";

/** Opens STACK from a folder, and starts a save whose write does not end until `release` is called. */
async function slowSave(designer) {
  const { page } = designer;
  const folder = new Folder(page);
  await folder.write({ "service.yaml": STACK });
  await designer.choose("File", "Open a folder…");
  await expect(page.locator(".card")).toHaveCount(3);
  await page.evaluate(() => {
    const { prototype } = FileSystemWritableFileStream;
    prototype.close = async function () {
      delete prototype.close;
      await new Promise((resolve) => (window.release = resolve));
      return this.close();
    };
  });
  await designer.click({ node: "db" });
  await designer.fill("port", "1");
  await page.keyboard.press("Control+s");
  await expect.poll(() => page.evaluate(() => "release" in window)).toBe(true);
  return { folder, release: () => page.evaluate(() => window.release()) };
}

for (const [what, change] of [
  ["an edit", (designer) => designer.fill("port", "2")],
  ["an undo", (designer) => designer.command("Undo")],
]) {
  test(`${what} that is saved while a save is under way is what the disk ends with`, async ({ designer, page }) => {
    const { folder, release } = await slowSave(designer);
    const first = await designer.read("value");
    await change(designer);
    const second = await designer.read("value");
    expect(second).not.toBe(first);
    await page.getByRole("tab", { name: "Files" }).click();
    await page.keyboard.press("Control+s");
    // Time for the second save to overtake the first, if it could.
    await page.waitForTimeout(1000);
    await release();
    await expect(page.getByText("Saved 1 file to disk")).toBeVisible();
    await expect(page.locator(".tree .difference")).toHaveCount(0);
    expect(await folder.read()).toEqual({ "service.yaml": second });
  });
}

test("a save that waits does not go to a workspace that is opened meanwhile", async ({ designer, page }) => {
  const { folder, release } = await slowSave(designer);
  const first = await designer.read("value");
  await designer.fill("port", "2");
  const second = await designer.read("value");
  await page.keyboard.press("Control+s");
  await designer.open({ "other.yaml": STACK });
  await release();
  await expect(page.getByText("The last changes to service.yaml were not saved")).toBeVisible();
  expect(await folder.read()).toEqual({ "service.yaml": first });
  await designer.choose("File", "Go back to service.yaml");
  await page.keyboard.press("Control+s");
  expect(await folder.saved(1)).toEqual({ "service.yaml": second });
});

test("what goes from a folder while it is being opened is left out", async ({ designer, page }) => {
  const folder = new Folder(page);
  await folder.write({ "service.yaml": STACK, "listed.swp": "a", "listed/a.o": "b", "found.swp": "c", "z.sh": "d" });
  await page.evaluate(async () => {
    const top = await navigator.storage.getDirectory();
    const handles = await Array.fromAsync(top.values());
    top.values = async function* () {
      for (const handle of handles) {
        if (handle.name.startsWith("listed")) await top.removeEntry(handle.name, { recursive: true });
        yield handle;
      }
      await top.removeEntry("found.swp");
    };
    window.showDirectoryPicker = async () => top;
  });
  await designer.choose("File", "Open a folder…");
  await expect(page.locator(".card")).toHaveCount(3);
  expect(await designer.read("files")).toEqual({ "service.yaml": STACK, "z.sh": "d" });
});

test("what goes from a dropped folder while it is being read is left out", async ({ designer, page }, info) => {
  const top = info.outputPath("drop");
  const files = { "service.yaml": STACK, "scripts/z.sh": "d", "scripts/z.swp": "a", "scripts/build/a.o": "b" };
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(top, path)), { recursive: true });
    await writeFile(join(top, path), text);
  }
  await page.exposeFunction("tidy", async () => {
    for (const name of ["z.swp", "build"]) await rm(join(top, "scripts", name), { recursive: true, force: true });
  });
  await page.evaluate(() => {
    const { webkitGetAsEntry } = DataTransferItem.prototype;
    DataTransferItem.prototype.webkitGetAsEntry = function () {
      const entry = webkitGetAsEntry.call(this);
      if (!entry.isDirectory) return entry;
      const reader = entry.createReader();
      const readEntries = (take, fail) => reader.readEntries((batch) => window.tidy().then(() => take(batch)), fail);
      return Object.assign(entry, { createReader: () => ({ readEntries }) });
    };
  });
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(top, "service.yaml"), join(top, "scripts")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
  await expect(page.locator(".card")).toHaveCount(3);
  expect(await designer.read("files")).toEqual({ "service.yaml": STACK, "scripts/z.sh": "d" });
});

test("a file that cannot be read is named", async ({ designer, page }) => {
  const folder = new Folder(page);
  await folder.write({ "service.yaml": STACK, "keys/id": "a" });
  await page.evaluate(() => {
    const { getFile } = FileSystemFileHandle.prototype;
    FileSystemFileHandle.prototype.getFile = function () {
      return this.name === "id" ? Promise.reject(new DOMException("locked", "NotAllowedError")) : getFile.call(this);
    };
  });
  await designer.choose("File", "Open a folder…");
  await expect(page.getByText("keys/id: locked")).toBeVisible();
});

/** Makes the folder behave as most disks of macOS and Windows do: any letter case finds a file, which keeps its own. */
const ignoreCase = (page) =>
  page.evaluate(() => {
    const { prototype } = FileSystemDirectoryHandle;
    for (const method of ["getFileHandle", "getDirectoryHandle", "removeEntry"]) {
      const exact = prototype[method];
      prototype[method] = async function (name, options) {
        const names = await Array.fromAsync(this.keys());
        return exact.call(this, names.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name, options);
      };
    }
  });

async function openFolder(designer, files) {
  const folder = new Folder(designer.page);
  await folder.write({ "service.yaml": STACK, ...files });
  await designer.choose("File", "Open a folder…");
  await expect(designer.page.locator(".card")).toHaveCount(3);
  return folder;
}

const rename = (path, to) => ({ op: "rename_file", path, to });
const write = (path, text) => ({ op: "write_file", path, text });
const save = (page) => page.locator(".canvas").press("Control+s");

for (const disk of ["ignores", "heeds"]) {
  test(`files that are renamed only in letter case stay, on a disk that ${disk} case`, async ({ designer, page }) => {
    const folder = await openFolder(designer, { "a.txt": "a", "b.txt": "b", "docs/c.txt": "c" });
    if (disk === "ignores") await ignoreCase(page);
    const renames = [rename("a.txt", "A.txt"), rename("b.txt", "B.txt"), rename("docs/c.txt", "Docs/c.txt")];
    await designer.call("apply", [...renames, write("B.txt", "edited")]);
    await save(page);
    expect(await folder.saved(6)).toEqual({
      "service.yaml": STACK,
      "A.txt": "a",
      "B.txt": "edited",
      "Docs/c.txt": "c",
    });
  });
}

test("a new file never replaces one that the disk cannot tell from it", async ({ designer, page }) => {
  const folder = await openFolder(designer, { "a.txt": "old" });
  await ignoreCase(page);
  await designer.call("apply", write("A.txt", "new"));
  await save(page);
  await expect(page.getByText("A.txt would replace another file")).toBeVisible();
  expect(await folder.read()).toEqual({ "service.yaml": STACK, "a.txt": "old" });
});

test("a large file that was renamed before a reload is not deleted", async ({ designer, page }) => {
  const folder = await openFolder(designer, { "old.img": "x".repeat(9 << 20) });
  await expect(page.locator(".file small")).toHaveText("Saved in this browser, except for 1 large file");
  await designer.call("apply", rename("old.img", "new.img"));
  await designer.call("stored");
  await page.reload();
  await designer.call("ready");
  await save(page);
  await expect(page.getByText("new.img was too large to keep in this browser")).toBeVisible();
  expect(Object.keys(await folder.read()).sort()).toEqual(["old.img", "service.yaml"]);
});
