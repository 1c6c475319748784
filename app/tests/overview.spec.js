/** A system of real size, folded to fit a laptop's window. */

import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, SHARED, test } from "./support/fixtures.js";

test.use({ viewport: { width: 1366, height: 768 } });

/** The least size of a name on screen, or 0 if one is out of view. */
const leastName = (page) =>
  page.locator(".canvas").evaluate((canvas) => {
    const room = canvas.getBoundingClientRect();
    const size = (name) => {
      const { left, right, top, bottom } = name.getBoundingClientRect();
      const isInView = left >= room.left && right <= room.right && top >= room.top && bottom <= room.bottom;
      return isInView ? parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().a : 0;
    };
    const sizes = [...canvas.querySelectorAll(".card .name")].map(size);
    return sizes.length > 0 ? Math.min(...sizes) : 0;
  });

test.describe("the media platform", () => {
  test.beforeEach(({ designer }) => designer.example("Media platform"));

  test("opens on its overview, in which a stack and a host open and close in place", async ({ designer, page }) => {
    const text = await designer.read("value");
    await expect(designer.titles).toHaveCount(11);
    expect(await leastName(page)).toBeGreaterThanOrEqual(11);
    await expect(page.getByText("89 nodes, 118 edges")).toBeVisible();
    const open = async (title) => {
      const { x, y, width, height } = await page.locator(".card", { hasText: title }).locator(".opener").boundingBox();
      await page.mouse.click(x + width / 2, y + height / 2);
    };
    await open("api × 2");
    await open("api_2");
    await expect(designer.titles.filter({ hasText: /^api/ })).toHaveCount(5);
    const { x, y, height } = await page.locator(".near").getByText("api × 2").boundingBox();
    await page.mouse.click(x + 5, y + height / 2);
    await expect(designer.titles).toHaveCount(11);
    expect(await designer.read("value")).toBe(text);
  });

  test("is wired there, and a drop on a stack asks which node is meant", async ({ designer }) => {
    await designer.click({ node: "origin" });
    const wire = async () => {
      await designer.wire("origin", "dependency", "api_1");
      await designer.pick("api_2");
    };
    expect(await designer.diff(wire)).toEqual(["+- dependency: api_2"]);
    await expect(designer.button("Overview")).toHaveAttribute("aria-pressed", "true");
  });

  test("a search opens the cards around a node, and finds an input with what uses it", async ({ designer, page }) => {
    await designer.command("transcoder_7_disk");
    await expect(page.locator("[data-node=transcoder_7_disk]")).toBeInViewport();
    await designer.command("transcoder_cpus");
    await expect(page.getByText("Used by 8 places")).toBeVisible();
    await designer.command("mem_size: 32 GB");
    await expect(page.getByLabel("Node name")).toHaveValue("edge_1");
  });

  test("a node that is typed lands in view", async ({ designer, page }) => {
    await designer.button("Topology").click();
    await designer.select("balancer");
    await page.locator(".cm-line.marked").first().click();
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("End");
    const type = () => page.keyboard.insertText("\n    spare: { type: Compute }");
    expect(await designer.diff(type)).toEqual(["+spare: { type: Compute }"]);
    await expect(page.locator("[data-node=spare]")).toBeInViewport();
  });

  test("the host can choose the view", async ({ designer }) => {
    await designer.element.evaluate((element) => element.setAttribute("view", "topology"));
    await expect(designer.button("Topology")).toHaveAttribute("aria-pressed", "true");
  });
});

const HEAT =
  "onap-sdc/openecomp-be/lib/openecomp-sdc-translator-lib/openecomp-sdc-translator-core/src/test/resources/mock";
for (const path of [
  "cloudify-aws-plugin/examples/blueprint.yaml",
  "cloudify-aws-plugin/examples/ecs-feature-demo/blueprint.yaml",
  `${HEAT}/multiHeat/allHeatsAreBase/expectedOutput/MainServiceTemplate.yaml`,
]) {
  test(`the overview of ${path.split("/").slice(-3).join("/")} is read in one window`, async ({ designer, page }) => {
    test.skip(!SHARED, "It needs the folder of real files");
    await designer.open({ "real.yaml": await readFile(join(SHARED, "corpus", path)) });
    await designer.button("Overview").click();
    await expect.poll(() => leastName(page)).toBeGreaterThanOrEqual(11);
  });
}
