tosca_definitions_version: tosca_simple_yaml_1_3

metadata:
  template_name: Containers

capability_types:
  containers.capabilities.Network:
    derived_from: tosca.capabilities.Node
  containers.capabilities.Volume:
    derived_from: tosca.capabilities.Node
  containers.capabilities.Service:
    derived_from: tosca.capabilities.Node

node_types:
  containers.nodes.Container:
    description: One running image, like a service of Compose.
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      name:
        type: string
        description: The other containers of its network reach it by this name.
      image:
        type: string
      ports:
        type: list
        description: Each is ADDRESS:PORT_OF_HOST:PORT_OF_CONTAINER.
        entry_schema: { type: string }
        default: []
      environment:
        type: map
        entry_schema: { type: string }
        default: {}
      volumes:
        type: list
        description: Each is VOLUME:PATH_IN_CONTAINER.
        entry_schema: { type: string }
        default: []
    capabilities:
      service: containers.capabilities.Service
    requirements:
      - network:
          capability: containers.capabilities.Network
          relationship: tosca.relationships.DependsOn
      - volume:
          capability: containers.capabilities.Volume
          relationship: tosca.relationships.DependsOn
          occurrences: [0, UNBOUNDED]
      - depends_on:
          capability: containers.capabilities.Service
          relationship: tosca.relationships.DependsOn
          occurrences: [0, UNBOUNDED]
    interfaces:
      Standard:
        inputs:
          container: { type: string, value: { get_property: [SELF, name] } }
          image: { type: string, value: { get_property: [SELF, image] } }
          ports: { type: list, value: { get_property: [SELF, ports] } }
          variables: { type: map, value: { get_property: [SELF, environment] } }
          volumes: { type: list, value: { get_property: [SELF, volumes] } }
          network: { type: string, value: { get_attribute: [SELF, network, docker_name] } }
        operations:
          create: playbooks/create_container.yaml
          delete: playbooks/delete_container.yaml

  containers.nodes.Volume:
    description: Files that outlive a container. Undeploying leaves them.
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      name:
        type: string
    capabilities:
      volume: containers.capabilities.Volume
    interfaces:
      Standard:
        inputs:
          volume: { type: string, value: { get_property: [SELF, name] } }
        operations:
          create: playbooks/create_volume.yaml

  containers.nodes.Network:
    description: Lets containers reach one another.
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      name:
        type: string
    attributes:
      docker_name:
        type: string
        default: { get_property: [SELF, name] }
    capabilities:
      network: containers.capabilities.Network
    interfaces:
      Standard:
        inputs:
          network: { type: string, value: { get_property: [SELF, name] } }
        operations:
          create: playbooks/create_network.yaml
          delete: playbooks/delete_network.yaml
