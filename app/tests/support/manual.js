/** Reads the examples out of `docs/embedding.md`. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "./site.js";

/** The template that the examples call `shop.yaml`. */
export const SHOP = readFileSync(join(ROOT, "examples/html/shop.yaml"), "utf8");

/** Each script, with its heading and the last HTML above it. A line with `// =>` adds its two values to `results`. */
export function examples() {
  const all = [];
  let [heading, html] = ["", ""];
  for (const [, title, language, code] of readFileSync(join(ROOT, "docs/embedding.md"), "utf8").matchAll(/^#+ (.*?)$|^```(\w+)\n(.*?)^```/gms)) {
    heading = title ?? heading;
    if (language === "html") html = code;
    if (language !== "js") continue;
    const script = `export const results = [];\n${code.replace(/^(.*); \/\/ => (.*)$/gm, "results.push([$1, $2]);")}`;
    all.push({ heading, html, script, claims: code.split("// =>").length - 1, isForNode: code.includes('from "node:') });
  }
  return all;
}
