# What TOSCA Simple Profile in YAML 1.2 adds to 1.1 or defines anew.
tosca_definitions_version: tosca_simple_yaml_1_2

data_types:
  tosca.datatypes.json:
    description: Text that is JSON
    derived_from: string
  tosca.datatypes.xml:
    description: Text that is XML
    derived_from: string

capability_types:
  tosca.capabilities.Container:
    description: Can host other nodes
    derived_from: tosca.capabilities.Root
  tosca.capabilities.Compute:
    description: Can host software, with processors, memory and disk
    derived_from: tosca.capabilities.Container
    properties:
      name: { type: string, required: false, description: The name of the resource to use }
      num_cpus: { type: integer, required: false, constraints: [greater_or_equal: 1], description: How many processors }
      cpu_frequency: { type: scalar-unit.frequency, required: false, constraints: [greater_or_equal: 0.1 GHz], description: The speed of each }
      disk_size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB], description: The size of the local disk }
      mem_size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB], description: How much memory }

node_types:
  tosca.nodes.Abstract.Compute:
    description: A host of a kind not yet chosen
    derived_from: tosca.nodes.Root
    capabilities:
      host: { type: tosca.capabilities.Compute }
  tosca.nodes.Compute:
    description: A machine, real or virtual
    derived_from: tosca.nodes.Abstract.Compute
    attributes:
      private_address: { type: string }
      public_address: { type: string }
      networks: { type: map, entry_schema: { type: tosca.datatypes.network.NetworkInfo } }
      ports: { type: map, entry_schema: { type: tosca.datatypes.network.PortInfo } }
    requirements:
      - local_storage:
          capability: tosca.capabilities.Attachment
          node: tosca.nodes.Storage.BlockStorage
          relationship: tosca.relationships.AttachesTo
          occurrences: [0, UNBOUNDED]
    capabilities:
      host: { type: tosca.capabilities.Compute, valid_source_types: [tosca.nodes.SoftwareComponent] }
      os: { type: tosca.capabilities.OperatingSystem }
      endpoint: { type: tosca.capabilities.Endpoint.Admin }
      scalable: { type: tosca.capabilities.Scalable }
      binding: { type: tosca.capabilities.network.Bindable }
  tosca.nodes.SoftwareComponent:
    description: Any installed software
    derived_from: tosca.nodes.Root
    properties:
      component_version: { type: version, required: false, description: The version to install }
      admin_credential: { type: tosca.datatypes.Credential, required: false, description: How its administrator signs in }
    requirements:
      - host: { capability: tosca.capabilities.Compute, node: tosca.nodes.Compute, relationship: tosca.relationships.HostedOn }
  tosca.nodes.WebServer:
    description: Serves web applications
    derived_from: tosca.nodes.SoftwareComponent
    capabilities:
      data_endpoint: { type: tosca.capabilities.Endpoint }
      admin_endpoint: { type: tosca.capabilities.Endpoint.Admin }
      host: { type: tosca.capabilities.Compute, valid_source_types: [tosca.nodes.WebApplication] }
  tosca.nodes.WebApplication:
    description: Runs on a web server
    derived_from: tosca.nodes.Root
    properties:
      context_root: { type: string, required: false, description: The path that it is served under }
    capabilities:
      app_endpoint: { type: tosca.capabilities.Endpoint }
    requirements:
      - host: { capability: tosca.capabilities.Compute, node: tosca.nodes.WebServer, relationship: tosca.relationships.HostedOn }
  tosca.nodes.DBMS:
    description: Hosts databases
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      root_password: { type: string, required: false, description: The administrator's password }
      port: { type: integer, required: false, description: The port that it listens on }
    capabilities:
      host: { type: tosca.capabilities.Compute, valid_source_types: [tosca.nodes.Database] }
  tosca.nodes.Database:
    description: A logical database
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string, description: Its name in the DBMS }
      port: { type: integer, required: false, description: The port that clients use }
      user: { type: string, required: false, description: The account that manages it }
      password: { type: string, required: false, description: That account's password }
    requirements:
      - host: { capability: tosca.capabilities.Compute, node: tosca.nodes.DBMS, relationship: tosca.relationships.HostedOn }
    capabilities:
      database_endpoint: { type: tosca.capabilities.Endpoint.Database }
  tosca.nodes.Abstract.Storage:
    description: Storage of a kind not yet chosen
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string, description: The name of the storage }
      size: { type: scalar-unit.size, required: false, default: 0 MB, constraints: [greater_or_equal: 0 MB], description: The size that it starts with }
  tosca.nodes.Storage.ObjectStorage:
    description: A store of objects
    derived_from: tosca.nodes.Abstract.Storage
    properties:
      maxsize: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 GB], description: The size that it can grow to }
    capabilities:
      storage_endpoint: { type: tosca.capabilities.Endpoint }
  tosca.nodes.Storage.BlockStorage:
    description: A disk to attach
    derived_from: tosca.nodes.Abstract.Storage
    properties:
      size: { default: 1 MB, constraints: [greater_or_equal: 1 MB], description: The size of the disk }
      volume_id: { type: string, required: false, description: An existing volume to use }
      snapshot_id: { type: string, required: false, description: A snapshot to start from }
    capabilities:
      attachment: { type: tosca.capabilities.Attachment }
  tosca.nodes.Container.Runtime:
    description: Runs containers
    derived_from: tosca.nodes.SoftwareComponent
    capabilities:
      host: { type: tosca.capabilities.Compute, valid_source_types: [tosca.nodes.Container.Application] }
      scalable: { type: tosca.capabilities.Scalable }
  tosca.nodes.Container.Application:
    description: Runs in a container
    derived_from: tosca.nodes.Root
    requirements:
      - host: { capability: tosca.capabilities.Compute, node: tosca.nodes.Container.Runtime, relationship: tosca.relationships.HostedOn }
      - storage: { capability: tosca.capabilities.Storage }
      - network: { capability: tosca.capabilities.Endpoint }
