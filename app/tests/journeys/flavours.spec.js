/** A package with flavours: every one is checked, and an export differs by the edits alone. */

import { readFileSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";

import { expect, SHARED, STACK, test } from "../support/fixtures.js";
import { unzip, zip } from "../support/packages.js";

test("a flavour's error is listed, and a click on it shows that flavour", async ({ designer, page }) => {
  await designer.open({
    "top.yaml": `${STACK}imports: [large.yaml]\n`,
    "large.yaml": STACK.replace("vm:", "large_vm:").replace("Compute", "Comptue"),
  });
  expect(await designer.errors()).toEqual([expect.stringContaining("Comptue")]);
  await page.getByRole("tab", { name: "Problems" }).click();
  await page.locator(".problems .error").getByText("Comptue").first().click();
  await expect(page.locator('[data-node="large_vm"]')).toBeVisible();
});

function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}

if (SHARED) {
  test("a real package is wired, edited by form, reloaded and exported", async ({ designer, page }, info) => {
    const files = filesIn(join(SHARED, "corpus/tacker/samples/practical_vnf_package"));
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), designer.button("Open…").click()]);
    await chooser.setFiles(zip(info, "practical.csar", files));
    await page.getByLabel("Topology shown").selectOption("ha");
    const errors = await designer.errors();

    await designer.connect("VDU_1", "dependency", "VDU_0");
    await designer.select("VDU_0");
    await designer.unfold("capabilities", "virtual_compute", "virtual_memory");
    await designer.fill("virtual_mem_size", "1024");
    await expect(page.locator(".file small")).toHaveText("Saved in this browser");
    await page.reload();
    await expect(page.locator('[data-node="VDU_1"]')).toBeVisible();
    expect(await designer.errors()).toEqual(errors);

    const exported = unzip(info, (await designer.download(() => designer.choose("File", "Export as CSAR"))).bytes);
    const edited = files["Definitions/df_ha.yaml"]
      .replace("512 MB", "1024 MB")
      .replace("\n    VDU0_CP0:", "      requirements:\n        - dependency: VDU_0\n$&");
    expect(Object.fromEntries(Object.entries(exported).map(([path, bytes]) => [path, String(bytes)]))).toEqual({
      ...files,
      "Definitions/df_ha.yaml": edited,
    });
  });
}
