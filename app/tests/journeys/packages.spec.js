/** A vendor's NFV package, and a Cloudify blueprint. */

import { expect, test } from "../support/fixtures.js";
import { Folder } from "../support/folder.js";
import { SIGNATURE, digests, parseBlueprint, sha, unzip, zip } from "../support/packages.js";

const HEAD = "tosca_definitions_version: tosca_simple_yaml_1_2\n";

const TYPES = `${HEAD}
data_types:
  nfv.Memory:
    properties:
      virtual_mem_size: { type: scalar-unit.size }
capability_types:
  nfv.Bindable: { derived_from: tosca.capabilities.Node }
  nfv.Linkable: { derived_from: tosca.capabilities.Node }
  nfv.Compute:
    derived_from: tosca.capabilities.Node
    properties:
      virtual_memory: { type: nfv.Memory }
node_types:
  nfv.Router:
    derived_from: tosca.nodes.Root
    properties:
      flavour_id: { type: string }
    requirements:
      - uplink: { capability: nfv.Linkable, occurrences: [0, 1] }
  nfv.Vdu:
    derived_from: tosca.nodes.Root
    capabilities:
      virtual_binding: nfv.Bindable
      virtual_compute: nfv.Compute
  nfv.Port:
    derived_from: tosca.nodes.Root
    requirements:
      - virtual_binding: { capability: nfv.Bindable, occurrences: [1, 1] }
      - virtual_link: { capability: nfv.Linkable, occurrences: [1, 1] }
  nfv.Link:
    derived_from: tosca.nodes.Root
    capabilities:
      virtual_linkable: nfv.Linkable
policy_types:
  nfv.AntiAffinity: { derived_from: tosca.policies.Placement, targets: [nfv.Vdu] }
`;

const flavour = (id, vdu, rest) => `${HEAD}imports: [types.yaml]
topology_template:
  substitution_mappings:
    node_type: nfv.Router
    properties: { flavour_id: ${id} }
    requirements:
      uplink: [outside, virtual_link]
  node_templates:
    ${vdu}:
      type: nfv.Vdu
      capabilities:
        virtual_compute:
          properties:
            virtual_memory:
              virtual_mem_size: 4 GB
      artifacts:
        image: { type: tosca.artifacts.Deployment.Image, file: ../Files/router.qcow2 }
    outside:
      type: nfv.Port
      requirements:
        - virtual_binding: ${vdu}
${rest}`;

const INSIDE = `    inside:
      type: nfv.Port
      requirements:
        - virtual_binding: worker
        - virtual_link: internal
    internal:
      type: nfv.Link
  policies:
    - apart:
        type: nfv.AntiAffinity
        targets: [worker]
`;

test("journey 3: a vendor's signed package is revised", async ({ designer, page }, info) => {
  const files = {
    "Definitions/top.yaml": `${HEAD}imports: [types.yaml, small.yaml, large.yaml]\ntopology_template:\n  node_templates:\n    router:\n      type: nfv.Router\n      properties: { flavour_id: small }\n`,
    "Definitions/types.yaml": TYPES,
    "Definitions/small.yaml": flavour("small", "single", ""),
    "Definitions/large.yaml": flavour("large", "worker", INSIDE),
    "Files/router.qcow2": Buffer.alloc(50 << 20, "image"),
  };
  const listed = Object.keys(files);
  files["router.mf"] = digests(files, listed) + SIGNATURE;
  files["TOSCA-Metadata/TOSCA.meta"] =
    "TOSCA-Meta-File-Version: 1.1\nCreated-By: Example\n" +
    "CSAR-Version: 1.1\nEntry-Definitions: Definitions/top.yaml\nETSI-Entry-Manifest: router.mf\n";
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), designer.button("Open…").click()]);
  await chooser.setFiles(zip(info, "router.csar", files));
  await expect(page.locator(".banner")).toContainText("any edit will void its signature");
  expect(await designer.errors()).toEqual([]);

  const names = async () => (await designer.read("graph")).nodes.map((node) => node.name);
  await designer.click({ node: "router" });
  await designer.button("Open small").click();
  expect(await names()).toEqual(["single", "outside"]);
  await page.getByLabel("Topology shown").selectOption("large");
  expect(await names()).toEqual(["worker", "outside", "inside", "internal"]);
  await expect(page.locator(".port.unfilled")).toHaveCount(0);
  await designer.click({ node: "outside" });
  await expect(page.locator(".requirement", { hasText: "virtual_link" })).toContainText("exposed as uplink");

  await designer.click({ node: "worker" });
  await page.keyboard.down("Shift");
  await designer.click({ node: "inside" });
  await page.keyboard.up("Shift");
  await page.keyboard.press("Control+d");
  await designer.connect("inside_2", "virtual_link", "internal");
  expect((await designer.edges()).slice(-2)).toEqual([
    "inside_2 virtual_binding worker_2",
    "inside_2 virtual_link internal",
  ]);

  await designer.select("worker_2");
  await designer.unfold("capabilities", "virtual_compute", "virtual_memory");
  await designer.fill("virtual_mem_size", "16");
  await (await designer.unfold("groups and policies")).getByRole("switch", { name: "apart" }).check();
  expect((await designer.read("files"))["Definitions/large.yaml"]).toMatch(
    /4 GB[^]*worker_2:[^]*16 GB[^]*targets: \[worker, worker_2\]/,
  );
  expect(await designer.errors()).toEqual([]);

  const exported = unzip(info, (await designer.download(() => designer.choose("File", "Export as CSAR"))).bytes);
  expect(Object.keys(files).filter((name) => sha(exported[name]) !== sha(files[name]))).toEqual([
    "Definitions/large.yaml",
    "router.mf",
  ]);
  expect(String(exported["router.mf"])).toBe(digests(exported, listed));
});

