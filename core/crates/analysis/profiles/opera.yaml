# The normative types that opera defines otherwise than TOSCA 1.3. The facts are its own; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_3
metadata: { template_name: opera }

node_types:
  tosca.nodes.WebApplication:
    description: An application that a web server runs
    derived_from: tosca.nodes.Root
    properties:
      context_root: { type: string, description: The path under which it is served }
    capabilities:
      app_endpoint: { type: tosca.capabilities.Endpoint }
    requirements:
      - host: { capability: tosca.capabilities.Compute, node: tosca.nodes.WebServer, relationship: tosca.relationships.HostedOn }
