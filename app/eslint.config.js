import { readFileSync } from "node:fs";

import js from "@eslint/js";
import tscompat from "@koddsson/eslint-plugin-tscompat";
import support from "@mdn/browser-compat-data/forLegacyNode";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** The least version of each browser that the page runs in. The README states them. */
const { browserslist } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));

/** The static members of the web's classes, such as `URL.parse`, that one of those lacks. The plugin sees none of them. */
function laterStatics() {
  const isLater = ({ __compat }) =>
    browserslist.some((browser) => {
      const [name, least] = browser.split(" ");
      const [{ version_added: since }] = [__compat.support[name]].flat();
      return !(parseFloat(String(since).replace("≤", "")) <= Number(least));
    });
  return Object.entries(support.api).flatMap(([object, members]) =>
    Object.entries(members)
      .filter(([name, member]) => name.endsWith("_static") && isLater(member))
      .map(([name]) => ({ object, property: name.replace("_static", ""), message: "A supported browser lacks it." })),
  );
}

export default defineConfig(
  { ignores: ["test-results", "js/generated"] },
  js.configs.recommended,
  // Tests run in Node, and hand functions to the page.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["**/*.ts", "bench/**/*.tsx"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["js/**/*.ts"],
    plugins: { tscompat },
    rules: {
      "tscompat/tscompat": ["error", { browserslist }],
      "no-restricted-properties": ["error", ...laterStatics()],
    },
  },
);
