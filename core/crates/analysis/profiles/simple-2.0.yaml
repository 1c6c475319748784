# The OASIS Simple Profile for TOSCA 2.0. The facts are OASIS's; the descriptions are ours.
# The published files still use 1.3's grammar. This one says the same in 2.0's: it adds types for
# the scalar units and for `range`, and writes out the `[1, 1]` that 1.3 took for granted.
tosca_definitions_version: tosca_2_0

profile: org.oasis-open.simple:2.0

data_types:
  json:
    description: Text that is JSON
    derived_from: string
  xml:
    description: Text that is XML
    derived_from: string
  Credential:
    description: A secret, and who it belongs to
    properties:
      protocol: { type: string, required: false, description: The protocol that takes it }
      token_type: { type: string, default: password, description: What kind of secret it is }
      token: { type: string, description: The secret }
      keys: { type: map, required: false, entry_schema: { type: string }, description: Further values for the protocol }
      user: { type: string, required: false, description: The account }
  TimeInterval:
    description: A start and an end
    properties:
      start_time: { type: timestamp }
      end_time: { type: timestamp }
  NetworkInfo:
    description: A network that a machine is on
    properties:
      network_name: { type: string }
      network_id: { type: string }
      addresses: { type: list, entry_schema: { type: string } }
  PortInfo:
    description: A network port of a machine
    properties:
      port_name: { type: string }
      port_id: { type: string }
      network_id: { type: string }
      mac_address: { type: string }
      addresses: { type: list, entry_schema: { type: string } }
  PortDef:
    description: A port number
    derived_from: integer
    validation: { $and: [$greater_or_equal: [$value, 1], $less_or_equal: [$value, 65535]] }
  PortSpec:
    description: A protocol with its source and target ports
    properties:
      protocol: { type: string, default: tcp, validation: { $valid_values: [$value, [udp, tcp, igmp]] } }
      target: { type: PortDef, required: false }
      target_range: { type: list, required: false, entry_schema: { type: PortDef }, validation: { $equal: [$length: [$value], 2] } }
      source: { type: PortDef, required: false }
      source_range: { type: list, required: false, entry_schema: { type: PortDef }, validation: { $equal: [$length: [$value], 2] } }
  Size:
    description: An amount of data
    derived_from: scalar
    units: { B: 1 }
    prefixes: { "": 1, k: 1000, Ki: 1024, M: 1000000, Mi: 1048576, G: 1000000000, Gi: 1073741824, T: 1000000000000, Ti: 1099511627776 }
  Frequency:
    description: Cycles in a second
    derived_from: scalar
    units: { Hz: 1 }
    prefixes: { "": 1, k: 1000, M: 1000000, G: 1000000000 }
  Time:
    description: A length of time
    derived_from: scalar
    units: { d: 86400, h: 3600, m: 60, s: 1, ms: 0.001, us: 0.000001, ns: 0.000000001 }
  Bitrate:
    description: An amount of data in a second
    derived_from: scalar
    units: { bps: 1, Bps: 8 }
    prefixes: { "": 1, K: 1000, Ki: 1024, M: 1000000, Mi: 1048576, G: 1000000000, Gi: 1073741824, T: 1000000000000, Ti: 1099511627776 }
  Range:
    description: A lower and an upper bound
    derived_from: list
    validation: { $equal: [$length: [$value], 2] }

artifact_types:
  Root:
    description: The ancestor of every artifact type
  File:
    description: Any file
    derived_from: Root
  Deployment:
    description: Something that is installed to make a node
    derived_from: Root
  Deployment.Image:
    description: An image of a machine or a container
    derived_from: Deployment
  Deployment.Image.VM:
    description: An image of a virtual machine
    derived_from: Deployment.Image
  Implementation:
    description: Code that carries out an operation
    derived_from: Root
  Implementation.Bash:
    description: A Bash script
    derived_from: Implementation
    mime_type: application/x-sh
    file_ext: [sh]
  Implementation.Python:
    description: A Python script
    derived_from: Implementation
    mime_type: application/x-python
    file_ext: [py]

