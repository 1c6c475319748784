/** A journey for each ecosystem: on our own example, and on the real file too when that is at hand. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, SHARED, test } from "./support/fixtures.js";
import { BASE_TYPES, digests, parseBlueprint, sha, unzip, zip } from "./support/packages.js";
import { ROOT } from "./support/site.js";

const example = (name) => readFileSync(join(ROOT, "public/examples", name), "utf8");
const seed = (name) => readFileSync(join(SHARED, "seeds", name), "utf8");

/** Runs the journey with each of the two that is there. */
function journey(title, own, real, run) {
  test(title, ({ designer, page }, info) => run({ designer, page, info }, own));
  if (SHARED) test(`${title}, with the real file`, ({ designer, page }, info) => run({ designer, page, info }, real()));
}

journey(
  "AIOrchestra: a library is fixed, and its script node placed and wired",
  {
    text: example("ssh-tasks.yaml"),
    script: "example.ssh.Task",
    values: { script: "run.sh" },
    environment: "example.ssh.Environment",
  },
  () => ({
    text: seed("aiorchestra-types.yaml"),
    script: "tosca.asyncssh.software_configuration.script",
    values: { install_script: "run.sh" },
    environment: "tosca.nodes.Root",
  }),
  async ({ designer, page }, { text, script, values, environment }) => {
    await designer.open({ "types.yaml": text });
    expect(String(await designer.exported())).toBe(text);
    await page.getByRole("navigation", { name: "Type tree" }).getByTitle(script, { exact: true }).click();
    await expect(page.getByRole("region", { name: "Properties" })).toContainText("username");
    await expect(page.getByRole("region", { name: "Requirements" })).toContainText("from Root");
    await expect(page.locator(".cm-line.marked").first()).toContainText(script);
    await page.getByRole("tab", { name: "Problems" }).click();
    await designer.button("Fix all").click();
    expect(await designer.read("value")).toMatch(/^# [^]*\nrelationship_types:/);

    await designer.button("Use in a new topology").click();
    await expect(page.locator(".palette h2").first()).toHaveText("types.yaml");
    await designer.add("tosca.nodes.Compute", "vm");
    await designer.add(environment, "env");
    await designer.add(script, "setup", { username: "deploy", ...values });
    await designer.connect("setup", "compute", "vm");
    await designer.connect("setup", "environment", "env");
    expect(await designer.edges()).toEqual(["setup compute vm", "setup environment env"]);
    expect(await designer.errors()).toEqual([]);
  },
);

const REDEFINED = `tosca_definitions_version: tosca_simple_yaml_1_0_0
node_types:
  tosca.nodes.BlockStorage:
    derived_from: tosca.nodes.Root
    properties:
      size: { type: scalar-unit.size, constraints: [greater_or_equal: 1 MB] }
    capabilities:
      attachment: tosca.capabilities.Attachment
`;

journey(
  "ONAP: a VNF is built from redefined normative types",
  REDEFINED,
  () => seed("onap-native-types.yaml"),
  async ({ designer, page }, text) => {
    await designer.open({ "native.yaml": text });
    await designer.button("Use in a new topology").click();
    await designer.add("tosca.nodes.Compute", "vdu");
    await designer.add("tosca.nodes.network.Network", "net");
    await designer.add("tosca.nodes.network.Port", "port", { order: "-1" });
    await expect(page.locator(".field .problem")).toContainText("at least 0");
    await designer.fill("order", "1");
    await designer.add("tosca.nodes.BlockStorage", "disk", { size: "10 kB" });
    await expect(page.locator(".field .problem")).toContainText("at least 1 MB");
    await designer.fill("size", "10 GB");
    await designer.connect("port", "binding", "vdu");
    await designer.connect("port", "link", "net");
    await designer.connect("vdu", "local_storage", "disk");
    await page.keyboard.type("/data");
    await page.keyboard.press("Enter");
    expect(await designer.edges()).toEqual(["vdu local_storage disk", "port binding vdu", "port link net"]);
    expect(await designer.errors()).toEqual([]);
  },
);

test("ETSI: an image that is too large to store is taken from the package again after a reload", async ({
  designer,
  page,
}, info) => {
  const files = Object.fromEntries(
    ["vnf", "types", "small", "redundant"].map((name) => [
      `Definitions/firewall-${name}.yaml`,
      example(`firewall-${name}.yaml`),
    ]),
  );
  files["Files/disk.qcow2"] = Buffer.alloc(20 << 20, "image");
  const listed = Object.keys(files);
  files["vnf.mf"] = digests(files, listed);
  files["TOSCA-Metadata/TOSCA.meta"] =
    "TOSCA-Meta-File-Version: 1.1\nCreated-By: Example\n" +
    "CSAR-Version: 1.1\nEntry-Definitions: Definitions/firewall-vnf.yaml\nETSI-Entry-Manifest: vnf.mf\n";
  const archive = { "vnf.csar": readFileSync(zip(info, "vnf.csar", files)) };
  await designer.open(archive);
  await page.getByLabel("Topology shown").selectOption("redundant");
  await expect(page.locator(".card")).toHaveCount(6);
  await designer.connect("standby", "dependency", "active");
  const edited = await designer.edges();
  await expect(page.getByText("Saved in this browser")).toBeVisible();

  await page.reload();
  expect(await designer.edges()).toEqual(edited);
  expect((await designer.read("diagnostics")).map(({ code }) => code)).toEqual(["import-guessed"]);
  await designer.choose("File", "Export as CSAR");
  await expect(page.locator(".notice")).toContainText("disk.qcow2");
  await designer.choose("File", "Share by link…");
  await expect(page.locator(".notice")).toContainText("Files/disk.qcow2 is too large for a link");
  const take = (files) => designer.upload(() => designer.button("Take from the package…").click(), files);
  await take({ "disk.qcow2": Buffer.alloc(20 << 20, "other") });
  await expect(page.locator(".notice")).toContainText("This is not the disk.qcow2 that the package had");
  await take(archive);
  await expect(page.getByText("The package is whole again")).toBeVisible();
  const exported = unzip(info, (await designer.download(() => designer.choose("File", "Export as CSAR"))).bytes);
  expect(Object.keys(files).filter((name) => sha(exported[name]) !== sha(files[name]))).toEqual([
    "Definitions/firewall-redundant.yaml",
    "vnf.mf",
  ]);
  expect(String(exported["vnf.mf"])).toBe(digests(exported, listed));
});

journey(
  "XOS: the missing types are written, and passwords become inputs",
  { text: example("campus-slices.yaml"), user: "operator@example.org" },
  () => ({ text: seed("xos-slices.yaml"), user: "admin@example.org" }),
  async ({ designer, page }, { text, user }) => {
    await designer.open({ "slices.yaml": text });
    await designer.click({ node: user });
    await expect(page.getByLabel("password", { exact: true })).toHaveAttribute("type", "password");
    await designer.button("Write it for me").click();
    expect(await designer.errors()).toEqual([]);
    expect(String(await designer.exported())).toBe(text);
    await page.getByRole("tab", { name: "Problems" }).click();
    for (const group of await page.locator(".problems .group > .summary").all()) await group.click();
    while ((await designer.read("diagnostics")).length > 0)
      await page.getByRole("button", { name: "Remove it, and read the input" }).first().click();
    await expect(page.getByLabel("password", { exact: true })).toHaveValue(/get_input/);
  },
);

journey(
  "Cloudify: a blueprint is drawn from a plugin, and dsl_parser accepts it",
  { text: example("cloud-plugin.yaml"), prefix: "example.nimbus", group: {}, instance: {}, base: BASE_TYPES },
  () => ({
    text: seed("cloudify-aws-plugin.yaml"),
    prefix: "cloudify.aws",
    group: { description: "Web traffic" },
    instance: { instance_type: "t3.small" },
    base: readFileSync(join(SHARED, "corpus/cloudify-manager/resources/rest-service/cloudify/types/types.yaml")),
  }),
  async ({ designer, page, info }, { text, prefix, group, instance, base }) => {
    await designer.open({ "plugin.yaml": `A title line\n\n${text.replace(/^\w.*[^:]\n\n/, "")}` });
    await page.getByRole("tab", { name: "Problems" }).click();
    await designer.button("Fix all").click();
    await designer.button("Use in a new topology").click();
    await designer.add(`${prefix}.nodes.VPC`, "vpc", { cidr_block: "10.0.0.0/16" });
    await designer.add(`${prefix}.nodes.Subnet`, "subnet", { cidr_block: "10.0.1.0/24" });
    await designer.add(`${prefix}.nodes.SecurityGroup`, "group", group);
    await designer.add(`${prefix}.nodes.Instance`, "vm", { image_id: "image-1", ...instance });
    for (const [source, target] of [
      ["subnet", "vpc"],
      ["group", "vpc"],
      ["vm", "subnet"],
      ["vm", "group"],
    ]) {
      await designer.connect(source, "any", target);
      await designer.button("Connect").click();
    }
    const names = [
      "subnet_contained_in_vpc",
      "security_group_contained_in_vpc",
      "instance_contained_in_subnet",
      "instance_connected_to_security_group",
    ];
    expect((await designer.read("graph")).edges.map((edge) => edge.relationship)).toEqual(
      names.map((name) => `${prefix}.relationships.${name}`),
    );
    await designer.connect("vm", "any", "vpc");
    await page.getByRole("radio", { name: /cloudify.relationships.\s*contained_in/ }).check();
    await expect(page.getByRole("dialog")).toContainText("can be contained in one node");
    await designer.button("Cancel").click();
    expect(await designer.errors()).toEqual([]);

    const files = {
      "plugin.yaml": (await designer.read("files"))["plugin.yaml"],
      "blueprint.yaml": await designer.exported(),
    };
    expect(parseBlueprint(info, files, base)).toBe(4);
  },
);

test("Brooklyn: a wire to a location places a whole stack, and the canvas groups by it", async ({ designer, page }) => {
  const locations = async () =>
    Object.fromEntries((await designer.read("graph")).nodes.map((node) => [node.name, node.location]));
  await page.locator(".example").getByText("Location by relationship").click();
  await designer.connect("postgres", "dependency", "paas");
  expect(await locations()).toMatchObject({ web_vm: "aws_west", db_vm: "paas" });
  await designer.button("Group by location").click();
  await expect
    .poll(async () => (await page.locator(".region.title").allTextContents()).sort())
    .toEqual(["aws_west", "paas"]);
  const [a, b] = await Promise.all(
    (await page.locator(".region:not(.title)").all()).map((region) => region.boundingBox()),
  );
  expect(a.x + a.width < b.x || b.x + b.width < a.x || a.y + a.height < b.y || b.y + b.height < a.y).toBe(true);
  await designer.click({ node: "db_vm" });
  await expect(page.locator(".location")).toContainText(
    "Runs in paasBy the running_in_location relationship of postgres",
  );
  await designer.connect("db_vm", "dependency", "aws_west");
  expect(await designer.errors()).toEqual([
    "`db_vm` is to run in `aws_west`, but `postgres`, in the same hosting stack, runs in `paas`",
  ]);
});

test("Brooklyn: the location types are imported from the menu", async ({ designer, page }) => {
  await designer.create();
  await designer.choose("Edit", "Import the location types");
  await designer.add("org.apache.brooklyn.tosca.location.JcloudsLocation", "aws", { provider: "aws-ec2" });
  await designer.add("tosca.nodes.WebServer", "site");
  await designer.connect("site", "host", "aws");
  await expect(page.locator(".location")).toContainText("Runs in aws");
});
