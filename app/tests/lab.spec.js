/** A class: students work through the lab of `examples/` and hand it in, and a lecturer grades them. */

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Driver } from "./support/driver.js";
import { expect, STACK, test } from "./support/portal.js";
import { ROOT } from "./support/site.js";

const FOLDER = join(ROOT, "examples/lab");
const LAB = readFileSync(join(FOLDER, "lab.yaml"), "utf8");
const tosca = (...words) => execFileSync(join(ROOT, "target/debug/tosca"), words, { encoding: "utf8" });

/** A lesson of one step with this text. */
const saying = (version, text) =>
  JSON.stringify({
    lesson: version,
    title: "Text",
    files: { "a.yaml": STACK },
    steps: [{ title: "Read", text, goals: [{ says: "Nothing", find: { name: "x" } }], solution: [] }],
  });

test.use({ viewport: { width: 1280, height: 720 } });

async function dropOn(designer, type, node) {
  await designer.call("fit");
  const { x, y } = await designer.page.locator(`button.type[data-type="${type}"]`).boundingBox();
  await designer.drag({ x: x + 40, y: y + 15 }, await designer.at({ node }));
}

test("a student's answers outlast a reload and a reset, and their hand-in is graded by the page as by the command", async ({
  page,
  start,
}, info) => {
  tosca("lesson", join(FOLDER, "lab.yaml"), "--handout", info.outputPath("handout.yaml"));
  const server = await start({ files: { "handout.yaml": readFileSync(info.outputPath("handout.yaml")) } });
  const designer = new Driver(page);
  const heading = page.locator(".lesson h2");
  await designer.visit(`${server.url}?lesson=handout.yaml`);
  await designer.add("tosca.nodes.DBMS", "postgres");
  await designer.connect("orders", "host", "postgres");
  await designer.add("tosca.nodes.Compute", "mine");
  await designer.connect("postgres", "host", "mine");
  await designer.button("Next step").click();
  await designer.add("tosca.nodes.WebServer", "nginx");
  await designer.connect("shop", "host", "nginx");
  await designer.connect("nginx", "host", "mine");
  await designer.connect("shop", "database", "orders");
  await expect(page.locator(".goals .met")).toHaveText([/connects to/]);
  const answer = await designer.read("value");

  await designer.call("stored");
  await page.reload();
  await expect(heading).toContainText("Step 2 of 8");
  expect(await designer.read("value")).toBe(answer);
  await designer.button("Reset").click();
  expect(await designer.edges()).toEqual(["orders host postgres", "postgres host mine"]);
  await designer.button("Bring back my answer").click();
  expect(await designer.read("value")).toBe(answer);
  await designer.button("Reset").click();
  await designer.call("stored");
  await page.reload();
  await page.locator(".lesson header .fold").click();
  await page.getByRole("menuitem", { name: "Bring back an earlier answer" }).click();
  await designer.button("Leave the lesson").click();
  await designer.call("stored");
  await designer.visit(`${server.url}?lesson=handout.yaml`);
  await expect(heading).toContainText("Step 2 of 8");
  expect(await designer.read("value")).toBe(answer);

  await designer.button("Solution").click();
  await designer.button("Next step").click();
  await expect(designer.button("Solution")).toBeHidden();
  await designer.button("Skip").click();
  await expect(heading).toContainText("Step 4 of 8");
  await designer.button("Hand in").click();
  const handIn = await designer.download(() => designer.fill("Your name", "=Student 7"));
  expect(handIn.name).toBe("student-7-a-shop-that-survives.csar");

  const folder = info.outputPath("class");
  cpSync(join(FOLDER, "submissions"), folder, { recursive: true });
  writeFileSync(join(folder, handIn.name), handIn.bytes);
  await page.evaluate(() => (window.showDirectoryPicker = undefined));
  await designer.choose("File", "Grade a lab…");
  await designer.upload(() => designer.button("Choose the lesson…").click(), { "a.yaml": STACK });
  await expect(page.getByRole("alert")).toContainText("not a lesson");
  await designer.upload(() => designer.button("Choose the lesson…").click(), { "lab.yaml": LAB });
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    designer.button("Choose a folder of hand-ins…").click(),
  ]);
  await chooser.setFiles(folder);
  await expect(page.locator(".grades .total")).toHaveText(["0", "6", "0", "6", "7", "19"]);
  await expect(page.locator(".grades tbody").nth(4)).toContainText(/=Student 7.*solution of step 2/);
  const { bytes } = await designer.download(() => designer.button("Export as CSV").click());
  const printed = tosca("grade", join(FOLDER, "lab.yaml"), folder, "--format", "csv");
  expect(String(bytes)).toBe(printed.replaceAll(`${folder}/`, ""));
  expect(printed).toContain(`"'=Student 7","7"`);

  await page.getByRole("button", { name: /one-machine/ }).click();
  await expect(page.locator(".reasons")).toContainText("vm is db_machine already, and must be another");
  await designer.button("Open this work").click();
  expect(await designer.edges()).toContain("web_server host vm");
});

