/** Photographs the web shop example in the middle of a wire. The argument is where to put the picture. */

import { chromium } from "@playwright/test";

import { Driver } from "./driver.js";
import { launchOptions, serve } from "./site.js";

const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const designer = new Driver(page);
  await designer.visit(site.url);
  await page.locator(".example").getByText("Web shop").click();
  await designer.call("apply", { op: "disconnect", source: "postgres", requirement: "host" });
  await designer.click({ node: "postgres" });
  await page.locator(".cm-line.marked").first().waitFor();
  await designer.hold(await designer.at({ node: "postgres", requirement: "host" }), await designer.at({ node: "db_vm" }));
  await page.locator(".tip").waitFor();
  await page.screenshot({ path: process.argv[2], animations: "disabled" });
} finally {
  await browser.close();
  site.close();
}
