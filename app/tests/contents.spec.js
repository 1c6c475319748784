/** A package and a link hold what belongs in them, and the page lists the rest. */

import { STACK, expect, test } from "./support/fixtures.js";
import { Folder } from "./support/folder.js";
import { digests, unzip } from "./support/packages.js";

const MAIN = `${STACK}      artifacts:
        hook: { type: File, file: .hooks/start.sh }
        app: { type: File, file: build/app.jar }
`;

const FILES = {
  "shop.yaml": MAIN,
  "README.md": "A shop\n",
  ".hooks/start.sh": "true\n",
  ".env": "PASSWORD=hunter2\n",
  ".DS_Store": "",
  ".venv/lib/sample/TOSCA.meta": "Entry-Definitions: other.yaml\n",
  ".venv/lib/sample/other.yaml": STACK,
  ".gitignore": "build/\n*.log\n",
  "build/app.jar": "jar",
  "run.log": "",
};

async function openFolder(designer, files) {
  await new Folder(designer.page).write(files);
  await designer.choose("File", "Open a folder…");
  await expect(designer.page.locator(".file-name")).toHaveText("shop.yaml");
}

test("a folder's package leaves out what is hidden or ignored, and says so", async ({ designer, page }, info) => {
  await openFolder(designer, FILES);
  const names = async (act) => Object.keys(unzip(info, (await designer.download(act)).bytes)).sort();
  const packed = [".hooks/start.sh", "README.md", "TOSCA-Metadata/TOSCA.meta", "shop.yaml"];
  expect(await names(() => designer.choose("File", "Export as CSAR"))).toEqual(packed);
  await expect(page.getByRole("alert").getByRole("listitem")).toHaveText([
    "build/app.jar is ignored by git",
    ".DS_Store is hidden",
    ".env is hidden",
    ".gitignore is hidden",
    ".venv/ is hidden",
    "build/ is ignored by git",
    "run.log is ignored by git",
  ]);
  expect(await names(() => designer.button("Export with the ignored files that it names").click())).toEqual(
    [...packed, "build/app.jar"].sort(),
  );
});

test("a link leaves out the same files", async ({ designer, page }) => {
  await openFolder(designer, FILES);
  await designer.choose("File", "Share by link…");
  await expect(page.getByRole("dialog")).toContainText(".env is hidden");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.goto("about:blank");
  await designer.visit(link);
  expect(Object.keys(await designer.read("files")).sort()).toEqual([".hooks/start.sh", "README.md", "shop.yaml"]);
});

test("a file that the manifest omits is reported, also after a reload, and listed on export", async ({
  designer,
  page,
}, info) => {
  const files = { "shop.yaml": STACK, "start.sh": "true\n", ".env": "" };
  await openFolder(designer, { ...files, "shop.mf": digests(files, ["shop.yaml"]) });
  await designer.connect("dbms", "host", "vm");
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await page.reload();
  expect((await designer.read("diagnostics")).filter((found) => found.file === "shop.mf")).toMatchObject([
    { code: "unlisted-file", message: expect.stringContaining("start.sh") },
  ]);
  const exported = unzip(info, (await designer.download(() => designer.choose("File", "Export as CSAR"))).bytes);
  expect(String(exported["shop.mf"])).toBe(digests(exported, ["shop.yaml", "start.sh"]));
});
