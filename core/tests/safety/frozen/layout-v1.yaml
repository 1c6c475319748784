tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  # tosca-designer layout v1
  #   db: 120, 340
  #   "my n\u00f6de": -480, 0
  node_templates:
    db: { type: Compute }
    my nöde: { type: Compute }