capability_types:
  Node:
    description: Can be depended on
  Container:
    description: Can host other nodes
  Compute:
    description: Can host software, with processors, memory and disk
    derived_from: Container
    properties:
      num_cpus: { type: integer, required: false, validation: { $greater_or_equal: [$value, 1] }, description: How many processors }
      cpu_frequency: { type: Frequency, required: false, validation: { $greater_or_equal: [$value, 0.1 GHz] }, description: The speed of each }
      disk_size: { type: Size, required: false, validation: { $greater_or_equal: [$value, 0 MB] }, description: The size of the local disk }
      mem_size: { type: Size, required: false, validation: { $greater_or_equal: [$value, 0 MB] }, description: How much memory }
  Endpoint:
    description: Can be reached over the network
    properties:
      protocol: { type: string, default: tcp, description: The protocol that it speaks }
      port: { type: PortDef, required: false, description: The port that it listens on }
      secure: { type: boolean, required: false, default: false, description: Whether connections are secured }
      url_path: { type: string, required: false, description: The path in its address }
      port_name: { type: string, required: false, description: The network port that it is bound to }
      network_name: { type: string, required: false, default: PRIVATE, description: The network that it is on }
      initiator: { type: string, default: source, validation: { $valid_values: [$value, [source, target, peer]] }, description: Which side opens the connection }
      ports: { type: map, required: false, validation: { $greater_or_equal: [$length: [$value], 1] }, entry_schema: { type: PortSpec }, description: Its ports when it has several }
    attributes:
      ip_address: { type: string }
  Endpoint.Public:
    description: Can be reached from the internet
    derived_from: Endpoint
    properties:
      network_name: PUBLIC
      floating: { type: boolean, default: false, description: Whether its address comes from a pool }
      dns_name: { type: string, required: false, description: The name to register for it }
  Endpoint.Admin:
    description: Can be reached securely by an administrator
    derived_from: Endpoint
    properties:
      secure: true
  Endpoint.Database:
    description: Can be reached by database clients
    derived_from: Endpoint
  Attachment:
    description: Can be attached to a machine
  OperatingSystem:
    description: Runs an operating system
    properties:
      architecture: { type: string, required: false, description: Such as x86_64 }
      type: { type: string, required: false, description: Such as linux }
      distribution: { type: string, required: false, description: Such as debian }
      version: { type: version, required: false }
  Scalable:
    description: Can run as several instances
    properties:
      min_instances: { type: integer, default: 1 }
      max_instances: { type: integer, default: 1 }
      default_instances: { type: integer, required: false }
  Network:
    description: Offers a network
  Bindable:
    description: Can have a network port
    derived_from: Node
  Linkable:
    description: Can be joined by network ports
    derived_from: Node

interface_types:
  Lifecycle.Standard:
    description: The life of a node
    operations:
      create: {}
      configure: {}
      start: {}
      modify: {}
      stop: {}
      delete: {}
  Relationship.Configure:
    description: The life of a relationship
    operations:
      pre_configure_source: {}
      pre_configure_target: {}
      post_configure_source: {}
      post_configure_target: {}
      add_target: {}
      add_source: {}
      target_changed: {}
      remove_target: {}

relationship_types:
  Root:
    description: The ancestor of every relationship type
    interfaces:
      Configure: { type: Relationship.Configure }
  DependsOn:
    description: The target must be there first
    derived_from: Root
    valid_capability_types: [Node]
  HostedOn:
    description: The source runs on the target
    derived_from: Root
    valid_capability_types: [Container]
  ConnectsTo:
    description: The source talks to the target over the network
    derived_from: Root
    valid_capability_types: [Endpoint]
    properties:
      credential: { type: Credential, required: false, description: How the source signs in }
  AttachesTo:
    description: The source mounts the target
    derived_from: Root
    valid_capability_types: [Attachment]
    properties:
      location: { type: string, validation: { $greater_or_equal: [$length: [$value], 1] }, description: Where it is mounted }
      device: { type: string, required: false, description: The device that it appears as }
  RoutesTo:
    description: The source forwards traffic to the target
    derived_from: ConnectsTo
    valid_capability_types: [Endpoint]
  LinksTo:
    description: The port is on the network
    derived_from: DependsOn
    valid_capability_types: [Linkable]
  BindsTo:
    description: The port belongs to the machine
    derived_from: DependsOn
    valid_capability_types: [Bindable]

