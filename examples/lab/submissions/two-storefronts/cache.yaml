tosca_definitions_version: tosca_simple_yaml_1_3

node_types:
  shop.Cache:
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      port: { type: integer, default: 6379 }
