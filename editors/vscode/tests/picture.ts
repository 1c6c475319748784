/** Makes the picture in docs/editors.md. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { expect, test } from "./support/code-server";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

test.use({ viewport: { width: 1680, height: 940 } });

test("the designer beside the text", async ({ start, page }) => {
  const files = { "web-shop.yaml": readFileSync(join(ROOT, "public/examples/web-shop.yaml"), "utf8") };
  const code = await start(files, { settings: { "workbench.colorTheme": "Dark Modern", "editor.fontSize": 13 } });
  await code.draw("web-shop.yaml");
  await code.clickNode("orders");
  await expect(page.locator(".selected-text")).not.toHaveCount(0);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, "docs/images/vscode.png") });
});
