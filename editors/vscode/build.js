/**
 * Bundles the extension into the folder that is named, with the licences of what the bundle holds.
 *
 * The packages of this folder, and why each is there:
 * - vscode-languageclient: the editor's half of the language server protocol.
 * - diff: the lines that a gesture changed.
 * - esbuild: one file loads quicker than a tree of modules.
 * - @vscode/vsce: writes the .vsix. Its release 4 needs Node 22. `.npmrc` keeps its helpers for signing and for
 *   passwords from being built, since nothing is published with it.
 * - @playwright/test: runs the tests, and drives code-server in them.
 */

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

const HERE = fileURLToPath(new URL(".", import.meta.url));

/** @param {string} folder A package's, from here. */
function notice(folder) {
  const licence = readdirSync(join(HERE, folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!licence) throw new Error(`${folder} is bundled, but has no licence file`);
  return `== ${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(HERE, folder, licence), "utf8")}\n`;
}

const out = process.argv[2];
const common = { absWorkingDir: HERE, bundle: true, minify: true, target: "es2022", logLevel: "warning" };

buildSync({
  ...common,
  entryPoints: ["webview/webview.ts", "webview/webview.css"],
  format: "esm",
  outdir: join(out, "media"),
});
const { metafile } = buildSync({
  ...common,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  external: ["vscode"],
  outfile: join(out, "extension.cjs"),
  metafile: true,
});

const packages = Object.keys(metafile.inputs).flatMap(
  (input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
writeFileSync(join(out, "NOTICES.txt"), [...new Set(packages)].sort().map(notice).join("\n"));
