/** The npm tarball, installed in projects outside the checkout: an empty one, and those of `examples/`. */

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { Driver } from "./support/driver.js";
import { examples, SHOP } from "./support/manual.js";
import { driverOf, expect, test as base } from "./support/portal.js";
import { ROOT } from "./support/site.js";

const WIRED = SHOP.replace("type: DBMS\n", "type: DBMS\n      requirements:\n        - host: vm\n");

function run(cwd, program, ...flags) {
  try {
    return execFileSync(program, flags, { cwd, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** The unoptimised command takes long to compress, so a script that runs it is packed in its place. */
function pack() {
  const folder = mkdtempSync(join(tmpdir(), "tosca-command-"));
  writeFileSync(join(folder, "tosca"), `#!/bin/sh\nexec '${join(ROOT, "target/debug/tosca")}' "$@"\n`);
  const tarball = run(ROOT, "scripts/package", "--site", "dist", "--command", join(folder, "tosca")).trim();
  rmSync(folder, { recursive: true });
  return tarball;
}

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find a fixture's needs.
  tarball: [({}, use) => use(pack()), { scope: "worker", timeout: 300_000 }],
  /** Installs the package in a new folder, which may start as a copy of an example. */
  project: async ({ tarball }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "tosca-package-"));
    await use((example) => {
      if (example)
        cpSync(join(ROOT, "examples", example), folder, {
          recursive: true,
          filter: (path) => !path.endsWith("node_modules"),
        });
      run(
        folder,
        "npm",
        "install",
        "--no-save",
        "--prefix",
        ".",
        "--no-audit",
        "--no-fund",
        "--prefer-offline",
        tarball,
      );
      return folder;
    });
    rmSync(folder, { recursive: true });
  },
});

/** Runs a module in Node, and gives its `results`. */
function results(folder, script) {
  writeFileSync(join(folder, "use.mjs"), `${script}\nconsole.log(JSON.stringify(results));`);
  return JSON.parse(run(folder, process.execPath, "use.mjs"));
}

test("in an empty project, the manual's example wires and exports a template", ({ project }) => {
  const folder = project();
  const dressed = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  writeFileSync(join(folder, "shop.yaml"), dressed(SHOP));
  for (const { script, claims } of examples().filter(({ isForNode }) => isForNode)) {
    const pairs = results(folder, script);
    expect(pairs).toHaveLength(claims);
    for (const [found, claimed] of pairs) expect(found).toEqual(claimed);
  }
  expect(readFileSync(join(folder, "wired.yaml"), "utf8")).toBe(dressed(WIRED));
});

test("the headless entry finds faults, follows imports, and refuses what it cannot do", ({ project }) => {
  const script = `import { check, edit, graph } from "tosca-designer/headless";
    const shop = ${JSON.stringify(SHOP)};
    const types = "tosca_definitions_version: tosca_simple_yaml_1_3\\nnode_types: { Box: { derived_from: Compute } }";
    const boxed = shop.replace("Compute", "Box");
    const failure = (promise) => promise.catch((error) => error.message);
    const results = {
      alone: await check(boxed, { main: "a.yaml" }),
      imported: await check({ "types.yaml": types, "a.yaml": boxed + "imports: [types.yaml]" }, { main: "a.yaml" }),
      refused: await edit(shop, [{ op: "remove_node", node: "vm" }, { op: "remove_node", node: "vm" }]),
      broken: await failure(graph("a: [")),
      absent: await failure(check({ "a.yaml": shop }, { main: "b.yaml" })),
      after: (await edit(shop, { op: "rename_node", node: "vm", to: "box" })).value,
    };`;
  const { alone, imported, ...rest } = results(project(), script);
  expect(alone).toContainEqual(expect.objectContaining({ code: "unknown-type", file: "a.yaml", line: 14 }));
  expect(imported.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(rest).toMatchObject({
    refused: { ok: false, code: "unknown-node" },
    broken: expect.stringContaining("line 1"),
    absent: expect.stringContaining("b.yaml"),
    after: SHOP.replace("vm:", "box:"),
  });
});

test("the words to translate can be imported", ({ project }) => {
  const script = `import { createRequire } from "node:module";
    const results = createRequire(import.meta.url)("tosca-designer/words.json");`;
  expect(results(project(), script)).toMatchObject({ Undo: "Undo" });
});

test("the command passes on its input, its output and its status, and names a platform that it lacks", ({
  project,
}) => {
  const folder = project();
  const check = (input) =>
    spawnSync(join(folder, "node_modules/.bin/tosca"), ["check", "-"], { input, encoding: "utf8" });
  expect(check(WIRED)).toMatchObject({ status: 0 });
  expect(check(WIRED.replace("Compute", "Box"))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("unknown-type"),
  });

  const platform = `${process.platform}-${process.arch}`;
  rmSync(join(folder, "node_modules/tosca-designer/bin", platform), { recursive: true });
  expect(check(WIRED)).toMatchObject({ status: 2, stderr: expect.stringContaining(`no command for ${platform}`) });
});

