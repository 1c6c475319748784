/**
 * Writes `words.json` into the folder `argv[2]`: every text of the interface, in English, for a host to translate.
 * They are those that `t!`, `plural!` and `noted!` mark in Rust and `t` in TypeScript, and the glossary's lines.
 */

const { readdirSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

const ROOT = join(__dirname, "../..");
const FOLDERS = [
  "app/src",
  "app/js",
  "core/src",
  ...["analysis", "diagram", "ide"].map((name) => `core/crates/${name}/src`),
];
const STRING = String.raw`("(?:[^"\\]|\\.)*")`;
const TEXT = new RegExp(String.raw`\b(?:t!?|noted!)\(\s*(?:[\w.]+,\s*)?${STRING}`, "g");
const PLURAL = new RegExp(String.raw`\bplural!\([^"]*${STRING},\s*${STRING}`, "g");

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const paths = FOLDERS.flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)),
);
const code = paths
  .filter((path) => /\.(rs|ts)$/.test(path))
  .map(read)
  .join("\n");

const texts = [...code.matchAll(TEXT)].map(([, text]) => JSON.parse(text));
const glossary = [...read("core/crates/ide/glossary.yaml").matchAll(/^\S+: (.+)$/gm)].map(([, line]) => line);
const plurals = [...code.matchAll(PLURAL)].map(([, one, other]) => ({
  one: JSON.parse(one),
  other: JSON.parse(other),
}));
const entries = [
  ...[...texts, ...glossary].map((text) => [text, text]),
  ...plurals.map((forms) => [forms.other, forms]),
];
entries.sort(([a], [b]) => a.localeCompare(b, "en"));
writeFileSync(join(process.argv[2], "words.json"), `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`);