node_types:
  Root:
    description: The ancestor of every node type
    attributes:
      state: { type: string }
    capabilities:
      feature: { type: Node }
    requirements:
      - dependency:
          capability: Node
          node: Root
          relationship: DependsOn
          count_range: [0, UNBOUNDED]
    interfaces:
      Standard: { type: Lifecycle.Standard }
  Abstract.Compute:
    description: A host of a kind not yet chosen
    derived_from: Root
    capabilities:
      host: { type: Compute }
  Compute:
    description: A machine, real or virtual
    derived_from: Abstract.Compute
    attributes:
      private_address: { type: string }
      public_address: { type: string }
      networks: { type: map, entry_schema: { type: NetworkInfo } }
      ports: { type: map, entry_schema: { type: PortInfo } }
    requirements:
      - local_storage:
          capability: Attachment
          node: Storage.BlockStorage
          relationship: AttachesTo
          count_range: [0, UNBOUNDED]
    capabilities:
      host: { type: Compute, valid_source_node_types: [SoftwareComponent] }
      os: { type: OperatingSystem }
      endpoint: { type: Endpoint.Admin }
      scalable: { type: Scalable }
      binding: { type: Bindable }
  SoftwareComponent:
    description: Any installed software
    derived_from: Root
    properties:
      component_version: { type: version, required: false, description: The version to install }
      admin_credential: { type: Credential, required: false, description: How its administrator signs in }
    requirements:
      - host: { capability: Compute, node: Compute, relationship: HostedOn, count_range: [0, 1] }
  WebServer:
    description: Serves web applications
    derived_from: SoftwareComponent
    capabilities:
      data_endpoint: { type: Endpoint }
      admin_endpoint: { type: Endpoint.Admin }
      host: { type: Compute, valid_source_node_types: [WebApplication] }
  WebApplication:
    description: Runs on a web server
    derived_from: Root
    properties:
      context_root: { type: string, required: false, description: The path that it is served under }
    capabilities:
      app_endpoint: { type: Endpoint }
    requirements:
      - host: { capability: Compute, node: WebServer, relationship: HostedOn, count_range: [1, 1] }
  DBMS:
    description: Hosts databases
    derived_from: SoftwareComponent
    properties:
      root_password: { type: string, required: false, description: The administrator's password }
      port: { type: integer, required: false, description: The port that it listens on }
    capabilities:
      host: { type: Compute, valid_source_node_types: [Database] }
  Database:
    description: A logical database
    derived_from: Root
    properties:
      name: { type: string, description: Its name in the DBMS }
      port: { type: integer, description: The port that clients use }
      user: { type: string, required: false, description: The account that manages it }
      password: { type: string, required: false, description: That account's password }
    requirements:
      - host: { capability: Compute, node: DBMS, relationship: HostedOn, count_range: [1, 1] }
    capabilities:
      database_endpoint: { type: Endpoint.Database }
  Abstract.Storage:
    description: Storage of a kind not yet chosen
    derived_from: Root
    properties:
      size: { type: Size, validation: { $greater_or_equal: [$value, 0 MB] }, description: The size that it starts with }
  Storage.ObjectStorage:
    description: A store of objects
    derived_from: Abstract.Storage
    properties:
      name: { type: string, description: The name of the store }
      maxsize: { type: Size, validation: { $greater_or_equal: [$value, 0 GB] }, description: The size that it can grow to }
    capabilities:
      storage_endpoint: { type: Endpoint }
  Storage.BlockStorage:
    description: A disk to attach
    derived_from: Abstract.Storage
    properties:
      size: { validation: { $greater_or_equal: [$value, 1 MB] }, description: The size of the disk }
      volume_id: { type: string, required: false, description: An existing volume to use }
      snapshot_id: { type: string, required: false, description: A snapshot to start from }
    capabilities:
      attachment: { type: Attachment }
  Container.Runtime:
    description: Runs containers
    derived_from: SoftwareComponent
    capabilities:
      host: { type: Compute }
      scalable: { type: Scalable }
  Container.Application:
    description: Runs in a container
    derived_from: Root
    requirements:
      - host: { capability: Compute, node: Container.Runtime, relationship: HostedOn, count_range: [1, 1] }
  LoadBalancer:
    description: Spreads traffic
    derived_from: Root
    properties:
      algorithm: { type: string, required: false, description: How it chooses a target }
    capabilities:
      client: { type: Endpoint.Public }
    requirements:
      - application: { capability: Endpoint, relationship: RoutesTo, count_range: [0, UNBOUNDED] }
  Network:
    description: A logical network
    derived_from: Root
    properties:
      ip_version: { type: integer, required: false, default: 4, validation: { $valid_values: [$value, [4, 6]] } }
      cidr: { type: string, required: false, description: Its block of addresses }
      start_ip: { type: string, required: false, description: The first address to hand out }
      end_ip: { type: string, required: false, description: The last address to hand out }
      gateway_ip: { type: string, required: false, description: The address of its gateway }
      network_name: { type: string, required: false, description: The name of a network to use or make }
      network_id: { type: string, required: false, description: An existing network to use }
      segmentation_id: { type: string, required: false, description: Such as a VLAN number }
      network_type: { type: string, required: false, description: Such as vlan or vxlan }
      physical_network: { type: string, required: false, description: The physical network under it }
      dhcp_enabled: { type: boolean, default: false, description: Whether it hands out addresses }
    capabilities:
      link: { type: Linkable }
  Port:
    description: Joins a machine to a network
    derived_from: Root
    properties:
      ip_address: { type: string, required: false, description: A fixed address }
      order: { type: integer, default: 0, validation: { $greater_or_equal: [$value, 0] }, description: Its place among the machine's ports }
      is_default: { type: boolean, required: false, default: false, description: Whether the default route uses it }
      ip_range_start: { type: string, required: false, description: The first address that it may get }
      ip_range_end: { type: string, required: false, description: The last address that it may get }
    requirements:
      - link: { capability: Linkable, relationship: LinksTo, count_range: [1, 1] }
      - binding: { capability: Bindable, relationship: BindsTo, count_range: [1, 1] }

group_types:
  Root:
    description: The ancestor of every group type
    members: [Root]

policy_types:
  Placement:
    description: Says where nodes run
  Scaling:
    description: Says when instances are added or removed
  Update:
    description: Says how nodes are updated
  Performance:
    description: Says how well nodes must perform
