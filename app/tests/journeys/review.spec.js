/** Reviewing a change before its release. */

import { Driver } from "../support/driver.js";
import { expect, test } from "../support/fixtures.js";

const RELEASED = `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    region: { type: string }
    cpus: { type: integer, constraints: [in_range: [1, 8]] }
  # tosca-designer layout v1
  #   spare: 640, 400
  #   vm: 0, 400
  node_templates:
    vm:
      type: Compute
      capabilities:
        host: { properties: { num_cpus: { get_input: cpus } } }
    second_vm: { type: Compute }
    spare: { type: Compute }
    nginx:
      type: WebServer
      requirements:
        - host: vm
    postgres:
      type: DBMS
      properties:
        port: 5432
        root_password: hunter2
      requirements:
        - host: vm
    orders:
      type: Database
      properties: { name: orders, user: shop }
      requirements:
        - host: postgres
`;

const PROPOSED = RELEASED.replace("    spare: { type: Compute }\n", "    balancer: { type: LoadBalancer }\n")
  .replace("  #   spare: 640, 400\n  #   vm: 0, 400", "  #   vm: 40, 420")
  .replace("host: vm", "host: second_vm")
  .replace("5432", "6432")
  .replace("name: orders, user: shop", "user: shop, name: orders");

test("journey 6: a change is reviewed, and the review changes no byte", async ({ designer, page, browser }) => {
  await designer.open({ "proposed.yaml": PROPOSED });
  await designer.upload(() => designer.choose("View", "Compare with a file…"), { "released.yaml": RELEASED });
  const changes = page.getByRole("list", { name: "Changes" }).getByRole("listitem");
  await expect(changes).toHaveCount(4);
  expect((await page.locator(".near .mark").allTextContents()).map((label) => label.replace(/\W/g, "")).sort()).toEqual(
    ["added", "changed", "movedfromvm", "removed"],
  );

  await designer.click({ node: "postgres" });
  await expect(changes.locator("del")).toHaveText("5432");
  await expect(changes.locator("ins")).toHaveText("6432");
  await expect(page.locator(".diff [aria-current=true]")).toContainText("6432");
  await expect(page.locator(".diff [aria-current=true]")).toBeInViewport();

  await designer.choose("More actions", "Show what depends on it");
  await expect(page.locator(".insight")).toContainText("1 node");
  await expect(page.locator(".card:not(.dim) .name")).toHaveText(["postgres", "orders"]);
  await designer.choose("View", "Deployment order");
  await expect(page.locator(".insight")).toContainText("3 waves");
  await designer.button("Next wave").click();
  await expect(page.locator(".card:not(.dim) .name")).toHaveText(["vm", "second_vm", "balancer"]);

  await designer.upload(() => designer.choose("File", "Check with input values…"), {
    "production.yaml": "# production\ncpus: 16\n",
  });
  await expect(page.locator(".problems .error small")).toHaveText([/^proposed.yaml:4:/, /^production.yaml:2:/]);

  const svg = await designer.download(() => designer.choose("File", "Export as SVG"));
  expect(String(svg.bytes)).toMatch(/^<svg[^]*>balancer</);
  await designer.choose("File", "Share by link…");
  await expect(page.getByRole("dialog")).toContainText("root_password");
  await designer.button("Share anyway").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  const stranger = new Driver(await (await browser.newContext()).newPage());
  await stranger.visit(link);
  expect(await stranger.read("graph")).toEqual(await designer.read("graph"));
  await stranger.page.context().close();
  expect(String(await designer.exported())).toBe(PROPOSED);
});
