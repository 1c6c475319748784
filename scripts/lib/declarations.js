/**
 * Writes `app/js/generated/` from the declarations that wasm-bindgen has made in the folder `argv[2]`.
 * The data goes into a file of its own, since the npm package has it without the classes.
 */

const { mkdirSync, existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

const HEAD = "// The build writes this file from the Rust types. Do not edit it.\n\n";
const INIT = "export default function init(options: { module_or_path: URL | Uint8Array }): Promise<unknown>;\n";
/** What `app/js/bridge.ts` declares. */
const BY_HAND = ["FileBytes", "FileContent", "Host", "Stored", "Supplement"];

const folder = join(__dirname, "../../app/js/generated");
const nameOf = (declaration) => /^export (?:interface|type) (\w+)/m.exec(declaration)?.[1];

/** A comment, and then one line or a block. */
const DECLARATION = /(?:^\/\*\*\n(?: \*.*\n)+)?^export (?:.*\{\n[^]*?^\}|.*)/gm;
/** What wasm-bindgen and Leptos's dependencies export for themselves. */
const FOREIGN = /^export \w+ (?:IntoUnderlying|ReadableStream|Init|SyncInit|initSync|function)/m;

function declarations(name) {
  const text = readFileSync(join(process.argv[2], `${name}.d.ts`), "utf8").replaceAll(/^ *\[Symbol.dispose.*\n/gm, "");
  return text.match(DECLARATION).filter((declaration) => !FOREIGN.test(declaration));
}

/** Trunk builds again when a file is written, so one that is the same is left alone. */
function write(name, parts) {
  const path = join(folder, name);
  const text = HEAD + parts.map((part) => `${part.trim()}\n`).join("\n");
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

mkdirSync(folder, { recursive: true });
const data = declarations("tosca-app").filter(nameOf);
data.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
write("protocol.ts", data);
for (const name of ["app", "headless"]) {
  const code = declarations(`tosca-${name}`).filter((declaration) => !nameOf(declaration));
  const imports = (names, from) => {
    const used = names.filter((type) => new RegExp(`[:|] ${type}\\b`).test(code.join()));
    return `import type { ${used.join(", ")} } from "${from}";\n`;
  };
  write(`${name}.d.ts`, [imports(BY_HAND, "../bridge") + imports(data.map(nameOf), "./protocol"), ...code, INIT]);
}
