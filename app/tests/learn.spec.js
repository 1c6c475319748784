/** Learn mode, and the examples in `docs/teaching.md`. `tosca lesson` checks every step's goals natively. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Driver } from "./support/driver.js";
import { teaching } from "./support/manual.js";
import { expect, STACK, test } from "./support/portal.js";
import { ROOT } from "./support/site.js";

async function visit(page, start, address = "", files = {}) {
  const designer = new Driver(page);
  await designer.visit((await start({ files })).url + address);
  return designer;
}

test("a step passes by mouse or by typing, progress is kept, and the learner's work is not touched", async ({
  page,
  start,
}) => {
  const designer = await visit(page, start);
  const [next, heading] = [designer.button("Next step"), page.locator(".lesson h2")];
  await designer.open({ "mine.yaml": STACK });
  await designer.choose("File", "Learn TOSCA");
  await expect(next).toBeDisabled();
  await designer.button("Hint").click();
  await expect(page.locator(".lesson .hint")).toBeVisible();
  await page.locator('button.type[data-type="tosca.nodes.Compute"]').click();
  await expect(next).toBeEnabled();
  await designer.button("Reset").click();
  await expect(next).toBeDisabled();
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText("    any_name: { type: Compute }\n");
  await next.click();
  await expect(heading).toContainText("Step 2");
  expect(await designer.read("value")).toContain("any_name");

  await designer.button("Leave the lesson").click();
  expect(await designer.read("value")).toBe(STACK);
  await designer.call("stored");
  await page.reload();
  expect(await designer.read("value")).toBe(STACK);
  await designer.choose("File", "Learn TOSCA");
  await expect(heading).toContainText("Step 2");
  expect(await designer.read("value")).toContain("any_name");
  await designer.call("stored");
  await page.reload();
  for (const label of ["Next step", "Next lesson"]) {
    await designer.button("Solution").click();
    await designer.button(label).click();
  }
  await expect(heading).toContainText("Step 1");
});

test("progress that was saved without answers goes on from the author's", async ({ page, start }) => {
  const designer = await visit(page, start);
  const saved = JSON.stringify({ lessons: { "Node templates and types": [2, 3] } });
  await page.evaluate((saved) => localStorage.setItem("tosca-designer/preferences/v1/site", saved), saved);
  await page.reload();
  await designer.button("Learn TOSCA").click();
  await expect(page.locator(".lesson h2")).toContainText("Step 3");
  expect(await designer.read("value")).toContain("db_vm");
});

test("the manual's lesson passes its command, and is shared by URL", async ({ page, start }, info) => {
  writeFileSync(info.outputPath("my-lesson.yaml"), teaching("yaml"));
  expect(
    String(execFileSync(join(ROOT, "target/debug/tosca"), ["lesson", info.outputPath("my-lesson.yaml")])).match(
      /\bok\b/g,
    ),
  ).toHaveLength(2);
  const designer = await visit(page, start, "?lesson=my-lesson.yaml", { "my-lesson.yaml": teaching("yaml") });
  await designer.add("tosca.nodes.Compute", "mine");
  await designer.button("Next step").click();
  await designer.connect("dbms", "host", "mine");
  await expect(designer.button("Finish")).toBeEnabled();
});

test("the manual's lesson is embedded", async ({ page, start }) => {
  const designer = await visit(page, start, "class.html", {
    "class.html": `<!doctype html>${teaching("html")}`,
    "my-lesson.yaml": teaching("yaml"),
  });
  await expect(designer.button("Next step")).toBeDisabled();
  await page.locator('button.type[data-type="tosca.nodes.Compute"]').click();
  await expect(designer.button("Next step")).toBeEnabled();
});

test.describe("at 1280×720", () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test("the course leads through every lesson, with each step's text, buttons and types in view", async ({
    page,
    start,
  }) => {
    test.slow();
    const designer = await visit(page, start);
    const onward = page.locator(".lesson .primary");
    const types = async () => (await designer.read("graph")).nodes.map(({ type }) => type);
    await designer.button("Learn TOSCA").click();
    const folder = join(ROOT, "public/lessons");
    const titles = readdirSync(folder)
      .filter((name) => name.endsWith(".yaml"))
      .map((name) => /^title: (.*)$/m.exec(readFileSync(join(folder, name), "utf8"))[1]);
    const seen = new Set();
    let asked = 0;
    for (let label = ""; label !== "Finish";) {
      await expect(onward).toBeDisabled();
      await expect(page.locator(".lesson .markdown > :last-child")).toBeInViewport({ ratio: 0.99 });
      await expect(onward).toBeInViewport({ ratio: 1 });
      await expect(page.getByLabel("Search types")).toHaveValue("");
      seen.add(await page.locator(".lesson header .fold").textContent());
      const [before, text] = [await types(), await page.locator(".lesson").innerText()];
      await designer.button("Solution").click();
      for (const type of (await types()).slice(before.length).filter((type) => text.includes(type.split(".").at(-1)))) {
        await expect(page.locator(`button.type[data-type="${type}"]`)).toBeInViewport({ ratio: 0.9 });
        asked += 1;
      }
      await page.getByLabel("Search types").fill("left over");
      label = await onward.textContent();
      await onward.click();
    }
    expect(asked).toBeGreaterThan(4);
    expect([...seen].sort()).toEqual(titles.sort());
    await expect(designer.button("New template")).toBeVisible();
  });

  test("the tip of a wire that does not fit leaves the node that does in view", async ({ page, start }) => {
    const designer = await visit(page, start, "?lesson=lessons/requirements.yaml");
    await page.locator(".card").first().waitFor();
    for (const node of ["vm", "shop"]) {
      await designer.hold(await designer.at({ node: "db", requirement: "host" }), await designer.at({ node }));
      const [tip, fits] = await Promise.all(
        [".tip", '[data-node="dbms"]'].map((part) => page.locator(part).boundingBox()),
      );
      const apart = (from, size) => tip[from] + tip[size] < fits[from] + 4 || fits[from] + fits[size] < tip[from] + 4;
      expect(apart("x", "width") || apart("y", "height")).toBe(true);
      await page.keyboard.press("Escape");
      await page.mouse.up();
    }
  });

  test("a type's page is whole beside a lesson", async ({ page, start }) => {
    const designer = await visit(page, start, "?lesson=lessons/types.yaml");
    await designer.button("Types").click();
    const parts = page.locator(".library article, .library article *, .library .adders *");
    await page.locator(".library article li").first().waitFor();
    const cut = await parts.evaluateAll((all) =>
      all
        .filter((part) => part.clientWidth > 0 && part.scrollWidth > part.clientWidth + 1)
        .map((part) => part.textContent),
    );
    expect(cut).toEqual([]);
  });
});
