tosca_definitions_version: tosca_simple_yaml_1_0

description: Policies say where the nodes run, in the standard way and in Brooklyn's.

imports:
  - org.apache.brooklyn.tosca.location

topology_template:
  node_templates:
    site:
      type: tosca.nodes.WebServer
      requirements:
        - host: web_vm

    web_vm:
      type: tosca.nodes.Compute

    postgres:
      type: tosca.nodes.DBMS
      requirements:
        - host: db_vm

    db_vm:
      type: tosca.nodes.Compute

  groups:
    data:
      members: [postgres]
      policies:
        - brooklyn.location: on-premises

  policies:
    - near_customers:
        type: org.apache.brooklyn.tosca.location.Placement
        targets: [site]
        properties:
          location: aws-ec2:eu-west-1
