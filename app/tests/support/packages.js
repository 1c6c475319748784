/** Packs and reads archives with another program than ours, and asks orchestrators' own parsers. */

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

import { ROOT } from "./site.js";

export const sha = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** Writes `{path: content}` to a new folder among the test's outputs. */
export function folderOf(info, files) {
  const folder = mkdtempSync(info.outputPath("files-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Returns the archive's path. */
export function zip(info, name, files) {
  const cwd = folderOf(info, files);
  execFileSync("python3", ["-m", "zipfile", "-c", info.outputPath(name), ...readdirSync(cwd)], { cwd });
  return info.outputPath(name);
}

export function unzip(info, bytes) {
  const cwd = folderOf(info, { "all.zip": bytes });
  execFileSync("python3", ["-m", "zipfile", "-e", "all.zip", "out"], { cwd });
  const paths = readdirSync(join(cwd, "out"), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return Object.fromEntries(
    paths
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [relative(join(cwd, "out"), path), readFileSync(path)]),
  );
}

/** The entries of an ETSI manifest for these of the files. */
export const digests = (files, names) =>
  names.map((name) => `Source: ${name}\nAlgorithm: SHA-256\nHash: ${sha(files[name])}\n\n`).join("");

export const SIGNATURE = "-----BEGIN CMS-----\nAAAA\n-----END CMS-----\n";

/** Just enough of Cloudify's base types for its parser. */
export const BASE_TYPES = JSON.stringify({
  node_types: Object.fromEntries(
    ["Network", "Subnet", "SecurityGroup", "Compute"].map((name) => [`cloudify.nodes.${name}`, {}]),
  ),
  relationships: {
    "cloudify.relationships.depends_on": { properties: { connection_type: { default: "all_to_all" } } },
    "cloudify.relationships.contained_in": { derived_from: "cloudify.relationships.depends_on" },
    "cloudify.relationships.connected_to": { derived_from: "cloudify.relationships.depends_on" },
  },
  plugins: { script: { executor: "central_deployment_agent", install: false } },
});

const DSL_PARSER = `
import sys
from dsl_parser import parser
from dsl_parser.import_resolver.abstract_import_resolver import AbstractImportResolver

class Local(AbstractImportResolver):
    def resolve(self, url):
        raise LookupError(url)

    def retrieve_plugin(self, url, **_):
        return None

    def fetch_import(self, url, **_):
        name = "plugin.yaml" if url.startswith("plugin:") else "cloudify/types/types.yaml" if url.startswith("http") else url.removeprefix("file:")
        return open(name).read()

print(len(parser.parse_from_path("blueprint.yaml", resources_base_path=sys.argv[1], resolver=Local())["nodes"]))
`;

/** How many nodes `dsl_parser` finds in `blueprint.yaml`. It fails if that does not accept the file. */
export function parseBlueprint(info, files, base = BASE_TYPES) {
  const cwd = folderOf(info, { ...files, "cloudify/types/types.yaml": base });
  return Number(execFileSync("python3", ["-c", DSL_PARSER, cwd], { cwd, encoding: "utf8" }));
}

/** An orchestrator's verdict on a file or a package: "taken", or why not. */
export function verdict(peer, path) {
  const { stdout, stderr } = spawnSync(join(ROOT, "scripts/peer"), [peer, path], { encoding: "utf8" });
  const said = stdout ? JSON.parse(stdout) : { reason: stderr };
  return said.reason || said.verdict;
}
