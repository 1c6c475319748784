/** The interface in a host's language. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, STACK, test } from "./support/portal.js";
import { englishIn, PSEUDO, survey, textsIn } from "./support/pseudo.js";
import { ROOT } from "./support/site.js";

const GERMAN = {
  de: { File: "Datei", Edit: "Bearbeiten", "{count} nodes": { one: "ein Knoten", other: "{count} Knoten" } },
};
const translate = (designer, translations) =>
  designer.element.evaluate((element, all) => (element.translations = all), translations);

test("each element follows its nearest lang, and keeps its work and its history", async ({ portal, page }) => {
  const [first, second] = [await portal.add(), await portal.add({ lang: "de-CH" })];
  const menus = (designer) => designer.element.locator("nav .menu-button");
  await first.call("apply", { op: "remove_node", node: "db" });
  await translate(first, GERMAN);
  await translate(second, { ...GERMAN, "de-ch": { Edit: "<b>Ändere</b>" } });
  await expect(menus(first)).toHaveText(["File", "Edit", "View"]);
  await expect(menus(second)).toHaveText(["Datei", "<b>Ändere</b>", "View"]);

  await first.select("vm");
  await first.element.getByLabel("Node name").fill("typed");
  await page.evaluate(() => (document.documentElement.lang = "de"));
  await expect(menus(first)).toHaveText(["Datei", "Bearbeiten", "View"]);
  await expect(first.element.locator(".cm-content")).toContainText("typed:");
  await first.connect("dbms", "host", "typed");
  expect(await first.edges()).toEqual(["dbms host typed"]);
  for (let step = 0; step < 3; step += 1) await first.call("undo");
  expect(await first.read("value")).toBe(STACK);
  await second.call(
    "apply",
    ["db", "vm"].map((node) => ({ op: "remove_node", node })),
  );
  await expect(second.element.locator(".status")).toContainText("ein Knoten");
  await expect(first.element.locator(".status")).toContainText("3 Knoten");
  await translate(first, { ...GERMAN, en: { View: "Look" } });
  await expect(menus(first)).toHaveText(["Datei", "Bearbeiten", "Look"]);
  await translate(first, null);
  await expect(menus(first).first()).toHaveText("File");
  await expect(translate(first, { de: { File: 7 } })).rejects.toThrow("must be a string");
});

test("no sentence in the views' code is outside the table", () => {
  const folder = join(ROOT, "app/src");
  const files = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".rs"));
  const code = files.map((path) => readFileSync(join(folder, path), "utf8")).join("\n");
  const string = String.raw`"(?:[^"\\]|\\.)*"`;
  const marked = String.raw`\b(?:t|noted)!\([^"]*${string}|\bplural!\([^"]*${string},\s*${string}`;
  const rest = code.matchAll(new RegExp(String.raw`//.*|#\[.*|'"'|r#".*"#|${marked}|(${string})`, "g"));
  const sentences = [...rest].map(([, text]) => text).filter((text) => /^"[A-Z][a-z]+[ …"]/.test(text));
  const isCode = /^"(Enter|Escape|Tab|Del|Files|Range|Unicode|Cloudify|Tacker|Brooklyn)"$/;
  expect(sentences.filter((text) => !isCode.test(text))).toEqual([]);
});

test("no view shows the call of a macro, as one without its braces would", () => {
  const files = readdirSync(join(ROOT, "dist")).filter((name) => name.startsWith("tosca-app_"));
  const texts = files.map((name) => readFileSync(join(ROOT, "dist", name), "latin1")).join();
  expect(texts).toContain("Export YAML");
  expect(texts.match(/(t|plural) ?! ?\((app|document), .{0,40}/g)).toBeNull();
});

const SOURCES = [
  ...["core/crates/analysis/profiles", "public/examples", "public/lessons"].flatMap(textsIn),
  ...readdirSync(join(ROOT, "public/examples")),
  "TOSCA Designer, Cloudify DSL, opera tosca-parser Tacker, Standard.configure Standard.delete undeploy",
  "has no operation and no artifact, so nothing installs it",
  // The names of two relationships in an example, and the months of a date.
  "member of site, default image, Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
];

for (const [width, height] of [
  [1280, 720],
  [1024, 720],
]) {
  test(`in a language of longer words nothing is left out or cut off, at ${width} px`, async ({ portal, page }) => {
    await page.setViewportSize({ width, height });
    await portal.style("body { margin: 0 } body > input { display: none } tosca-designer { height: 100vh }");
    const designer = await portal.add({ lang: "en-XA", autofocus: "", persist: "pseudo", "address-bar": "" }, null);
    await translate(designer, { "en-XA": PSEUDO });
    const faults = { english: new Set(), cut: new Set() };
    const look = async () => {
      const said = (await designer.read("diagnostics")).map((found) => JSON.stringify(found));
      const { texts, cut } = await designer.element.evaluate(survey);
      expect(texts.filter((text) => text.includes("ß")).length).toBeGreaterThan(8);
      englishIn(texts, [...SOURCES, ...said]).forEach((text) => faults.english.add(text));
      cut.forEach((text) => faults.cut.add(text));
    };
    const click = async (english) => {
      const name = PSEUDO[english];
      const roles = ["button", "tab", "menuitem", "menuitemcheckbox"].map((role) =>
        page.getByRole(role, { name, exact: true }),
      );
      await roles
        .reduce((all, one) => all.or(one))
        .last()
        .click();
      await look();
    };
    const glance = async (...path) => {
      for (const english of path) await click(english);
      await page.keyboard.press("Escape");
    };
    const example = async (title) => {
      await designer.example(PSEUDO[title]);
      await look();
    };
    const home = async () => {
      await click("File");
      await click("Recent workspaces and examples");
    };

    await expect(page.locator(".example .tag", { hasText: "…" })).toHaveCount(0);
    await glance("New template");
    await example("Web shop");
    for (const menu of ["Edit", "View", "Orchestrator", "Show", "Relationships", "Commands and search"])
      await glance(menu);
    for (const item of ["Open a URL…", "Share by link…", "Grade a lab…", "Name this workspace…"])
      await glance("File", item);
    await designer.select("db_vm");
    await page.getByRole("group", { name: "host", exact: true }).locator(".fold").first().click();
    await look();
    await glance("More actions");
    await designer.select("db_vm");
    await glance("Delete");
    await designer.selectWire("hosts");
    await look();
    await designer.call("apply", { op: "disconnect", source: "postgres", requirement: "host" });
    await designer.select("postgres");
    await glance("Complete this node…");
    await designer.call("reveal", ["postgres", "db_vm"]);
    await designer.hold(
      await designer.at({ node: "postgres", requirement: "host" }),
      await designer.at({ node: "db_vm" }),
    );
    await expect(page.locator(".tip")).toBeVisible();
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await page.getByRole("tab", { name: PSEUDO.Problems }).click();
    await glance("Edit", "Select all");
    for (const item of ["Deployment order", "Compare with the opened version", "Plan the deployment"])
      await glance("View", item);
    await click("Next step");
    await click("Edit as a workflow");
    await click("Create");
    await glance("Add a step");
    await click("Back to the topology");
    for (const view of ["Nested", "Table", "Files"]) await click(view);
    await home();
    await example("Media platform");
    await home();
    await example("Cloud plugin");
    await home();
    await example("Campus slices");
    await home();
    await example("Firewall VNF");
    await home();
    await page.getByRole("button", { name: PSEUDO["Learn TOSCA"] }).click();
    await page.locator(".lesson .markdown p").first().waitFor();
    for (const button of ["Hint", "Solution"]) await click(button);
    expect({ english: [...faults.english], cut: [...faults.cut] }).toEqual({ english: [], cut: [] });
  });
}
