/** A topology that is too large for cards, and for a syntax tree in the YAML pane. */

import { expect, test } from "./support/fixtures.js";

function stack(_, n) {
  const uses = n > 0 ? `\n        - dependency: app_${n - 1}` : "";
  return `    vm_${n}:\n      type: Compute\n    app_${n}:\n      type: SoftwareComponent\n      requirements:\n        - host: vm_${n}${uses}\n`;
}

const TEXT = `tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  node_templates:\n${Array.from({ length: 1000 }, stack).join("")}`;

test("among 2,000 nodes, one is selected and dragged from afar, found by name, wired and typed at", async ({
  designer,
  page,
}) => {
  await designer.open({ "large.yaml": TEXT });
  await designer.button("Topology").click();
  const places = async () => (await designer.read("graph")).nodes.map(({ name, x, y }) => `${name} ${x} ${y}`);
  const before = await places();
  await expect(page.locator(".card")).toHaveCount(0);
  await designer.click({ node: "vm_500" });
  await expect(page.getByLabel("Node name")).toHaveValue("vm_500");
  const from = await designer.at({ node: "vm_500" });
  await designer.drag(from, { x: from.x + 40, y: from.y + 25 });

  await designer.command("app_700");
  await expect(page.locator('[data-node="app_700"]')).toBeInViewport();
  const wire = { op: "connect", source: "app_700", requirement: "dependency", target: "vm_3" };
  expect(await designer.diff(() => designer.call("apply", wire))).toEqual(["+- dependency: vm_3"]);

  const line = page.locator(".cm-line.marked", { hasText: "type: SoftwareComponent" });
  await expect(line.locator(".yaml-key")).toContainText("type");
  await line.click();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("colour: red");
  expect(await designer.errors()).toEqual([expect.stringContaining("`colour`")]);
  expect(await designer.read("value")).toContain("SoftwareComponent\n      colour: red\n");
  const moved = (await places()).filter((place, index) => place !== before[index]);
  expect(moved).toEqual([expect.stringMatching(/^vm_500 /)]);
});

test("where many nodes fit a requirement, the inspector searches them", async ({ designer, page }) => {
  const text = (count) => `${TEXT.split(`    vm_${count}:`)[0]}    lone:\n      type: SoftwareComponent\n`;
  const chooser = page.getByLabel("Connect host", { exact: true });
  await designer.call("load", { "a.yaml": text(50) });
  await designer.call("select", ["lone"]);
  await expect(page.locator(".inspector .unfilled")).toContainText("50 nodes fit it");
  await expect(chooser.locator("option:not([hidden])")).toHaveCount(50);

  await designer.call("load", { "a.yaml": text(90) });
  await designer.call("select", ["lone"]);
  await expect(page.locator(".inspector .unfilled")).toContainText("Many nodes fit it");
  await chooser.click();
  expect(await designer.diff(() => designer.pick("vm_89"))).toEqual(["+requirements:", "+- host: vm_89"]);
});