test("without storage the answers are kept while the page is open, and progress tells of a solution", async ({
  portal,
}) => {
  portal.server.files["lab.yaml"] = LAB;
  const designer = await portal.add({ lesson: "lab.yaml" });
  await dropOn(designer, "tosca.nodes.Compute", "shop");
  const answer = await designer.read("value");
  await designer.button("Leave the lesson").click();
  expect(await designer.read("value")).toBe(STACK);
  await designer.choose("File", "Go on with A shop that survives");
  expect(await designer.read("value")).toBe(answer);
  await designer.button("Solution").click();
  await designer.button("Next step").click();
  await designer.call("apply", [
    { op: "add_node", name: "web", type: "WebServer" },
    { op: "connect", source: "shop", requirement: "host", target: "web" },
    { op: "add_node", name: "other", type: "Compute" },
    { op: "connect", source: "web", requirement: "host", target: "other" },
    { op: "connect", source: "shop", requirement: "database", target: "orders" },
  ]);
  expect((await designer.heard("progress")).map(({ passed, bySolution }) => [passed, bySolution])).toEqual([
    [1, true],
    [2, false],
  ]);
});

test("a lesson's answers are no draft of the host's file, and a corrected lesson keeps them", async ({
  portal,
  page,
}) => {
  Object.assign(portal.server.files, { "lab.yaml": LAB, "stack.yaml": STACK });
  const add = () => portal.add({ lesson: "lab.yaml", src: "stack.yaml", persist: "class" }, null);
  let designer = await add();
  await designer.add("tosca.nodes.Compute", "mine");
  await designer.call("stored");
  portal.server.files["lab.yaml"] = LAB.replace("A home for", "A place for");
  await page.reload();
  designer = await add();
  await expect(page.locator(".lesson h2")).toContainText("A place for");
  expect(await designer.read("value")).toContain("mine:");
  // The host's first value opens beside the lesson, and a later one replaces the text that is shown.
  const give = (text) => designer.element.evaluate((element, text) => (element.value = text), text);
  await give(`${STACK}# first\n`);
  await expect(page.locator(".lesson")).toBeHidden();
  await designer.call("settled");
  await designer.choose("File", "Go on with A shop that survives");
  await give("topology_template: [");
  await designer.call("settled");
  await designer.button("Hand in").click();
  await expect(page.getByRole("dialog")).toContainText("would get no points");
  await designer.button("Cancel").click();
  await designer.button("Bring back my answer").click();
  expect(await designer.read("value")).toContain("mine:");
  await designer.button("Leave the lesson").click();
  expect(await designer.read("value")).toBe(`${STACK}# first\n`);
});

test("a lesson's text has lists and links, and nothing in it is live", async ({ portal, page }) => {
  const text = [
    "1. **one**\n2. [two](https://example.org/a?b=1&amp;c)",
    '<img src=x onerror="window.ran = 1"> [js](javascript:void(window.ran=1)) [data](data:image/png;base64,AA)',
    "![seen](spy.png)",
  ].join("\n\n");
  Object.assign(portal.server.files, { "1.yaml": saying(1, text), "2.yaml": saying(2, text) });
  const designer = await portal.add({ lesson: "2.yaml" });
  const shown = page.locator(".lesson .markdown");
  await expect(shown.locator("ol > li")).toHaveText(["one", "two"]);
  await expect(shown.getByRole("link")).toHaveText(["two", "seen"]);
  await expect(shown.getByRole("link").first()).toHaveAttribute("href", "https://example.org/a?b=1&c");
  await expect(shown).toContainText('<img src=x onerror="window.ran = 1">');
  expect([await shown.locator("img").count(), portal.server.requests.includes("spy.png")]).toEqual([0, false]);
  await designer.set("lesson", "1.yaml");
  await expect(shown.locator("p")).toHaveText(text.split("\n\n"));
});
