# What TOSCA Simple Profile in YAML 1.3 adds to 1.2 or defines anew.
tosca_definitions_version: tosca_simple_yaml_1_3

artifact_types:
  tosca.artifacts.template:
    description: A file with gaps that are filled before use
    derived_from: tosca.artifacts.Root

node_types:
  tosca.nodes.Abstract.Storage:
    description: Storage of a kind not yet chosen
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string, description: The name of the storage }
      size: { type: scalar-unit.size, default: 0 MB, constraints: [greater_or_equal: 0 MB], description: The size that it starts with }

group_types:
  tosca.groups.Root:
    description: The ancestor of every group type