test("the declarations take a right use, refuse wrong ones, and know every operation", ({ project }) => {
  const folder = project();
  const { reason } = results(
    folder,
    'import { edit } from "tosca-designer/headless"; const results = await edit("", { op: "none" });',
  );
  const names = reason.split("expected one of")[1].match(/(?<=`)\w+(?=`)/g);
  const use = `import "tosca-designer";
    import { check, edit, type Operation } from "tosca-designer/headless";
    const known: Record<Operation["op"], 1> = { ${names.map((name) => `${name}: 1`).join()} };
    const designer = document.createElement("tosca-designer");
    designer.addEventListener("select", ({ detail }) => designer.reveal(detail.nodes));
    designer.resolveImport = async ({ location }) => location.toUpperCase();
    const edited = await edit(designer.files, { op: "remove_node", node: "vm" });
    const line: number | undefined = (await check(edited.ok ? edited.value : edited.reason))[0]?.line;
    const isValid: boolean = designer.checkValidity();
    // @ts-expect-error
    designer.apply({ op: "connect", source: "db" });
    // @ts-expect-error
    designer.addEventListener("change", ({ detail }) => detail.nodes);
    // @ts-expect-error
    edited.value;`;
  writeFileSync(join(folder, "use.mts"), use);
  run(
    folder,
    join(ROOT, "app/node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--target",
    "es2022",
    "--module",
    "nodenext",
    "use.mts",
  );
});

test("the plain HTML example", async ({ project, page, start }) => {
  const designer = new Driver(page);
  await designer.visit((await start({ root: project("html") })).url);
  await designer.wire("dbms", "host", "vm");
  await designer.button("Deploy").click();
  await expect(page.locator("body > p output")).toHaveText("Order: vm, then dbms, then db");
  await expect(page.locator(".canvas").getByText("deploying")).toBeVisible();
  expect(String(await designer.exported())).toBe(WIRED);
});

test("the iframe example", async ({ project, page, start }) => {
  await page.goto((await start({ root: project("iframe") })).url);
  const inside = page.frameLocator("iframe");
  await inside.locator(".card").first().waitFor();
  await driverOf(page, inside.locator("tosca-designer")).call("apply", {
    op: "connect",
    source: "dbms",
    requirement: "host",
    target: "vm",
  });
  await inside.locator(".cm-content").press("Control+s");
  await expect.poll(() => page.getByLabel("Saved text").textContent()).toBe(WIRED);
});

test("the React example, built by Vite and in its development server", async ({ project, page, start }) => {
  test.slow();
  const use = async (url) => {
    const designer = new Driver(page);
    await designer.visit(url);
    await designer.wire("dbms", "host", "vm");
    const output = page.locator("main > p output");
    await expect(output).toHaveText("Problems: 0");
    await designer.button("Plan").click();
    await expect(output).toHaveText("Order: vm, then dbms, then db");
    await expect(page.locator(".cm-content")).toContainText("- host: vm");
    expect(await page.evaluate(() => Array.from(document.fonts, ({ status }) => status))).toEqual(["loaded"]);
    await page.getByLabel("Locked").check();
    expect(await designer.call("undo")).toMatchObject({ code: "read-only" });
    await page.getByLabel("Locked").uncheck();
    expect(await designer.call("undo")).toEqual({ ok: true });
  };
  const folder = project("react");
  run(folder, "npm", "run", "build");
  await use((await start({ root: join(folder, "dist"), base: "/" })).url);

  const vite = spawn(join(folder, "node_modules/.bin/vite"), ["--host", "127.0.0.1", "--port", "0"], {
    cwd: folder,
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined },
  });
  try {
    let said = "";
    for (const stream of [vite.stdout, vite.stderr]) stream.on("data", (text) => (said += text));
    await expect.poll(() => said).toMatch(/http:\S+\//);
    await use(said.match(/http:\S+\//)[0]);
    await page.close();
  } finally {
    await new Promise((resolve) => (vite.once("exit", resolve).kill() ? undefined : resolve()));
  }
});
