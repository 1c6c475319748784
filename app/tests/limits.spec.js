/** The limits of `docs/safety.md` in the page, whose stack is small. `core/tests/safety/` has them all. */

import { expect, STACK, test } from "./support/fixtures.js";

const HEAD = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const NODES = "topology_template:\n  node_templates:\n";
/** What the WebAssembly's memory may grow to, in pages of 64 KB. */
const MOST_PAGES = 8192;

const lines = (count, line) => Array.from({ length: count }, (_, number) => `${line(number)}\n`).join("");
const nested = (levels, open, close, inside) => open.repeat(levels) + inside + close.repeat(levels);

/** A node for each value, whose property has this definition. */
function withValues(definition, values) {
  const nodes = lines(values.length, (n) => `    n${n}: { type: T, properties: { p: ${values[n]} } }`);
  return `${HEAD}node_types:\n  T: { derived_from: Root, properties: { p: ${definition} } }\n${NODES}${nodes}`;
}

const derived = (count) =>
  `${HEAD}node_types:\n  T0: { derived_from: Root }\n${lines(count, (n) => `  T${n + 1}: { derived_from: T${n} }`)}${NODES}    n0: { type: T${count} }\n`;
const referring = (n) => nested(45, "{ concat: [", "] }", `{ get_property: [n${n + 1}, p] }`);
const ladder = lines(30, (n) => `  a${n + 1}: &a${n + 1} [${Array(10).fill(`*a${n}`).join(", ")}]`);

/** Each file, and the code that it must give, if any. */
const CASES = {
  "the deepest list": [withValues("{ type: list }", [nested(95, "[", "]", "x")])],
  "the deepest map": [withValues("{ type: map }", [nested(95, "{a: ", "}", "x")])],
  "the longest line of types": [derived(498)],
  "functions in functions": [
    withValues("{ type: string, constraints: [min_length: 1] }", [
      ...Array.from({ length: 60 }, (_, n) => referring(n)),
      "x",
    ]),
  ],
  "a ring of functions": [
    withValues(
      "{ type: string }",
      Array.from({ length: 2000 }, (_, n) => `{ get_property: [n${(n + 1) % 2000}, p] }`),
    ),
    "reference-cycle",
  ],
  "a ring of copies": [HEAD + NODES + lines(2000, (n) => `    n${n}: { copy: n${(n + 1) % 2000} }`), "reference-cycle"],
  "a long chain of dependencies": [
    `${HEAD + NODES}    n0: { type: Root }\n${lines(5000, (n) => `    n${n + 1}: { type: Root, requirements: [dependency: n${n}] }`)}`,
  ],
  "a chain that is short enough for layers": [
    `${HEAD + NODES}    n0: { type: Root }\n${lines(740, (n) => `    n${n + 1}: { type: Root, requirements: [dependency: n${n}] }`)}`,
  ],
  "a costly pattern": [
    withValues("{ type: string, constraints: [pattern: '((a{1000}){1000}){1000}'] }", ["a"]),
    "costly-pattern",
  ],
  "too long a line of types": [derived(3000), "limit-exceeded"],
  "too deep a list": [withValues("{ type: list }", [nested(100_000, "[", "]", "x")]), "limit-exceeded"],
  "too many aliases": [`${HEAD}dsl_definitions:\n  a0: &a0 x\n${ladder}`, "limit-exceeded"],
};

test.use({
  launchOptions: [
    async ({ launchOptions }, use) =>
      use({ ...launchOptions, args: [...launchOptions.args, `--js-flags=--wasm-max-mem-pages=${MOST_PAGES}`] }),
    { scope: "worker" },
  ],
});

test("up to a limit a file works, past it the limit is named, and the page goes on", async ({ designer, page }) => {
  test.slow();
  for (const [name, [text, code]] of Object.entries(CASES)) {
    await test.step(name, async () => {
      await designer.call("load", { "a.yaml": text });
      const codes = new Set((await designer.read("diagnostics")).map((found) => found.code));
      expect([...codes]).toEqual(code ? expect.arrayContaining([code]) : []);
      if (code) return;
      await designer.select("n0");
      await expect(page.getByLabel("Node name")).toHaveValue("n0");
      expect(await designer.call("apply", { op: "rename_node", node: "n0", to: "first" })).toEqual({ ok: true });
    });
  }
  await designer.call("load", { "a.yaml": STACK });
  await designer.connect("dbms", "host", "vm");
  expect(await designer.edges()).toEqual(["dbms host vm"]);
});
