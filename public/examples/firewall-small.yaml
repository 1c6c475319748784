tosca_definitions_version: tosca_simple_yaml_1_2

description: One machine filters all traffic.

imports:
  - etsi_nfv_sol001_vnfd_types.yaml
  - firewall-types.yaml

topology_template:
  inputs:
    descriptor_id: { type: string }
    descriptor_version: { type: string }
    provider: { type: string }
    product_name: { type: string }
    software_version: { type: string }
    vnfm_info: { type: list, entry_schema: { type: string } }
    flavour_id: { type: string }
    flavour_description: { type: string }

  substitution_mappings:
    node_type: example.nfv.Firewall
    properties:
      flavour_id: small
    requirements:
      uplink: [outside, virtual_link]

  node_templates:
    filter:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: filter
        description: Filters the traffic
        vdu_profile:
          min_number_of_instances: 1
          max_number_of_instances: 1
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 2 }
            virtual_memory: { virtual_mem_size: 4 GB }
            virtual_local_storage:
              - size_of_storage: 10 GB

    outside:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv4]
        order: 0
      requirements:
        - virtual_binding: filter
