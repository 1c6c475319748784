/** A small project: a template, and the types that it imports. */

export const HEAD = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

export const TYPES = `${HEAD}
node_types:
  shop.Cart:
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      port:
        type: integer
        default: 8080
`;

export const SERVICE = `${HEAD}
imports:
  - types.yaml

topology_template:
  node_templates:
    cart:
      type: shop.Cart # what people buy with

    machine:
      type: tosca.nodes.Compute
`;

export const WIRED = SERVICE.replace("buy with\n", "buy with\n      requirements:\n        - host: machine\n");

export const SHOP = { "service.yaml": SERVICE, "types.yaml": TYPES };
