/** The browser examples in `docs/embedding.md` and `docs/portals.md`. `package.spec.js` runs those for Node. */

import { Driver } from "./support/driver.js";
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
  "Your actions": async (page) => {
    await expect(page.getByRole("heading", { name: "Launchpad" })).toBeVisible();
    const posted = page.waitForRequest((request) => request.method() === "POST");
    await page.getByRole("button", { name: "Deploy" }).click();
    expect((await posted).postData()).toBe(SHOP);
  },
  "Your types": async (page) => {
    await page.getByRole("button", { name: "Fast cache" }).click();
    expect(await new Driver(page).read("value")).toContain("- acme/cache.yaml");
  },
  "A field's choices": async (page) => {
    const designer = new Driver(page);
    await designer.select("vm");
    await designer.unfold("capabilities", "os");
    await designer.button("Choose version").click();
    await expect(page.getByRole("option", { name: "24.04" })).toBeVisible();
  },
  "Another language": (page) => expect(page.locator(".status")).toContainText("3 węzły"),
  Colours: (page) =>
    expect(page.getByRole("tab", { name: "YAML" })).toHaveCSS("border-bottom-color", "rgb(13, 121, 111)"),
};

const EXAMPLES = examples().filter(({ isForNode }) => !isForNode);

test("each effect belongs to an example that the manual has", () => {
  expect(EXAMPLES.map(({ heading }) => heading)).toEqual(expect.arrayContaining(Object.keys(EFFECTS)));
});

for (const { heading, html, script, claims } of EXAMPLES) {
  test(heading, async ({ page, start }) => {
    const files = {
      "../index.html": `<!doctype html>${html}`,
      "../example.js": script,
      "../shop.yaml": SHOP,
      "../catalogue/queue.yaml": QUEUE,
      "../deployments": "",
      "../images": '["24.04"]',
    };
    await page.goto((await start({ files })).origin);
    const results = await page.evaluate(async () => (await import("./example.js")).results);
    expect(results).toHaveLength(claims);
    for (const [found, claimed] of results) expect(found).toEqual(claimed);
    if (claims === 0) await EFFECTS[heading](page);
  });
}
