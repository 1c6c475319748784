/** Reads the examples out of the manual. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "./site.js";

/** The template that the examples call `shop.yaml`. */
export const SHOP = readFileSync(join(ROOT, "examples/html/shop.yaml"), "utf8");

/** The first block of a language in `docs/teaching.md`. */
export function teaching(language) {
  return readFileSync(join(ROOT, "docs/teaching.md"), "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
}

/** Each script in `docs/embedding.md` and `docs/portals.md`, with its heading and the last HTML above it. A line with `// =>` adds its two values to `results`. */
export function examples() {
  const all = [];
  let [heading, html] = ["", ""];
  const pages = ["embedding", "portals"].map((page) => readFileSync(join(ROOT, `docs/${page}.md`), "utf8"));
  for (const [, title, language, code] of pages.join("\n").matchAll(/^#+ (.*?)$|^```(\w+)\n(.*?)^```/gms)) {
    heading = title ?? heading;
    if (language === "html") html = code;
    if (language !== "js") continue;
    const script = `export const results = [];\n${code.replace(/^(.*); \/\/ => (.*)$/gm, "results.push([$1, $2]);")}`;
    all.push({
      heading,
      html,
      script,
      claims: code.split("// =>").length - 1,
      isForNode: code.includes('from "node:'),
    });
  }
  return all;
}
