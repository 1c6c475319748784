# The normative types that tosca-parser defines otherwise than TOSCA 1.0. The facts are its own; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_0
metadata: { template_name: tosca-parser }

artifact_types:
  tosca.artifacts.template: { derived_from: tosca.artifacts.Root }

node_types:
  tosca.nodes.Database:
    description: One database inside a DBMS
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string, required: false }
      port: { type: integer, required: false }
      user: { type: string, required: false }
      password: { type: string, required: false }
    requirements:
      - host: { capability: tosca.capabilities.Container, node: tosca.nodes.DBMS, relationship: tosca.relationships.HostedOn }
    capabilities:
      database_endpoint: { type: tosca.capabilities.Endpoint.Database }
  tosca.nodes.BlockStorage:
    description: A disk to attach
    derived_from: tosca.nodes.Root
    properties:
      size: { type: scalar-unit.size, constraints: [greater_or_equal: 1 MB] }
      volume_id: { type: string, required: false }
      snapshot_id: { type: string, required: false }
    attributes:
      volume_id: { type: string }
    capabilities:
      attachment: { type: tosca.capabilities.Attachment }
