# The normative types of TOSCA Simple Profile in YAML 1.0. The facts are OASIS's; the descriptions are ours.
# scripts/check-profiles compares these files with the profiles that OASIS publishes.
tosca_definitions_version: tosca_simple_yaml_1_0

data_types:
  tosca.datatypes.Root:
    description: The ancestor of every complex data type
  tosca.datatypes.Credential:
    description: A secret, and who it belongs to
    derived_from: tosca.datatypes.Root
    properties:
      protocol: { type: string, required: false, description: The protocol that takes it }
      token_type: { type: string, default: password, description: What kind of secret it is }
      token: { type: string, description: The secret }
      keys: { type: map, required: false, entry_schema: { type: string }, description: Further values for the protocol }
      user: { type: string, required: false, description: The account }
  tosca.datatypes.network.NetworkInfo:
    description: A network that a machine is on
    derived_from: tosca.datatypes.Root
    properties:
      network_name: { type: string }
      network_id: { type: string }
      addresses: { type: list, entry_schema: { type: string } }
  tosca.datatypes.network.PortInfo:
    description: A network port of a machine
    derived_from: tosca.datatypes.Root
    properties:
      port_name: { type: string }
      port_id: { type: string }
      network_id: { type: string }
      mac_address: { type: string }
      addresses: { type: list, entry_schema: { type: string } }
  tosca.datatypes.network.PortDef:
    description: A port number
    derived_from: integer
    constraints: [in_range: [1, 65535]]
  tosca.datatypes.network.PortSpec:
    description: A protocol with its source and target ports
    derived_from: tosca.datatypes.Root
    properties:
      protocol: { type: string, default: tcp, constraints: [valid_values: [udp, tcp, igmp]] }
      target: { type: tosca.datatypes.network.PortDef, required: false }
      target_range: { type: range, required: false, constraints: [in_range: [1, 65535]] }
      source: { type: tosca.datatypes.network.PortDef, required: false }
      source_range: { type: range, required: false, constraints: [in_range: [1, 65535]] }

artifact_types:
  tosca.artifacts.Root:
    description: The ancestor of every artifact type
  tosca.artifacts.File:
    description: Any file
    derived_from: tosca.artifacts.Root
  tosca.artifacts.Deployment:
    description: Something that is installed to make a node
    derived_from: tosca.artifacts.Root
  tosca.artifacts.Deployment.Image:
    description: An image of a machine or a container
    derived_from: tosca.artifacts.Deployment
  tosca.artifacts.Deployment.Image.VM:
    description: An image of a virtual machine
    derived_from: tosca.artifacts.Deployment.Image
  tosca.artifacts.Implementation:
    description: Code that carries out an operation
    derived_from: tosca.artifacts.Root
  tosca.artifacts.Implementation.Bash:
    description: A Bash script
    derived_from: tosca.artifacts.Implementation
    mime_type: application/x-sh
    file_ext: [sh]
  tosca.artifacts.Implementation.Python:
    description: A Python script
    derived_from: tosca.artifacts.Implementation
    mime_type: application/x-python
    file_ext: [py]

