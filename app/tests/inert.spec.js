/** What a file says never runs, and never makes the page fetch from elsewhere. */

import { Driver } from "./support/driver.js";
import { expect, STACK, test } from "./support/portal.js";

const EVIL = "<img src=x onerror=alert(1)><a href=javascript:alert(1)>'&";
const QUOTED = JSON.stringify(EVIL);
const TEMPLATE = `tosca_definitions_version: tosca_simple_yaml_1_3
description: ${QUOTED}
node_types:
  ${QUOTED}:
    derived_from: Compute
    description: ${QUOTED}
    properties: { ${QUOTED}: { type: integer, description: ${QUOTED} } }
topology_template:
  node_templates:
    ${QUOTED}:
      type: ${QUOTED}
      metadata: { ${QUOTED}: ${QUOTED} }
      properties: { ${QUOTED}: ${QUOTED} }
  groups: { ${QUOTED}: { type: tosca.groups.Root, members: [${QUOTED}] } }
`;
const LESSON = JSON.stringify({
  lesson: 1,
  title: EVIL,
  files: { "a.yaml": STACK },
  steps: [{ title: EVIL, text: EVIL, hints: [EVIL], goals: [{ says: EVIL, find: { name: "x" } }], solution: [] }],
});

test("markup is shown as text everywhere, with no policy to stop it", async ({ page, start }) => {
  const [designer, site] = [new Driver(page), await start({ headers: {}, files: { "lesson.yaml": LESSON } })];
  const isText = async (part) => {
    await expect(page.locator(part).first()).toContainText("<img src=x");
    await expect(page.locator("tosca-designer").locator("img, a[href]")).toHaveCount(0);
  };
  await designer.visit(site.url);
  await designer.open({ [`${EVIL}.yaml`]: TEMPLATE });
  await isText(".region.title");
  await designer.select(EVIL);
  await isText(".inspector");
  for (const [tab, part] of [
    ["Problems", ".problems"],
    ["Files", ".tree"],
  ]) {
    await page.getByRole("tab", { name: tab }).click();
    await isText(part);
  }
  await designer.onNode(EVIL, "Delete");
  await isText("[role=dialog]");
  await page.keyboard.press("Escape");
  await designer.onNode(EVIL, "Go to its type");
  await isText(".library article");
  await designer.choose("File", "Recent workspaces");
  await isText(".recents");
  await designer.visit(`${site.url}?lesson=lesson.yaml`);
  await designer.button("Hint").click();
  for (const part of [".reading", ".goals", ".lesson .hint"]) await isText(part);
  expect(site.requests).not.toContain("x");
});

test("an import or a lesson on another origin is fetched only when the user agrees", async ({ page, start }) => {
  const library = "tosca_definitions_version: tosca_simple_yaml_1_3\nnode_types: { Far: { derived_from: Compute } }\n";
  const other = await start({
    headers: { "access-control-allow-origin": "*" },
    files: { "far.yaml": library, "lesson.yaml": LESSON },
  });
  const main = STACK.replace("\n\n", `\nimports: [${other.url}far.yaml]\n`).replace("Compute", "Far");
  const [designer, site] = [new Driver(page), await start({ headers: {}, files: { "main.yaml": main } })];
  await designer.visit(`${site.url}?lesson=${other.url}lesson.yaml`);
  await expect(page.getByRole("dialog")).toContainText(other.url);
  await designer.visit(`${site.url}?src=main.yaml`);
  const fetch = designer.button(`Fetch 1 library from ${new URL(other.url).host}`);
  await fetch.waitFor();
  expect(other.requests).toEqual([]);
  await fetch.click();
  await expect.poll(() => designer.errors()).toEqual([]);
  expect(other.requests).toEqual(["far.yaml"]);
});
