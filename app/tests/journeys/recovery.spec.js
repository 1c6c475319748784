/** A crash, a second tab, and storage that fails. */

import { readFileSync } from "node:fs";

import { chromium } from "@playwright/test";

import { Driver } from "../support/driver.js";
import { expect, STACK, test } from "../support/fixtures.js";
import { unzip, zip } from "../support/packages.js";

const library = (name) =>
  `tosca_definitions_version: tosca_simple_yaml_1_3\nnode_types:\n  ${name}:\n    derived_from: Compute\n`;

const FILES = {
  "TOSCA-Metadata/TOSCA.meta":
    "TOSCA-Meta-File-Version: 1.1\nCreated-By: Example\n" + "CSAR-Version: 1.1\nEntry-Definitions: main.yaml\n",
  "main.yaml": STACK.replace("\n\n", "\nimports: [big.yaml, small.yaml]\n").replace("Compute", "Big"),
  "big.yaml": library("Big"),
  "small.yaml": library("Small"),
  "scripts/run.sh": Buffer.from("#!/bin/sh\r\necho \xff\n", "latin1"),
};

const saved = (designer) => expect(designer.page.getByText("Saved in this browser", { exact: true })).toBeVisible();

async function typeAtEnd(designer, text) {
  await designer.page.locator(".cm-content").press("Control+End");
  await designer.page.keyboard.insertText(text);
}

/** Kills the browser that this test has started, so that no handler runs. */
async function crash(context) {
  const session = await context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const closed = context.waitForEvent("close");
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
  await closed;
}

test("journey 8: work survives a crash, a second tab and full storage", async ({ site, launchOptions }, info) => {
  const launch = () => chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
  const tab = async (context) => {
    const designer = new Driver(await context.newPage());
    await designer.visit(site);
    return designer;
  };
  let context = await launch();
  let designer = await tab(context);
  await designer.open({ "app.csar": readFileSync(zip(info, "app.csar", FILES)) });
  await designer.connect("dbms", "host", "vm");
  const from = await designer.at({ node: "vm" });
  await designer.drag(from, { x: from.x + 90, y: from.y + 110 });
  const { nodes } = await designer.read("graph");
  await designer.page.getByLabel("File shown").selectOption("big.yaml");
  await typeAtEnd(designer, "    description: Roomy\n");
  await designer.page.getByLabel("File shown").selectOption("main.yaml");
  await typeAtEnd(designer, '      description: "The only');
  const files = await designer.read("files");
  await saved(designer);
  await crash(context);

  context = await launch();
  try {
    designer = await tab(context);
    expect(await designer.read("files")).toEqual(files);
    expect(await designer.read("diagnostics")).toMatchObject([
      { code: "yaml-syntax", line: files["main.yaml"].split("\n").length },
    ]);
    await expect(designer.page.locator(".banner")).toContainText("There is nothing to draw yet");
    await typeAtEnd(designer, ' machine"\n');
    expect((await designer.read("graph")).nodes).toEqual(nodes);
    await saved(designer);

    const other = await tab(context);
    await other.connect("db", "host", "dbms");
    await saved(other);
    await designer.connect("db", "dependency", "vm");
    await expect(designer.page.locator(".banner")).toContainText("Another tab");
    await designer.button("Use the other version").click();
    await expect.poll(() => designer.edges()).toEqual(["db host dbms", "dbms host vm"]);
    await designer.select("dbms");
    await designer.fill("port", "5432");
    await other.button("Keep this version").click();
    await saved(other);
    await other.page.reload();
    expect(await other.read("value")).not.toContain("5432");
    await other.choose("File", "Recent workspaces");
    await expect(other.page.getByRole("button", { name: /^app\.csar/ })).toHaveCount(3);

    await designer.page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await designer.fill("port", "6432");
    await expect(designer.page.locator(".banner")).toContainText("not saved in this browser: its storage is full");
    const exported = unzip(info, (await designer.download(() => designer.button("Download it").click())).bytes);
    expect(String(exported["main.yaml"])).toMatch(/host: dbms[^]*port: 6432[^]*host: vm[^]*The only machine/);
    expect(String(exported["big.yaml"])).toContain("Roomy");
    expect(exported["scripts/run.sh"]).toEqual(FILES["scripts/run.sh"]);
  } finally {
    await context.close();
  }
});
