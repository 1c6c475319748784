/** Photographs the examples for the manual. The arguments are the folder to put the pictures in, and their names if not all. */

import { join } from "node:path";

import { chromium } from "@playwright/test";

import { Driver } from "./driver.js";
import { launchOptions, portalExample, ROOT, serve } from "./site.js";

const PICTURES = {
  async overview(designer, page) {
    await designer.example("Media platform");
    await page.locator(".card", { hasText: "transcoder × 8" }).waitFor();
    await designer.call("fit");
  },
  async wiring(designer, page) {
    await designer.example("Web shop");
    await designer.call("apply", { op: "disconnect", source: "postgres", requirement: "host" });
    await designer.click({ node: "postgres" });
    await page.locator(".cm-line.marked").first().waitFor();
    await designer.hold(
      await designer.at({ node: "postgres", requirement: "host" }),
      await designer.at({ node: "db_vm" }),
    );
    await page.locator(".tip").waitFor();
  },
  async forms(designer) {
    await designer.example("Web shop");
    await designer.click({ node: "db_vm" });
    const cpus = (await designer.unfold("capabilities", "host")).getByLabel("num_cpus", { exact: true });
    await cpus.fill("0");
    await cpus.evaluate((field) => field.scrollIntoView({ block: "center" }));
  },
  async types(designer, page) {
    await designer.example("Event pipeline");
    await designer.onNode((await designer.read("graph")).nodes[1].name, "Go to its type");
    await page.getByRole("navigation", { name: "Type tree" }).waitFor();
  },
  async nested(designer) {
    await designer.example("Web shop");
    await designer.button("Nested").click();
  },
  async compare(designer) {
    await designer.example("Web shop");
    await designer.call("apply", [
      { op: "set_property", node: "db_vm", capability: "host", name: "num_cpus", value: 8 },
      { op: "add_node", name: "backup_agent", type: "SoftwareComponent" },
      { op: "connect", source: "backup_agent", requirement: "host", target: "db_vm" },
    ]);
    await designer.choose("View", "Compare with the opened version");
  },
  async learn(designer, page) {
    await designer.button("Learn TOSCA").click();
    await page.locator(".card").first().waitFor();
    await page.locator(".markdown p").first().waitFor();
  },
  async grades(designer, page) {
    await designer.example("Web shop");
    await page.evaluate(() => (window.showDirectoryPicker = undefined));
    await designer.choose("File", "Grade a lab…");
    for (const [button, path] of [
      ["Choose the lesson…", "lab.yaml"],
      ["Choose a folder of hand-ins…", "submissions"],
    ]) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), designer.button(button).click()]);
      await chooser.setFiles(join(ROOT, "examples/lab", path));
    }
    await page.getByRole("button", { name: /one-machine/ }).click();
  },
  async portal(designer, page) {
    await designer.visit(portal.url);
    await page.getByRole("heading", { name: "Wolkenwerk" }).waitFor();
    await designer.select("server");
    await designer.call("fit");
    await designer.button("abbild wählen").click();
  },
};

const isWanted = (name) => process.argv.length < 4 || process.argv.slice(3).includes(name);
const [site, portal, browser] = await Promise.all([serve(), serve(portalExample()), chromium.launch(launchOptions)]);
try {
  for (const [name, arrange] of Object.entries(PICTURES).filter(([name]) => isWanted(name))) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const designer = new Driver(page);
    await designer.visit(site.url);
    await arrange(designer, page);
    await page.locator(".cm-line").first().waitFor({ state: "attached" });
    await page.screenshot({ path: join(process.argv[2], `${name}.png`), animations: "disabled" });
    await page.close();
  }
} finally {
  await browser.close();
  site.close();
  portal.close();
}
