# Cloudify's base node and relationship types. The facts are from the types.yaml of Cloudify 7.1;
# the descriptions are ours. Settings for agents and components are left untyped.
tosca_definitions_version: cloudify_dsl_1_5

data_types:
  cloudify.datatypes.AgentConfig: { description: How the agent gets onto a machine }
  cloudify.datatypes.Blueprint: { description: Where a blueprint comes from }
  cloudify.datatypes.Component: { description: A component's blueprint and deployment }
  cloudify.datatypes.ComponentDeployment: { description: How a component is deployed }
  cloudify.datatypes.RemoteCloudifyManagerClient: { description: How to reach another manager }
  cloudify.datatypes.SharedResource: { description: A deployment that is shared }
  cloudify.datatypes.SharedResourceDeployment: { description: Names a shared deployment }

node_types:
  cloudify.nodes.Root:
    description: The ancestor of every node type
    properties:
      use_external_resource: { type: boolean, default: false }
      resource_id: { required: false }
  cloudify.nodes.Compute:
    description: A machine, real or virtual
    derived_from: cloudify.nodes.Root
    properties:
      ip: { default: "" }
      os_family: { default: linux }
      agent_config: { default: {} }
      install_agent: { default: "" }
      cloudify_agent: { default: {} }
  cloudify.nodes.Container:
    description: A container that hosts software
    derived_from: cloudify.nodes.Compute
  cloudify.nodes.Tier:
    description: A layer of an application
    derived_from: cloudify.nodes.Root
  cloudify.nodes.Volume:
    description: A disk to attach
    derived_from: cloudify.nodes.Root
  cloudify.nodes.FileSystem:
    description: A mounted file system
    derived_from: cloudify.nodes.Root
    properties:
      partition_type: { type: integer, default: 83 }
      fs_type: { type: string }
      fs_mount_path: { type: string }
  cloudify.nodes.ObjectStorage:
    description: A store of objects
    derived_from: cloudify.nodes.Root
  cloudify.nodes.Network:
    description: A logical network
    derived_from: cloudify.nodes.Root
  cloudify.nodes.Subnet:
    description: A block of addresses
    derived_from: cloudify.nodes.Root
  cloudify.nodes.Port:
    description: Joins a machine to a network
    derived_from: cloudify.nodes.Root
  cloudify.nodes.Router:
    description: Joins networks
    derived_from: cloudify.nodes.Root
  cloudify.nodes.LoadBalancer:
    description: Spreads traffic
    derived_from: cloudify.nodes.Root
  cloudify.nodes.VirtualIP:
    description: An address that can move
    derived_from: cloudify.nodes.Root
  cloudify.nodes.SecurityGroup:
    description: Rules for traffic
    derived_from: cloudify.nodes.Root
  cloudify.nodes.SoftwareComponent:
    description: Any installed software
    derived_from: cloudify.nodes.Root
  cloudify.nodes.DBMS:
    description: Hosts databases
    derived_from: cloudify.nodes.SoftwareComponent
  cloudify.nodes.Database:
    description: A logical database
    derived_from: cloudify.nodes.Root
  cloudify.nodes.WebServer:
    description: Serves web pages
    derived_from: cloudify.nodes.SoftwareComponent
    properties:
      port: { default: 80 }
  cloudify.nodes.ApplicationServer:
    description: Runs application modules
    derived_from: cloudify.nodes.SoftwareComponent
  cloudify.nodes.MessageBusServer:
    description: Carries messages
    derived_from: cloudify.nodes.SoftwareComponent
  cloudify.nodes.ApplicationModule:
    description: Runs on an application server
    derived_from: cloudify.nodes.Root
  cloudify.nodes.CloudifyManager:
    description: A Cloudify manager
    derived_from: cloudify.nodes.SoftwareComponent
    properties:
      cloudify: { default: {} }
      cloudify_packages: { description: The packages to install }
  cloudify.nodes.Component:
    description: Another blueprint, deployed with this one
    derived_from: cloudify.nodes.Root
    properties:
      resource_config: { default: {} }
      client: { default: {} }
      plugins: { type: dict, default: {} }
      secrets: { type: dict, default: {} }
  cloudify.nodes.ServiceComponent:
    description: A service that another blueprint deploys
    derived_from: cloudify.nodes.Component
  cloudify.nodes.SharedResource:
    description: A deployment that others use too
    derived_from: cloudify.nodes.Root
    properties:
      resource_config: { default: {} }
      client: { default: {} }
  cloudify.nodes.Blueprint:
    description: A blueprint to upload
    derived_from: cloudify.nodes.Root
    properties:
      resource_config: { default: {} }
      client: { default: {} }
      plugins: { type: dict, default: {} }
      secrets: { type: dict, default: {} }
  cloudify.nodes.PasswordSecret:
    description: A generated password
    derived_from: cloudify.nodes.Root
    properties:
      length: { type: integer, default: 8 }
      uppercase: { type: integer, default: 0 }
      lowercase: { type: integer, default: 0 }
      digits: { type: integer, default: 0 }
      symbols: { type: integer, default: 0 }
      secret_name: { type: string, required: false }
      use_secret_if_exists: { type: boolean, default: false }

relationships:
  cloudify.relationships.depends_on:
    description: The target must be there first
    properties:
      connection_type: { default: all_to_all }
  cloudify.relationships.connected_to:
    description: The source talks to the target
    derived_from: cloudify.relationships.depends_on
  cloudify.relationships.contained_in:
    description: The source runs on the target
    derived_from: cloudify.relationships.depends_on
  cloudify.relationships.depends_on_lifecycle_operation:
    description: The source waits for one operation of the target
    derived_from: cloudify.relationships.depends_on
    properties:
      operation: { type: string }
  cloudify.relationships.depends_on_shared_resource:
    description: The source needs a shared deployment
    derived_from: cloudify.relationships.depends_on
  cloudify.relationships.connected_to_shared_resource:
    description: The source talks to a shared deployment
    derived_from: cloudify.relationships.connected_to
  cloudify.relationships.file_system_depends_on_volume:
    description: The file system is made on the volume
    derived_from: cloudify.relationships.depends_on
  cloudify.relationships.file_system_contained_in_compute:
    description: The file system is mounted on the machine
    derived_from: cloudify.relationships.contained_in
