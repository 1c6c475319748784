/** The browser examples in `docs/embedding.md`. `package.spec.js` runs those for Node. */

import { examples, SHOP } from "./support/manual.js";
import { expect, test } from "./support/portal.js";

const QUEUE =
  "tosca_definitions_version: tosca_simple_yaml_1_3\nnode_types: { acme.Queue: { derived_from: Compute } }\n";

/** For the examples whose effect is not a value. */
const EFFECTS = {
  Events: async (page) => {
    const [request] = await Promise.all([
      page.waitForRequest((request) => request.method() === "PUT"),
      page.locator(".cm-content").press("Control+s"),
    ]);
    expect(request.postData()).toBe(SHOP);
  },
  Colours: (page) =>
    expect(page.getByRole("tab", { name: "YAML" })).toHaveCSS("border-bottom-color", "rgb(13, 121, 111)"),
};

for (const { heading, html, script, claims } of examples().filter(({ isForNode }) => !isForNode)) {
  test(heading, async ({ page, start }) => {
    const files = {
      "../index.html": `<!doctype html>${html}`,
      "../example.js": script,
      "../shop.yaml": SHOP,
      "../catalogue/queue.yaml": QUEUE,
    };
    await page.goto((await start({ files })).origin);
    const results = await page.evaluate(async () => (await import("./example.js")).results);
    expect(results).toHaveLength(claims);
    for (const [found, claimed] of results) expect(found).toEqual(claimed);
    if (claims === 0) await EFFECTS[heading](page);
  });
}
