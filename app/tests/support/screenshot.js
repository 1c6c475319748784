/** Photographs the examples for the manual. The argument is the folder to put the pictures in. */

import { join } from "node:path";

import { chromium } from "@playwright/test";

import { Driver } from "./driver.js";
import { launchOptions, serve } from "./site.js";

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
  },
};

const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
try {
  for (const [name, arrange] of Object.entries(PICTURES)) {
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
}
