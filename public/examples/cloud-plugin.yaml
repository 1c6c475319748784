# A Cloudify plugin. It needs no version line, and sees the base types.

plugins:
  nimbus:
    executor: central_deployment_agent
    install: false
    package_name: example-nimbus-plugin
    package_version: "1.0"

node_types:
  example.nimbus.nodes.VPC:
    derived_from: cloudify.nodes.Network
    properties:
      cidr_block: { description: Its addresses }
  example.nimbus.nodes.Subnet:
    derived_from: cloudify.nodes.Subnet
    properties:
      cidr_block: { description: A part of the network's addresses }
  example.nimbus.nodes.SecurityGroup:
    derived_from: cloudify.nodes.SecurityGroup
    properties:
      rules: { default: [] }
  example.nimbus.nodes.Instance:
    derived_from: cloudify.nodes.Compute
    properties:
      image_id: { type: string, description: The image to start from }
    interfaces:
      cloudify.interfaces.lifecycle:
        create: nimbus.instances.create

relationships:
  example.nimbus.relationships.subnet_contained_in_vpc:
    derived_from: cloudify.relationships.contained_in
  example.nimbus.relationships.security_group_contained_in_vpc:
    derived_from: cloudify.relationships.contained_in
  example.nimbus.relationships.instance_contained_in_subnet:
    derived_from: cloudify.relationships.contained_in
  example.nimbus.relationships.instance_connected_to_security_group:
    derived_from: cloudify.relationships.connected_to
    source_interfaces:
      cloudify.interfaces.relationship_lifecycle:
        establish: nimbus.instances.join_group
