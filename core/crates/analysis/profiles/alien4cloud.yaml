# Alien4Cloud's `tosca-normative-types`, where they differ from those of TOSCA 1.0.
# The facts are Alien4Cloud's; the descriptions are ours.
tosca_definitions_version: alien_dsl_2_0_0
metadata: { template_name: Alien4Cloud }

capability_types:
  tosca.capabilities.Container:
    derived_from: tosca.capabilities.Root
    properties:
      num_cpus: { type: integer, required: false, constraints: [greater_or_equal: 1] }
      cpu_frequency: { type: scalar-unit.frequency, required: false, constraints: [greater_or_equal: 0.1 GHz] }
      disk_size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB] }
      mem_size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB] }
  tosca.capabilities.Endpoint:
    derived_from: tosca.capabilities.Root
    properties:
      protocol: { type: string, default: tcp }
      port: { type: integer, required: false, constraints: [in_range: [1, 65535]] }
      secure: { type: boolean, default: false }
      url_path: { type: string, required: false }
      port_name: { type: string, required: false }
      network_name: { type: string, required: false, default: PRIVATE }
      initiator: { type: string, default: source, constraints: [valid_values: [source, target, peer]] }
    attributes: { ip_address: { type: string } }
  tosca.capabilities.Endpoint.Public:
    derived_from: tosca.capabilities.Endpoint
    properties: { network_name: { type: string, default: PUBLIC, constraints: [equal: PUBLIC] } }
  tosca.capabilities.Connectivity: { derived_from: tosca.capabilities.Root }

relationship_types:
  tosca.relationships.AttachTo:
    derived_from: tosca.relationships.Root
    valid_target_types: [tosca.capabilities.Attachment]
  tosca.relationships.Network:
    derived_from: tosca.relationships.Root
    valid_target_types: [tosca.capabilities.Connectivity]

node_types:
  tosca.nodes.Compute:
    description: "A machine, real or virtual"
    abstract: true
    derived_from: tosca.nodes.Root
    attributes:
      ip_address: { type: string }
      private_address: { type: string }
      public_ip_address: { type: string }
      public_address: { type: string }
    requirements:
      - network: { capability: tosca.capabilities.Connectivity, occurrences: [0, UNBOUNDED] }
    capabilities:
      host: { type: tosca.capabilities.Container }
      os: { type: tosca.capabilities.OperatingSystem }
      scalable: { type: tosca.capabilities.Scalable }
      endpoint: { type: tosca.capabilities.Endpoint.Admin }
      attach: tosca.capabilities.Attachment
  tosca.nodes.SoftwareComponent:
    description: Any installed software
    abstract: true
    derived_from: tosca.nodes.Root
    properties: { component_version: { type: version, required: false } }
    requirements:
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.Compute
          relationship: tosca.relationships.HostedOn
  tosca.nodes.WebServer:
    description: Serves web applications
    abstract: true
    derived_from: tosca.nodes.SoftwareComponent
    capabilities:
      data_endpoint: tosca.capabilities.Endpoint
      admin_endpoint: tosca.capabilities.Endpoint.Admin
      host: { type: tosca.capabilities.Container, valid_source_types: [tosca.nodes.WebApplication] }
  tosca.nodes.WebApplication:
    description: Runs on a web server
    abstract: true
    derived_from: tosca.nodes.Root
    capabilities: { app_endpoint: { type: tosca.capabilities.Endpoint } }
    requirements:
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.WebServer
          relationship: tosca.relationships.HostedOn
  tosca.nodes.DBMS:
    description: Hosts databases
    abstract: true
    derived_from: tosca.nodes.SoftwareComponent
    properties: { root_password: { type: string, required: false }, port: { type: integer, required: false } }
    capabilities: { host: { type: tosca.capabilities.Container, valid_source_types: [tosca.nodes.Database] } }
  tosca.nodes.Database:
    description: A logical database
    abstract: true
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string }
      port: { type: integer, required: false }
      user: { type: string, required: false }
      password: { type: string, required: false }
    requirements:
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.DBMS
          relationship: tosca.relationships.HostedOn
    capabilities: { database_endpoint: { type: tosca.capabilities.Endpoint.Database } }
  tosca.nodes.ObjectStorage:
    description: A store of objects
    abstract: true
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string }
      size: { type: scalar-unit.size, constraints: [greater_or_equal: 0 GB], required: false }
      maxsize: { type: scalar-unit.size, constraints: [greater_or_equal: 0 GB], required: false }
    capabilities: { storage_endpoint: { type: tosca.capabilities.Endpoint } }
  tosca.nodes.BlockStorage:
    description: A disk to attach
    abstract: true
    derived_from: tosca.nodes.Root
    properties:
      size: { type: scalar-unit.size, constraints: [greater_or_equal: 1 MB] }
      volume_id: { type: string, required: false }
      snapshot_id: { type: string, required: false }
      device: { type: string, required: false }
    requirements:
      - attachment: tosca.capabilities.Attachment
  tosca.nodes.Container.Runtime:
    description: Runs containers
    abstract: true
    derived_from: tosca.nodes.SoftwareComponent
    capabilities: { host: { type: tosca.capabilities.Container }, scalable: { type: tosca.capabilities.Scalable } }
  tosca.nodes.Container.Application:
    description: Runs in a container
    abstract: true
    derived_from: tosca.nodes.Root
    requirements:
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.Container.Runtime
          relationship: tosca.relationships.HostedOn
  tosca.nodes.LoadBalancer:
    description: Spreads traffic
    abstract: true
    derived_from: tosca.nodes.Root
    capabilities: { client: { type: tosca.capabilities.Endpoint.Public, occurrences: [0, UNBOUNDED] } }
    requirements:
      - application:
          capability: tosca.capabilities.Endpoint
          relationship: tosca.relationships.RoutesTo
          occurrences: [0, UNBOUNDED]
  tosca.nodes.Network:
    description: A network that machines can join
    abstract: true
    derived_from: tosca.nodes.Root
    properties:
      ip_version: { type: integer, required: false, default: 4, constraints: [valid_values: [4, 6]] }
      cidr: { type: string, required: false }
      gateway_ip: { type: string, required: false }
      network_name: { type: string, required: false }
      network_id: { type: string, required: false }
    capabilities: { connection: { type: tosca.capabilities.Connectivity } }

policy_types:
  tosca.policies.Placement: { abstract: true, derived_from: tosca.policies.Root }
  tosca.policies.Scaling: { abstract: true, derived_from: tosca.policies.Root }
  tosca.policies.Update: { abstract: true, derived_from: tosca.policies.Root }
  tosca.policies.Performance: { abstract: true, derived_from: tosca.policies.Root }
