/** What passes here is taken by the real orchestrator: starters, examples, and a service that is made by gestures. */

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { STACK, expect, test } from "./support/fixtures.js";
import { folderOf, unzip, verdict } from "./support/packages.js";
import { test as portalTest } from "./support/portal.js";

const exportCsar = async (designer) => (await designer.download(() => designer.choose("File", "Export as CSAR"))).bytes;

/** Runs opera in a folder that is its home too. */
function opera(folder, ...words) {
  const options = { cwd: folder, env: { ...process.env, HOME: folder }, stdio: ["ignore", "pipe", "pipe"] };
  return execFileSync("opera", words, { ...options, encoding: "utf8" });
}

test("a service is built from nothing by gestures, and opera deploys it", async ({ designer, page }, info) => {
  await designer.button("New template").click();
  await page.keyboard.press("Enter");
  await designer.choose("Orchestrator", "Check for opera");
  await designer.add("tosca.nodes.Compute", "machine");
  await designer.unfold("attributes");
  await designer.fill("public_address", "localhost");
  await designer.add("tosca.nodes.SoftwareComponent", "greeter");
  await designer.connect("greeter", "host", "machine");

  await designer.select("greeter");
  const playbook = `- hosts: all\n  gather_facts: false\n  tasks:\n    - copy: { dest: "{{ '~/greeting.txt' | expanduser }}", content: "{{ words }}" }\n`;
  const artifacts = await designer.unfold("artifacts");
  await designer.upload(() => artifacts.getByRole("button", { name: "Attach a file…" }).click(), {
    "greet.yml": playbook,
  });
  await expect.poll(async () => Object.values(await designer.read("files"))).toContain(playbook);
  const path = Object.keys(await designer.read("files")).find((name) => name.endsWith("greet.yml"));
  await designer.unfold("interfaces", "Standard", "create");
  await designer.fill("implementation", path);
  const inputs = await designer.unfold("interfaces", "Standard", "create", "inputs");
  await designer.addEntry(inputs, "input", { name: "words", value: "Hello there" });
  expect(await designer.read("diagnostics")).toEqual([]);

  const folder = folderOf(info, { "service.csar": await exportCsar(designer) });
  opera(folder, "deploy", "service.csar");
  expect(readFileSync(join(folder, "greeting.txt"), "utf8")).toBe("Hello there");
});

test("the opera starter is deployed and undeployed", async ({ designer }, info) => {
  await designer.create({ starter: "A service on this machine" });
  await expect(designer.button("For opera")).toBeVisible();
  const folder = folderOf(info, unzip(info, await exportCsar(designer)));
  opera(folder, "deploy", "service.yaml");
  expect(readFileSync(join(folder, "hello-site/index.html"), "utf8")).toContain("Hello from TOSCA");
  opera(folder, "undeploy");
  expect(existsSync(join(folder, "hello-site"))).toBe(false);
});

for (const [starter, peers] of [
  ["Containers", ["opera"]],
  ["A network function", ["tosca-parser", "tacker"]],
  ["A Cloudify blueprint", ["cloudify"]],
])
  test(`the starter "${starter}" is taken by ${peers.join(" and ")}`, async ({ designer }, info) => {
    await designer.create({ starter });
    expect(await designer.read("diagnostics")).toEqual([]);
    const bytes = await exportCsar(designer);
    const folder = folderOf(info, { "all.csar": bytes, ...unzip(info, bytes) });
    const path = (peer) => join(folder, peer === "cloudify" ? "blueprint.yaml" : "all.csar");
    expect(peers.map((peer) => verdict(peer, path(peer)))).toEqual(peers.map(() => "taken"));
  });

test("each example that is for one of the orchestrators is taken by its parser", async ({ designer, page }, info) => {
  const read = (cards) =>
    cards.map((card) => ["strong", ".runs-on"].map((part) => card.querySelector(part).textContent));
  const cards = await page.locator(".example").evaluateAll(read);
  const verdicts = [];
  for (const [title, label] of cards.filter(([, label]) => /^For (opera|tosca-parser|Tacker|Cloudify)$/.test(label))) {
    const name = label.slice("For ".length);
    await designer.example(title);
    await designer.command(`Check for ${name}`);
    await expect(designer.button(label)).toBeVisible();
    expect(await designer.errors(), title).toEqual([]);
    // A plugin's types are read through a blueprint.
    if (await designer.button("Use in a new topology").isVisible()) {
      await designer.button("Use in a new topology").click();
      await designer.add("example.nimbus.nodes.VPC", "network", { cidr_block: "10.0.0.0/16" });
    }
    const isPackage = name === "Tacker";
    const files = isPackage ? { "all.csar": await exportCsar(designer) } : await designer.read("files");
    const main = isPackage ? "all.csar" : await page.locator(".file-name").textContent();
    verdicts.push([title, verdict(name.toLowerCase(), join(folderOf(info, files), main))]);
    await designer.choose("File", "Recent workspaces");
  }
  expect(verdicts).toEqual(
    ["Web shop", "Media platform", "Event pipeline", "Wiki blueprint", "Firewall VNF", "Cloud plugin"].map((title) => [
      title,
      "taken",
    ]),
  );
});

test("a choice changes the verdict and no file, and lasts through a reload", async ({ designer, page }) => {
  await designer.open({ "a.yaml": STACK });
  expect(await designer.errors()).toEqual([]);
  await designer.choose("Orchestrator", "Check for opera");
  expect(await designer.errors()).toContain("opera knows this type only as `tosca.nodes.Compute`");
  expect(await designer.read("files")).toEqual({ "a.yaml": STACK });
  expect(await designer.call("stored")).toBe(true);
  await page.reload();
  await designer.choose("For opera", "Check against the specification");
  expect(await designer.errors()).toEqual([]);
});

test("an orchestrator is suggested by a file's origin, until someone has chosen", async ({ designer }) => {
  await designer.example("Wiki blueprint");
  await designer.button("Check for Cloudify").click();
  await designer.choose("For Cloudify", "Check against the specification");
  await expect(designer.button("Orchestrator")).toBeVisible();
  await expect(designer.button("Check for Cloudify")).toBeHidden();
});

portalTest("the host's choice holds for each workspace, and the user cannot change it", async ({ portal, page }) => {
  const designer = await portal.add({ orchestrator: "opera" });
  const refused = await designer.errors();
  expect(refused).not.toEqual([]);
  await designer.call("load", { "b.yaml": STACK, "tosca.toml": 'orchestrator = "cloudify"' });
  expect(await designer.errors()).toEqual(refused);
  await expect(page.locator(".file")).toContainText("For opera");
  await expect(designer.button("For opera")).toBeHidden();
  await designer.set("orchestrator", "none");
  expect(await designer.errors()).toEqual([]);
  await designer.set("orchestrator", null);
  await expect(designer.button("For Cloudify")).toBeVisible();
});

test("in a flavour, a reference to an instantiation level is a choice", async ({ designer, page }) => {
  await designer.create({ starter: "A network function" });
  await page.getByLabel("Topology shown").selectOption("simple");
  await page.getByRole("region", { name: "Inspector" }).getByText("levels", { exact: true }).click();
  const level = page.getByLabel("default_level", { exact: true });
  await level.selectOption("large");
  expect((await designer.read("files"))["Definitions/flavour_simple.yaml"]).toContain("default_level: large");
  expect(await designer.read("diagnostics")).toEqual([]);
});
