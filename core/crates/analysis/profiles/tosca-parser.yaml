# The types that tosca-parser supplies beside the normative ones. The facts are its own; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_0
metadata: { template_name: tosca-parser }

artifact_types:
  tosca.artifacts.Deployment.Image.Container.Docker: { derived_from: tosca.artifacts.Deployment.Image }
  tosca.artifacts.Deployment.Image.VM.ISO:
    derived_from: tosca.artifacts.Deployment.Image
    mime_type: application/octet-stream
    file_ext: [iso]
  tosca.artifacts.Deployment.Image.VM.QCOW2:
    derived_from: tosca.artifacts.Deployment.Image
    mime_type: application/octet-stream
    file_ext: [qcow2]
  tosca.artifacts.template.Jinja2: { derived_from: tosca.artifacts.template }
  tosca.artifacts.template.Twig: { derived_from: tosca.artifacts.template }

capability_types:
  tosca.capabilities.Container.Docker:
    derived_from: tosca.capabilities.Container
    properties:
      version: { type: list, required: false, entry_schema: { type: version } }
      publish_all: { type: boolean, default: false, required: false }
      publish_ports: { type: list, entry_schema: { type: tosca.datatypes.network.PortSpec }, required: false }
      expose_ports: { type: list, entry_schema: { type: tosca.datatypes.network.PortSpec }, required: false }
      volumes: { type: list, entry_schema: { type: string }, required: false }
      host_id: { type: string, required: false }
      volume_id: { type: string, required: false }

node_types:
  tosca.nodes.network.FloatingIP:
    description: A public address that can move between ports
    derived_from: tosca.nodes.Root
    properties:
      floating_network: { type: string }
      floating_ip_address: { type: string, required: false }
      port_id: { type: string, required: false }
    requirements:
      - link:
          capability: tosca.capabilities.network.Linkable
          relationship: tosca.relationships.network.LinksTo
          node: tosca.nodes.network.Port
  tosca.nodes.Container.Application.Docker:
    description: An application in a Docker container
    derived_from: tosca.nodes.Container.Application
    requirements:
      - host: { capability: tosca.capabilities.Container.Docker }

policy_types:
  tosca.policies.Monitoring: { derived_from: tosca.policies.Root }
  tosca.policies.Reservation: { derived_from: tosca.policies.Root }
