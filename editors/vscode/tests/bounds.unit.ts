import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "@playwright/test";

import { Bounds, commonFolder } from "../src/bounds";

/** A project with a neighbour, and links from the one to the other. */
async function project(): Promise<{ bounds: Bounds; at: (path: string) => string }> {
  const top = test.info().outputPath();
  const at = (path: string): string => join(top, "shop", path);
  for (const folder of [".github", "../shop-2"]) mkdirSync(at(folder), { recursive: true });
  for (const file of ["a.yaml", "..b.yaml", "../shop-2/a.yaml"]) writeFileSync(at(file), "");
  const links = { out: "../shop-2", "out.yaml": "../shop-2/a.yaml", "broken.yaml": "../gone.yaml", ci: ".github" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, at(name));
  return { bounds: await Bounds.of([at(".")]), at };
}

test("a file is held only if it really lies in the project", async () => {
  const { bounds, at } = await project();
  for (const path of ["a.yaml", "..b.yaml"]) expect(await bounds.holds(at(path)), path).toBe(true);
  for (const path of ["../shop-2/a.yaml", "out/a.yaml", "out.yaml", "broken.yaml"])
    expect(await bounds.holds(at(path)), path).toBe(false);
});

test("a new file must be YAML, in the project, and not hidden", async () => {
  const { bounds, at } = await project();
  for (const path of ["new.yaml", "new/types.tosca"]) expect(await bounds.mayMake(at(path)), path).toBe(true);
  for (const path of ["new.sh", "../new.yaml", "out/new.yaml", "broken.yaml", ".github/new.yml", "ci/new.yml"])
    expect(await bounds.mayMake(at(path)), path).toBe(false);
});

test("the common folder rises only as far as it must", () => {
  expect(commonFolder("/a/b/c", ["/a/b/c/d/x.yaml"])).toBe("/a/b/c");
  expect(commonFolder("/a/b/c", ["/a/b/cd/x.yaml"])).toBe("/a/b");
});
