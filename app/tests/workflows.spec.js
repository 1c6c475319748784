/** Workflows are made and wired on the canvas. */

import { expect, FULL, STACK, test } from "./support/fixtures.js";

test("a workflow is made from nothing, and each gesture is one small edit", async ({ designer, page }) => {
  await designer.open({ "a.yaml": STACK });
  await designer.choose("Edit", "New workflow…");
  await designer.fill("Name", "restart");
  await designer.button("Add a step").click();
  await designer.pick("dbms Standard.stop");
  await designer.dropOnBackground("dbms_stop", "on_success");
  await designer.pick("dbms Standard.start");
  await designer.button("Add a step").click();
  await designer.pick("vm error");
  await expect(designer.titles).toHaveText(["dbms_stop", "dbms_start", "vm_error"]);
  const wired = await designer.diff(() => designer.wire("dbms_start", "on_failure", "vm_error"));
  expect(wired.join(" ")).toMatch(/^\+on_failure:[ +[-]*vm_error\]?$/);
  await expect(page.getByRole("list", { name: "Legend" }).getByRole("listitem")).toHaveText([
    "on success",
    "on failure",
  ]);
  expect(await designer.errors()).toEqual([]);

  await designer.selectWire("on-failure");
  await page.keyboard.press("Delete");
  expect(await designer.read("value")).not.toContain("on_failure");
  await page.keyboard.press("Control+z");
  await expect(page.locator(".link")).toHaveCount(2);
});

test.describe("a written workflow", () => {
  test.beforeEach(async ({ designer }) => {
    await designer.open({ "a.yaml": FULL });
    await designer.choose("Workflows", "backup");
  });

  test("has its steps renamed, filled in and deleted", async ({ designer, page }) => {
    await designer.click({ node: "start" });
    await designer.fill("Name", "resume");
    expect(await designer.read("value")).toBe(FULL.replace("[start]", "[resume]").replace("start:", "resume:"));
    const retarget = () => page.getByLabel("target", { exact: true }).selectOption("vm");
    expect(await designer.diff(retarget)).toEqual(["-target: dbms", "+target: vm"]);
    await designer.click({ node: "resume" });
    await page.keyboard.press("Delete");
    await expect(designer.titles).toHaveText(["stop"]);
    expect(await designer.read("value")).not.toContain("resume");
    await designer.button("Back to the topology").click();
    await expect(designer.titles).toHaveCount(4);
  });

  test("refuses a wire that would close a cycle", async ({ designer, page }) => {
    await designer.hold(
      await designer.at({ node: "start", requirement: "on_success" }),
      await designer.at({ node: "stop" }),
    );
    await expect(page.locator(".tip")).toContainText("cycle");
    await page.mouse.up();
    expect(await designer.read("value")).toBe(FULL);
  });

  test("has its steps grouped by node", async ({ designer }) => {
    await designer.button("Group by node").click();
    await expect(designer.titles).toHaveText([/^dbms/]);
  });

  test("gets a precondition from a form", async ({ designer, page }) => {
    await (await designer.unfold("preconditions")).getByRole("button", { name: "Add precondition" }).click();
    await page.getByRole("form", { name: "New precondition" }).getByLabel("target").selectOption("vm");
    await designer.button("Add").click();
    expect(await designer.read("value")).toMatch(/preconditions:\s+- target: vm/);
  });
});

test("a workflow is made from the plan, and is pointed out when a node is added", async ({ designer, page }) => {
  await designer.example("Web shop");
  await designer.choose("View", "Plan the deployment");
  await page.getByRole("button", { name: "Edit as a workflow" }).click();
  await designer.button("Create").click();
  await expect(designer.titles).toHaveCount(8);
  await expect(page.locator(".link")).toHaveCount(7);
  await designer.button("Back to the topology").click();
  await page.locator('button.type[data-type="tosca.nodes.Compute"]').click();
  await designer.button("Show the workflow").click();
  await expect(designer.button("Workflow deploy")).toBeVisible();
});

test("a policy gets a trigger from a form", async ({ designer, page }) => {
  await designer.open({ "a.yaml": FULL });
  await designer.command("near");
  await designer.addEntry(await designer.unfold("triggers"), "trigger", { name: "on_load", event: "overloaded" });
  const actions = await designer.unfold("triggers", "on_load", "action");
  await actions.getByRole("button", { name: /^Add / }).click();
  const form = page.getByRole("form", { name: "New activity" });
  await form.getByLabel("kind").selectOption("set_state");
  await form.getByLabel("state", { exact: true }).fill("error");
  await form.getByRole("button", { name: "Add", exact: true }).click();
  expect(await designer.read("value")).toMatch(/on_load:\s+event: overloaded\s+action:\s+- set_state: error/);
});

test("a field shows what its function evaluates to", async ({ designer, page }) => {
  await designer.open({ "a.yaml": FULL.replace("name: orders", "name: { concat: [orders_, { get_input: cpus }] }") });
  await designer.select("db");
  await expect(page.getByRole("region", { name: "Inspector" }).getByText("orders_2")).toBeVisible();
});
