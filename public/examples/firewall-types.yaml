tosca_definitions_version: tosca_simple_yaml_1_2

node_types:
  example.nfv.Firewall:
    description: Filters traffic at the edge.
    derived_from: tosca.nodes.Root
    properties:
      flavour_id: { type: string, constraints: [valid_values: [small, redundant]] }
    requirements:
      - uplink:
          capability: tosca.capabilities.network.Linkable
          relationship: tosca.relationships.network.LinksTo
