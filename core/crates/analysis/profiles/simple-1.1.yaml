# What TOSCA Simple Profile in YAML 1.1 adds to 1.0 or defines anew.
tosca_definitions_version: tosca_simple_yaml_1_1

data_types:
  tosca.datatypes.TimeInterval:
    description: A start and an end
    derived_from: tosca.datatypes.Root
    properties:
      start_time: { type: timestamp }
      end_time: { type: timestamp }

capability_types:
  tosca.capabilities.Compute:
    description: Can host software, with processors, memory and disk
    derived_from: tosca.capabilities.Root
    properties:
      name: { type: string, required: false, description: The name of the resource to use }
      num_cpus: { type: integer, required: false, constraints: [greater_or_equal: 1], description: How many processors }
      cpu_frequency: { type: scalar-unit.frequency, required: false, constraints: [greater_or_equal: 0.1 GHz], description: The speed of each }
      disk_size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB], description: The size of the local disk }
      mem_size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB], description: How much memory }
  tosca.capabilities.Container:
    description: Can host other nodes
    derived_from: tosca.capabilities.Compute
  tosca.capabilities.Network:
    description: Offers a named network
    derived_from: tosca.capabilities.Root
    properties:
      name: { type: string, required: false, description: The name of the resource to use }
  tosca.capabilities.Storage:
    description: Offers named storage
    derived_from: tosca.capabilities.Root
    properties:
      name: { type: string, required: false, description: The name of the resource to use }

node_types:
  tosca.nodes.Storage.ObjectStorage:
    description: A store of objects
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string, description: The name of the store }
      size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 GB], description: The size that it starts with }
      maxsize: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 GB], description: The size that it can grow to }
    capabilities:
      storage_endpoint: { type: tosca.capabilities.Endpoint }
  tosca.nodes.Container.Application:
    description: Runs in a container
    derived_from: tosca.nodes.Root
    requirements:
      - host: { capability: tosca.capabilities.Container, node: tosca.nodes.Container.Runtime, relationship: tosca.relationships.HostedOn }
      - storage: { capability: tosca.capabilities.Storage }
      - network: { capability: tosca.capabilities.Endpoint }