capability_types:
  tosca.capabilities.Root:
    description: The ancestor of every capability type
  tosca.capabilities.Node:
    description: Can be depended on
    derived_from: tosca.capabilities.Root
  tosca.capabilities.Container:
    description: Can host other nodes
    derived_from: tosca.capabilities.Root
    properties:
      num_cpus: { type: integer, required: false, constraints: [greater_or_equal: 1], description: How many processors }
      cpu_frequency: { type: scalar-unit.frequency, required: false, constraints: [greater_or_equal: 0.1 GHz], description: The speed of each }
      disk_size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB], description: The size of the local disk }
      mem_size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB], description: How much memory }
  tosca.capabilities.Endpoint:
    description: Can be reached over the network
    derived_from: tosca.capabilities.Root
    properties:
      protocol: { type: string, default: tcp, description: The protocol that it speaks }
      port: { type: tosca.datatypes.network.PortDef, required: false, description: The port that it listens on }
      secure: { type: boolean, required: false, default: false, description: Whether connections are secured }
      url_path: { type: string, required: false, description: The path in its address }
      port_name: { type: string, required: false, description: The network port that it is bound to }
      network_name: { type: string, required: false, default: PRIVATE, description: The network that it is on }
      initiator: { type: string, required: false, default: source, constraints: [valid_values: [source, target, peer]], description: Which side opens the connection }
      ports: { type: map, required: false, constraints: [min_length: 1], entry_schema: { type: tosca.datatypes.network.PortSpec }, description: Its ports when it has several }
    attributes:
      ip_address: { type: string }
  tosca.capabilities.Endpoint.Public:
    description: Can be reached from the internet
    derived_from: tosca.capabilities.Endpoint
    properties:
      network_name: { type: string, default: PUBLIC, constraints: [equal: PUBLIC] }
      floating: { type: boolean, default: false, status: experimental, description: Whether its address comes from a pool }
      dns_name: { type: string, required: false, status: experimental, description: The name to register for it }
  tosca.capabilities.Endpoint.Admin:
    description: Can be reached securely by an administrator
    derived_from: tosca.capabilities.Endpoint
    properties:
      secure: { type: boolean, default: true, constraints: [equal: true] }
  tosca.capabilities.Endpoint.Database:
    description: Can be reached by database clients
    derived_from: tosca.capabilities.Endpoint
  tosca.capabilities.Attachment:
    description: Can be attached to a machine
    derived_from: tosca.capabilities.Root
  tosca.capabilities.OperatingSystem:
    description: Runs an operating system
    derived_from: tosca.capabilities.Root
    properties:
      architecture: { type: string, required: false, description: Such as x86_64 }
      type: { type: string, required: false, description: Such as linux }
      distribution: { type: string, required: false, description: Such as debian }
      version: { type: version, required: false }
  tosca.capabilities.Scalable:
    description: Can run as several instances
    derived_from: tosca.capabilities.Root
    properties:
      min_instances: { type: integer, default: 1 }
      max_instances: { type: integer, default: 1 }
      default_instances: { type: integer, required: false, default: 1 }
  tosca.capabilities.network.Bindable:
    description: Can have a network port
    derived_from: tosca.capabilities.Node
  tosca.capabilities.network.Linkable:
    description: Can be joined by network ports
    derived_from: tosca.capabilities.Node

interface_types:
  tosca.interfaces.Root:
    description: The ancestor of every interface type
  tosca.interfaces.node.lifecycle.Standard:
    description: The life of a node
    derived_from: tosca.interfaces.Root
    create: {}
    configure: {}
    start: {}
    stop: {}
    delete: {}
  tosca.interfaces.relationship.Configure:
    description: The life of a relationship
    derived_from: tosca.interfaces.Root
    pre_configure_source: {}
    pre_configure_target: {}
    post_configure_source: {}
    post_configure_target: {}
    add_target: {}
    add_source: {}
    target_changed: {}
    remove_target: {}

relationship_types:
  tosca.relationships.Root:
    description: The ancestor of every relationship type
    attributes:
      tosca_id: { type: string }
      tosca_name: { type: string }
      state: { type: string, default: initial }
    interfaces:
      Configure: { type: tosca.interfaces.relationship.Configure }
  tosca.relationships.DependsOn:
    description: The target must be there first
    derived_from: tosca.relationships.Root
    valid_target_types: [tosca.capabilities.Node]
  tosca.relationships.HostedOn:
    description: The source runs on the target
    derived_from: tosca.relationships.Root
    valid_target_types: [tosca.capabilities.Container]
  tosca.relationships.ConnectsTo:
    description: The source talks to the target over the network
    derived_from: tosca.relationships.Root
    valid_target_types: [tosca.capabilities.Endpoint]
    properties:
      credential: { type: tosca.datatypes.Credential, required: false, description: How the source signs in }
  tosca.relationships.AttachesTo:
    description: The source mounts the target
    derived_from: tosca.relationships.Root
    valid_target_types: [tosca.capabilities.Attachment]
    properties:
      location: { type: string, constraints: [min_length: 1], description: Where it is mounted }
      device: { type: string, required: false, description: The device that it appears as }
  tosca.relationships.RoutesTo:
    description: The source forwards traffic to the target
    derived_from: tosca.relationships.ConnectsTo
    valid_target_types: [tosca.capabilities.Endpoint]
  tosca.relationships.network.LinksTo:
    description: The port is on the network
    derived_from: tosca.relationships.DependsOn
    valid_target_types: [tosca.capabilities.network.Linkable]
  tosca.relationships.network.BindsTo:
    description: The port belongs to the machine
    derived_from: tosca.relationships.DependsOn
    valid_target_types: [tosca.capabilities.network.Bindable]

