/** Projects that repeat one small thing many times. */

import type { Workspace } from "./inputs";
import { VERSION, range } from "./templates";

const lines = (size: number, line: (index: number) => string): string => range(size).map(line).join("");

const files = (size: number, file: (index: number) => [path: string, text: string]): Workspace =>
  Object.fromEntries(range(size).map(file));

const topology = (nodes: string): string => `topology_template:\n  node_templates:\n${nodes}`;

function hosted(size: number, body: string): Workspace {
  const nodes = lines(size, (index) => `    app_${index}:\n      type: tosca.nodes.SoftwareComponent\n${body}`);
  return { "service.yaml": `${VERSION}\n${topology(`    vm:\n      type: tosca.nodes.Compute\n${nodes}`)}` };
}

export const requirementMaps = (size: number): Workspace => hosted(size, "      requirements:\n        host: vm\n");

export const curlyQuotes = (size: number): Workspace =>
  hosted(size, "      properties:\n        component_version: “2.1.0”\n      requirements:\n        - host: vm\n");

export function oneLine(size: number): Workspace {
  const node = (index: number): [string, object] => [
    `app_${index}`,
    { type: "SoftwareComponent", properties: { [`extra_${index}`]: true }, requirements: [{ host: `vm_${index}` }] },
  ];
  const topology_template = { node_templates: Object.fromEntries(range(size).map(node)) };
  return { "service.yaml": JSON.stringify({ tosca_definitions_version: "tosca_simple_yaml_1_3", topology_template }) };
}

function libraries(size: number, prefix: string): Workspace {
  const imports = lines(size, (index) => `  - ${prefix}part_${index}.yaml\n`);
  const nodes = lines(size, (index) => `    part_${index}:\n      type: Part${index}\n`);
  const library = (index: number): string => `node_types:\n  Part${index}:\n    derived_from: tosca.nodes.Root\n`;
  return {
    "service.yaml": `${VERSION}\nimports:\n${imports}${topology(nodes)}`,
    ...files(size, (index) => [`part_${index}.yaml`, `${VERSION}\n${library(index)}`]),
  };
}

export const oneTypeFiles = (size: number): Workspace => libraries(size, "");

export const copiedImports = (size: number): Workspace => libraries(size, "https://example.org/");

export function manyCalls(size: number): Workspace {
  const nodes = lines(size, (index) => `    vm_${index}:\n      type: tosca.nodes.Compute\n`);
  const output = (index: number): string =>
    `    address_${index}:\n      value: { get_attribute: [vm_${index}, private_address] }\n`;
  return { "service.yaml": `${VERSION}\n${topology(nodes)}  outputs:\n${lines(size, output)}` };
}

const PARTS = lines(20, (index) => `    part_${index}:\n      type: Part\n`);

export function sharedPlugin(size: number): Workspace {
  const blueprint = `tosca_definitions_version: cloudify_dsl_1_3\nimports: ["plugin:parts"]\nnode_templates:\n${PARTS}`;
  return {
    "plugin.yaml": "plugins:\n  parts: { executor: host_agent, package_name: parts }\nnode_types:\n  Part: {}\n",
    ...files(size, (index) => [`blueprint_${index}.yaml`, blueprint]),
  };
}

export function sharedProfile(size: number): Workspace {
  const version = "tosca_definitions_version: tosca_2_0\n";
  const service = `${version}imports:\n  - profile: parts:1.0\nservice_template:\n  node_templates:\n${PARTS}`;
  return {
    "profile.yaml": `${version}profile: parts:1.0\nnode_types:\n  Part: {}\n`,
    ...files(size, (index) => [`service_${index}.yaml`, service]),
  };
}

/** A template that imports ten archives by their names. They lie beside it, or else among `size` files of a repository. */
export function inRepository(size: number | "beside"): Workspace {
  const property = (index: number): string => `      p${index}:\n        type: string\n        required: false\n`;
  const archive = (index: number): string =>
    `${VERSION}\nmetadata:\n  template_name: acme.part${index}\nnode_types:\n  Part${index}:\n` +
    `    derived_from: tosca.nodes.Root\n    properties:\n${lines(60, property)}`;
  const imports = lines(10, (index) => `  - acme.part${index}:1.0.0\n`);
  const nodes = lines(10, (index) => `    part_${index}:\n      type: Part${index}\n`);
  const place = (index: number): string =>
    size === "beside" ? `app/part${index}.yaml` : `acme/group${index % 20}/part${index}/types.yaml`;
  return {
    "app/service.yaml": `${VERSION}\nimports:\n${imports}${topology(nodes)}`,
    "tosca.toml": "",
    ...files(size === "beside" ? 10 : size, (index) => [place(index), archive(index)]),
  };
}
