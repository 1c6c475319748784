tosca_definitions_version: tosca_simple_yaml_1_0

description: The machines stay portable, and a relationship says where they run. Wire postgres to a location too.

imports:
  - org.apache.brooklyn.tosca.location

topology_template:
  node_templates:
    site:
      type: tosca.nodes.WebServer
      requirements:
        - host: web_vm
        - dependency:
            node: aws_west
            relationship: running_in_location

    web_vm:
      type: tosca.nodes.Compute

    postgres:
      type: tosca.nodes.DBMS
      requirements:
        - host: db_vm

    db_vm:
      type: tosca.nodes.Compute

    aws_west:
      type: org.apache.brooklyn.tosca.location.JcloudsLocation
      properties:
        provider: aws-ec2
        region: us-west-1

    paas:
      type: org.apache.brooklyn.tosca.location.Location
      properties:
        provider: cloudfoundry
