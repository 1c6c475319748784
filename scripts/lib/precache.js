/** Prints, as JSON, the files of a built site with their digests, and a version that changes with any of them. */

const { createHash } = require("node:crypto");
const { readdirSync, readFileSync, statSync } = require("node:fs");
const { join, sep } = require("node:path");

/** What the site's own page never asks for. */
const UNUSED = /^(service-worker\.js|embed\.(html|js)|headless\.js|tosca-headless_.*)$/;

const folder = process.argv[2];
const digest = (bytes) => createHash("sha256").update(bytes);
// Many servers hide the names that start with a dot.
const isServed = (path) =>
  statSync(join(folder, path)).isFile() && !path.split(sep).some((part) => part.startsWith("."));
const entry = (path) => [
  path.split(sep).map(encodeURIComponent).join("/"),
  `sha256-${digest(readFileSync(join(folder, path))).digest("base64")}`,
];

const paths = readdirSync(folder, { recursive: true }).filter((path) => isServed(path) && !UNUSED.test(path));
const files = Object.fromEntries(paths.sort().map(entry));
console.log(JSON.stringify({ version: digest(JSON.stringify(files)).digest("hex").slice(0, 16), files }));
