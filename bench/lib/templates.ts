/** Inputs that the generator of topologies does not make. */

import { type Workspace, topology } from "./inputs";

export const VERSION = "tosca_definitions_version: tosca_simple_yaml_1_3";

/** Puccini refuses a property that a derived type adds, so the base types have them all. */
const TYPES_2_0 = `tosca_definitions_version: tosca_2_0
capability_types:
  Feature: {}
  Container:
    properties:
      num_cpus: { type: integer, required: false }
      mem_size: { type: string, required: false }
relationship_types:
  HostedOn: {}
  DependsOn: {}
node_types:
  Compute:
    capabilities:
      host: { type: Container }
  Hosted:
    properties:
      name: { type: string, required: false }
      port: { type: integer, required: false }
      context_root: { type: string, required: false }
    capabilities:
      host: { type: Container }
      feature: { type: Feature }
    requirements:
      - host: { capability: Container, relationship: HostedOn }
      - dependency: { capability: Feature, relationship: DependsOn }
  DBMS: { derived_from: Hosted }
  Database: { derived_from: Hosted }
  WebServer: { derived_from: Hosted }
  WebApplication: { derived_from: Hosted }
service_template:
`;

/** The generated topology in the part of TOSCA 2.0 that Puccini reads: with its own types, and values for functions. */
export function topology2(size: number): Workspace {
  const text = topology(size);
  const templates = text
    .slice(text.indexOf("  node_templates:"))
    .replaceAll("tosca.nodes.", "")
    .replace(/\{ get_\w+: .* \}/g, "2");
  return { "service.yaml": TYPES_2_0 + templates };
}

const OPERATIONS = `      interfaces:
        Standard:
          operations:
            create:
              implementation: create.sh
              inputs:
                CPUS: { get_input: cpus }
            configure:
              implementation: configure.sh
              inputs:
                ADDRESS: { get_attribute: [HOST, private_address] }
                THREADS: { concat: ["--threads=", { get_input: cpus }] }
            start: start.sh
`;

/** The generated topology, in which each piece of software has three operations, two of them with inputs. */
export function withOperations(size: number): Workspace {
  const software = /^ {6}type: tosca\.nodes\.(?!Compute$)\w+\n/gm;
  const script = "#!/bin/sh\n";
  return {
    "service.yaml": topology(size).replace(software, (line) => line + OPERATIONS),
    "create.sh": script,
    "configure.sh": script,
    "start.sh": script,
  };
}

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Node types in chains of five, each with a property, a capability and a requirement. */
function nodeTypes(prefix: string, types: number): string {
  const type = (index: number): string => `  ${prefix}.T${index}:
    derived_from: ${index % 5 === 0 ? "tosca.nodes.Root" : `${prefix}.T${index - 1}`}
    properties:
      size_${index}: { type: integer, default: 1, constraints: [{ greater_than: 0 }] }
    capabilities:
      endpoint_${index}: tosca.capabilities.Endpoint
    requirements:
      - peer_${index}: { capability: tosca.capabilities.Endpoint, occurrences: [0, 1] }
`;
  return `node_types:\n${range(types).map(type).join("")}`;
}

const using = (type: string): string => `topology_template:\n  node_templates:\n    one: { type: ${type} }\n`;

export function manyTypes(types: number): Workspace {
  return { "service.yaml": `${VERSION}\n${nodeTypes("bench", types)}${using("bench.T0")}` };
}

/** Each imported file has ten types, and imports one file that all have in common. */
export function manyImports(files: number): Workspace {
  const library = (index: number): [string, string] => [
    `library_${index}.yaml`,
    `${VERSION}\nimports: [common.yaml]\n${nodeTypes(`library${index}`, 10)}`,
  ];
  const libraries = range(files).map(library);
  return {
    "service.yaml": `${VERSION}\nimports:\n${libraries.map(([path]) => `  - ${path}\n`).join("")}${using("library0.T0")}`,
    "common.yaml": `${VERSION}\n${nodeTypes("common", 10)}`,
    ...Object.fromEntries(libraries),
  };
}