const BLUEPRINT = `tosca_definitions_version: cloudify_dsl_1_3

imports:
  - https://cloudify.co/spec/cloudify/6.3.0/types.yaml
  - plugin:nimbus-plugin

node_templates:
  network:
    type: nimbus.Network
    interfaces:
      cloudify.interfaces.lifecycle:
        create: scripts/create.sh
`;

const PLUGIN = `plugins:
  nimbus: { executor: central_deployment_agent, package_name: nimbus-plugin, package_version: "1.0", install: false }
node_types:
  nimbus.Network: { derived_from: cloudify.nodes.Network }
  nimbus.Subnet: { derived_from: cloudify.nodes.Subnet }
  nimbus.Instance:
    derived_from: cloudify.nodes.Compute
    properties:
      api_key: { type: string }
      zone: { type: string, default: north }
relationships:
  nimbus.subnet_contained_in_network: { derived_from: cloudify.relationships.contained_in }
  nimbus.instance_contained_in_subnet:
    derived_from: cloudify.relationships.contained_in
    source_interfaces:
      cloudify.interfaces.relationship_lifecycle:
        establish:
          implementation: nimbus.tasks.attach
          inputs:
            near: { default: "" }
`;

test("journey 4: a Cloudify blueprint is extended offline", async ({ designer, page, context }, info) => {
  const scripts = { "scripts/create.sh": "#!/bin/sh\r\nctx logger info made\n" };
  await new Folder(page).write({ "blueprint.yaml": BLUEPRINT, ...scripts });
  await designer.choose("File", "Open a folder…");
  await page.locator(".cm-content").waitFor();
  await context.setOffline(true);
  expect((await designer.read("diagnostics")).map((found) => found.message)).toEqual([
    expect.stringContaining("nimbus-plugin"),
  ]);
  await expect(page.locator('button.type[data-type="cloudify.nodes.Compute"]')).toBeVisible();
  await designer.drop({ "plugin.yaml": PLUGIN });
  await expect.poll(() => designer.read("diagnostics")).toEqual([]);

  await designer.add("nimbus.Subnet", "subnet");
  await designer.add("nimbus.Instance", "vm");
  for (const [source, target] of [
    ["subnet", "network"],
    ["vm", "subnet"],
  ]) {
    await designer.connect(source, "any", target);
    await designer.button("Connect").click();
  }
  expect((await designer.read("graph")).edges.map((edge) => edge.relationship)).toEqual([
    "nimbus.subnet_contained_in_network",
    "nimbus.instance_contained_in_subnet",
  ]);
  await designer.connect("vm", "any", "network");
  await page.getByRole("radio", { name: /cloudify.relationships.\s*contained_in/ }).check();
  await expect(page.getByRole("dialog")).toContainText("can be contained in one node");
  await designer.button("Cancel").click();

  await designer.select("vm");
  await designer.button("Function for api_key").click();
  await designer.pick("get_secret");
  expect(await designer.read("value")).toContain("api_key: { get_secret: api_key }");
  await page.getByRole("button", { name: /^Edit .* to subnet/ }).click();
  await designer.unfold("source interfaces", "cloudify.interfaces.relationship_lifecycle", "establish", "inputs");
  await designer.button("Function for near").click();
  const offered = (await page.getByRole("listbox").locator("strong").allTextContents()).map(
    (label) => label.split(" ")[0],
  );
  expect(offered).toEqual(expect.arrayContaining(["SOURCE", "TARGET"]));
  expect(offered).not.toContain("SELF");
  await designer.pick("SOURCE zone");

  const from = await designer.at({ node: "vm" });
  await designer.drag(from, { x: from.x + 150, y: from.y - 90 });
  const blueprint = String(await designer.exported());
  expect(blueprint).toContain("near: { get_property: [SOURCE, zone] }");
  expect(blueprint).not.toContain("metadata");
  expect(parseBlueprint(info, { "blueprint.yaml": blueprint, "plugin.yaml": PLUGIN, ...scripts })).toBe(3);
  const exported = unzip(info, (await designer.download(() => designer.choose("File", "Export as CSAR"))).bytes);
  expect(
    Object.entries(exported)
      .filter(([name]) => name.endsWith("scripts/create.sh"))
      .map(([, bytes]) => String(bytes)),
  ).toEqual(Object.values(scripts));
});
