/** Going through a deployment's steps. */

import { expect, test } from "./support/fixtures.js";

const STARTER = { starter: "A service on this machine" };

test("each step lights up its node, shows its inputs, and leads to its script", async ({ designer, page }) => {
  await designer.create(STARTER);
  await designer.choose("View", "Plan the deployment");
  const plan = page.getByRole("tabpanel", { name: "Plan" });
  await expect(plan.locator(".row strong")).toHaveText(["this_machine", "site", "home_page"]);
  await plan.getByRole("button", { name: "home_page" }).click();
  await expect(plan).toContainText("<the attribute location of site, from site/Standard.create>");
  await expect
    .poll(async () => (await page.locator(".canvas .mark").allTextContents()).sort())
    .toEqual(["create", "started", "started"]);
  await designer.button("Previous step").click();
  await designer.button("playbooks/create_folder.yaml").click();
  await expect(page.locator(".cm-content")).toContainText("hosts: all");

  await page.getByRole("tab", { name: "Plan" }).click();
  await plan.getByLabel("Workflow", { exact: true }).selectOption("undeploy");
  await expect(plan.locator(".row strong")).toHaveText(["home_page", "site", "this_machine"]);
  await designer.button("Play").click();
  await expect(page.locator(".insight")).toContainText("step 3 of 3");
  await expect(designer.button("Play")).toBeVisible();
  await designer.button("Stop showing this").click();
  await expect(plan).toBeHidden();
});

test("input values are tried without an edit and saved, and the plan follows the text", async ({ designer, page }) => {
  await designer.create(STARTER);
  const files = await designer.read("files");
  await designer.choose("View", "Plan the deployment");
  const plan = page.getByRole("tabpanel", { name: "Plan" });
  await plan.getByRole("button", { name: "home_page" }).click();
  await plan.getByText("Try input values").click();
  await designer.fill("greeting", "<b>Hej</b>: 1");
  await expect(plan.locator("dl")).toContainText('"<b>Hej</b>: 1"');
  const { name, bytes } = await designer.download(() => designer.button("Save as an inputs file").click());
  expect([name, String(bytes)]).toEqual(["inputs.yaml", 'greeting: "<b>Hej</b>: 1"\n']);
  expect(await designer.read("files")).toEqual(files);
  await designer.call("apply", { op: "remove_node", node: "home_page" });
  await expect(plan.locator(".row strong")).toHaveText(["this_machine", "site"]);
});
