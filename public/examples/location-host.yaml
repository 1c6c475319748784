tosca_definitions_version: tosca_simple_yaml_1_0

description: The location is a kind of Compute, and software is hosted on it.

imports:
  - org.apache.brooklyn.tosca.location

topology_template:
  node_templates:
    site:
      type: tosca.nodes.WebServer
      requirements:
        - host: aws_west

    reports:
      type: tosca.nodes.SoftwareComponent
      requirements:
        - host: own_cloud

    aws_west:
      type: org.apache.brooklyn.tosca.location.JcloudsLocation
      properties:
        provider: aws-ec2
        region: us-west-1

    own_cloud:
      type: org.apache.brooklyn.tosca.location.JcloudsLocation
      properties:
        location-configuration:
          provider: openstack-nova
          jclouds.openstack-nova.auto-create-floating-ips: true