node_types:
  tosca.nodes.Root:
    description: The ancestor of every node type
    attributes:
      tosca_id: { type: string }
      tosca_name: { type: string }
      state: { type: string, default: initial }
    capabilities:
      feature: { type: tosca.capabilities.Node }
    requirements:
      - dependency:
          capability: tosca.capabilities.Node
          node: tosca.nodes.Root
          relationship: tosca.relationships.DependsOn
          occurrences: [0, UNBOUNDED]
    interfaces:
      Standard: { type: tosca.interfaces.node.lifecycle.Standard }
  tosca.nodes.Compute:
    description: A machine, real or virtual
    derived_from: tosca.nodes.Root
    attributes:
      private_address: { type: string }
      public_address: { type: string }
      networks: { type: map, entry_schema: { type: tosca.datatypes.network.NetworkInfo } }
      ports: { type: map, entry_schema: { type: tosca.datatypes.network.PortInfo } }
    requirements:
      - local_storage:
          capability: tosca.capabilities.Attachment
          node: tosca.nodes.BlockStorage
          relationship: tosca.relationships.AttachesTo
          occurrences: [0, UNBOUNDED]
    capabilities:
      host: { type: tosca.capabilities.Container, valid_source_types: [tosca.nodes.SoftwareComponent] }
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
      - host: { capability: tosca.capabilities.Container, node: tosca.nodes.Compute, relationship: tosca.relationships.HostedOn }
  tosca.nodes.WebServer:
    description: Serves web applications
    derived_from: tosca.nodes.SoftwareComponent
    capabilities:
      data_endpoint: { type: tosca.capabilities.Endpoint }
      admin_endpoint: { type: tosca.capabilities.Endpoint.Admin }
      host: { type: tosca.capabilities.Container, valid_source_types: [tosca.nodes.WebApplication] }
  tosca.nodes.WebApplication:
    description: Runs on a web server
    derived_from: tosca.nodes.Root
    properties:
      context_root: { type: string, required: false, description: The path that it is served under }
    capabilities:
      app_endpoint: { type: tosca.capabilities.Endpoint }
    requirements:
      - host: { capability: tosca.capabilities.Container, node: tosca.nodes.WebServer, relationship: tosca.relationships.HostedOn }
  tosca.nodes.DBMS:
    description: Hosts databases
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      root_password: { type: string, required: false, description: The administrator's password }
      port: { type: integer, required: false, description: The port that it listens on }
    capabilities:
      host: { type: tosca.capabilities.Container, valid_source_types: [tosca.nodes.Database] }
  tosca.nodes.Database:
    description: A logical database
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string, description: Its name in the DBMS }
      port: { type: integer, required: false, description: The port that clients use }
      user: { type: string, required: false, description: The account that manages it }
      password: { type: string, required: false, description: That account's password }
    requirements:
      - host: { capability: tosca.capabilities.Container, node: tosca.nodes.DBMS, relationship: tosca.relationships.HostedOn }
    capabilities:
      database_endpoint: { type: tosca.capabilities.Endpoint.Database }
  tosca.nodes.ObjectStorage:
    description: A store of objects
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string, description: The name of the store }
      size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 GB], description: The size that it starts with }
      maxsize: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 GB], description: The size that it can grow to }
    capabilities:
      storage_endpoint: { type: tosca.capabilities.Endpoint }
  tosca.nodes.BlockStorage:
    description: A disk to attach
    derived_from: tosca.nodes.Root
    properties:
      size: { type: scalar-unit.size, constraints: [greater_or_equal: 1 MB], description: The size of the disk }
      volume_id: { type: string, required: false, description: An existing volume to use }
      snapshot_id: { type: string, required: false, description: A snapshot to start from }
    capabilities:
      attachment: { type: tosca.capabilities.Attachment }
  tosca.nodes.Container.Runtime:
    description: Runs containers
    derived_from: tosca.nodes.SoftwareComponent
    capabilities:
      host: { type: tosca.capabilities.Container }
      scalable: { type: tosca.capabilities.Scalable }
  tosca.nodes.Container.Application:
    description: Runs in a container
    derived_from: tosca.nodes.Root
    requirements:
      - host: { capability: tosca.capabilities.Container, node: tosca.nodes.Container.Runtime, relationship: tosca.relationships.HostedOn }
  tosca.nodes.LoadBalancer:
    description: Spreads traffic
    derived_from: tosca.nodes.Root
    properties:
      algorithm: { type: string, required: false, status: experimental, description: How it chooses a target }
    capabilities:
      client: { type: tosca.capabilities.Endpoint.Public, occurrences: [0, UNBOUNDED] }
    requirements:
      - application: { capability: tosca.capabilities.Endpoint, relationship: tosca.relationships.RoutesTo, occurrences: [0, UNBOUNDED] }
  tosca.nodes.network.Network:
    description: A logical network
    derived_from: tosca.nodes.Root
    properties:
      ip_version: { type: integer, required: false, default: 4, constraints: [valid_values: [4, 6]] }
      cidr: { type: string, required: false, description: Its block of addresses }
      start_ip: { type: string, required: false, description: The first address to hand out }
      end_ip: { type: string, required: false, description: The last address to hand out }
      gateway_ip: { type: string, required: false, description: The address of its gateway }
      network_name: { type: string, required: false, description: The name of a network to use or make }
      network_id: { type: string, required: false, description: An existing network to use }
      segmentation_id: { type: string, required: false, description: Such as a VLAN number }
      network_type: { type: string, required: false, description: Such as vlan or vxlan }
      physical_network: { type: string, required: false, description: The physical network under it }
      dhcp_enabled: { type: boolean, required: false, default: true, description: Whether it hands out addresses }
    attributes:
      segmentation_id: { type: string }
    capabilities:
      link: { type: tosca.capabilities.network.Linkable }
  tosca.nodes.network.Port:
    description: Joins a machine to a network
    derived_from: tosca.nodes.Root
    properties:
      ip_address: { type: string, required: false, description: A fixed address }
      order: { type: integer, default: 0, constraints: [greater_or_equal: 0], description: Its place among the machine's ports }
      is_default: { type: boolean, required: false, default: false, description: Whether the default route uses it }
      ip_range_start: { type: string, required: false, description: The first address that it may get }
      ip_range_end: { type: string, required: false, description: The last address that it may get }
    attributes:
      ip_address: { type: string }
    requirements:
      - link: { capability: tosca.capabilities.network.Linkable, relationship: tosca.relationships.network.LinksTo }
      - binding: { capability: tosca.capabilities.network.Bindable, relationship: tosca.relationships.network.BindsTo }

group_types:
  tosca.groups.Root:
    description: The ancestor of every group type
    interfaces:
      Standard: { type: tosca.interfaces.node.lifecycle.Standard }

policy_types:
  tosca.policies.Root:
    description: The ancestor of every policy type
  tosca.policies.Placement:
    description: Says where nodes run
    derived_from: tosca.policies.Root
  tosca.policies.Scaling:
    description: Says when instances are added or removed
    derived_from: tosca.policies.Root
  tosca.policies.Update:
    description: Says how nodes are updated
    derived_from: tosca.policies.Root
  tosca.policies.Performance:
    description: Says how well nodes must perform
    derived_from: tosca.policies.Root
