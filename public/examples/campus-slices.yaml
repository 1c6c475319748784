tosca_definitions_version: tosca_simple_yaml_1_0

description: Accounts and slices as XOS describes them. The file of types is missing, and one password is plain.

imports:
  - custom_types/campus.yaml

topology_template:
  node_templates:

# Sites
    north_campus:
      type: example.nodes.Site
      properties:
        display_name: North campus
        hosts_nodes: true

# People
    operator@example.org:
      type: example.nodes.User
      properties:
        is_admin: true
        password: change-me
      requirements:
        - site:
            node: north_campus
            relationship: example.relationships.MemberOfSite

# Slices
    base_image:
      type: example.nodes.Image
      properties:
        disk_format: QCOW2

    teaching_slice:
      type: example.nodes.Slice
      properties:
        max_instances: 10
      requirements:
        - site:
            node: north_campus
            relationship: example.relationships.MemberOfSite
        - image:
            node: base_image
            relationship: example.relationships.DefaultImage
