/** The language server's answers in a repository of 300 templates, beside a cold check of that folder. */

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";

// The client half of the protocol, as VS Code has it.
import { StreamMessageReader, StreamMessageWriter, createMessageConnection } from "vscode-jsonrpc/node";

import { type Workspace, written } from "../lib/inputs";
import { options } from "../lib/options";
import { timed } from "../lib/processes";
import { median } from "../lib/statistics";
import { type Row, ms, within } from "../lib/table";

const TEMPLATES = 300;
const HEAD = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

/** Each template has 20 nodes of one library's types. All use `acme.Common`, and one in 30 each other type. */
function repository(): Workspace {
  const names = ["Common", ...Array.from({ length: 30 }, (_, index) => `Kind${index}x`)];
  const types = names.map((name) => `  acme.${name}:\n    derived_from: tosca.nodes.SoftwareComponent\n`);
  const template = (number: number): string => {
    const pair = (_: unknown, index: number): string =>
      `    vm${index}:\n      type: tosca.nodes.Compute\n    app${index}:\n` +
      `      type: acme.${names[index === 0 ? 0 : 1 + (number % 30)]}\n      requirements:\n        - host: vm${index}\n`;
    const nodes = Array.from({ length: 10 }, pair).join("");
    return `${HEAD}imports: [../types.yaml]\ntopology_template:\n  node_templates:\n${nodes}`;
  };
  const templates = Array.from({ length: TEMPLATES }, (_, number) => [`s${number}/service.yaml`, template(number)]);
  const others = { "tosca.toml": "", "types.yaml": `${HEAD}node_types:\n${types.join("")}` };
  return { ...(Object.fromEntries(templates) as Record<string, string>), ...others };
}

export async function* lsp(): AsyncGenerator<Row> {
  const path = written(repository());
  const [check] = timed([[options.cli, "check", dirname(dirname(path))]]);
  if (check?.status !== 0) throw new Error(`tosca check failed on the repository: ${check?.output}`);
  const cold = { name: "our cold `tosca check` of the folder", value: median(check.times) };

  const server = spawn(options.cli, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  const editor = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  editor.listen();
  try {
    await editor.sendRequest("initialize", { capabilities: {} });
    await editor.sendNotification("initialized", {});
    const [uri, text] = [pathToFileURL(path).href, readFileSync(path, "utf8")];
    let version = 0;
    await editor.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId: "yaml", version, text } });
    const questions = [
      ["completion", "completion", "acme.Kind"],
      ["references of a type that 10 use", "references", "acme.Kind"],
      ["rename of a type that 10 use", "rename", "acme.Kind"],
      ["rename of a type that all use", "rename", "acme.Common"],
    ] as const;
    for (const [work, method, word] of questions) {
      const before = text.slice(0, text.indexOf(word) + 6).split("\n");
      const position = { line: before.length - 1, character: before.at(-1)?.length };
      const params = {
        textDocument: { uri },
        position,
        newName: "acme.New",
        context: { includeDeclaration: true, triggerKind: 1 },
      };
      const times = [];
      for (let run = 0; run < options.runs; run += 1) {
        const start = performance.now();
        const contentChanges = [{ text: `${text}# ${(version += 1)}\n` }];
        await editor.sendNotification("textDocument/didChange", { textDocument: { uri, version }, contentChanges });
        if (!(await editor.sendRequest(`textDocument/${method}`, params))) throw new Error(`no answer for ${work}`);
        times.push(performance.now() - start);
      }
      yield within(`\`tosca lsp\`, ${TEMPLATES} templates: a key, then ${work}`, ms, median(times), cold, 0.2);
    }
  } finally {
    editor.dispose();
    server.kill();
  }
}
