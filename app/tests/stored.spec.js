/** Every release opens the sample in `frozen/`. It never changes: a new version of the format gets a new one. */

import { readFileSync } from "node:fs";

import { expect, test } from "./support/fixtures.js";

const SAMPLE = JSON.parse(readFileSync(new URL("frozen/storage-v1.json", import.meta.url), "utf8"));

/** Writes a sample as version 1 did, from a page that has no designer. */
async function store(page, site, sample) {
  await page.goto(`${site}portal.html`);
  await page.evaluate(async ({ index, state, files, originals, preferences }) => {
    const done = (target, event) => new Promise((resolve) => target.addEventListener(event, resolve));
    const bytes = (list) => list.map(([path, text]) => [path, new TextEncoder().encode(text)]);
    await done(indexedDB.deleteDatabase("tosca-designer"), "success");
    const opening = indexedDB.open("tosca-designer", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("index").put(index, ["site", index.id]);
      opening.result
        .createObjectStore("workspaces")
        .put([index.id, state, bytes(files), bytes(originals), undefined], ["site", index.id]);
    };
    await done(opening, "success");
    opening.result.close();
    localStorage.setItem("tosca-designer/preferences/v1/site", JSON.stringify(preferences));
  }, sample);
}

test("a workspace of version 1 opens with its files, positions, originals and preferences", async ({
  designer,
  page,
  site,
}) => {
  await store(page, site, SAMPLE);
  await designer.visit(site);
  expect(await designer.exported()).toEqual(Buffer.from(SAMPLE.files[1][1]));
  expect(Object.keys(await designer.read("files")).sort()).toEqual(["notes.txt", "shop.yaml"]);
  expect((await designer.read("graph")).nodes).toMatchObject([{ name: "db", x: 120, y: 340 }]);
  await expect(page.locator(".panel").first()).toHaveCSS("width", "300px");
  const { bytes } = await designer.download(() => designer.choose("File", "Export as CSAR"));
  expect(bytes.toString("latin1")).toMatch(/shop\/logs\/.*shop\/shop\.yaml.*release 4$/s);
  await designer.choose("View", "Compare with the opened version");
  await expect(page.locator('[data-node="db"]')).toHaveAccessibleName(/added/);
});

test("one of a later version is left as it is", async ({ designer, page, site }) => {
  await store(page, site, { ...SAMPLE, state: SAMPLE.state.replace('"version":1', '"version":2') });
  for (let visit = 0; visit < 2; visit += 1) {
    await designer.visit(site);
    await expect(page.getByText(/later release/i)).toBeVisible();
  }
});
