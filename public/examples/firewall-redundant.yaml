tosca_definitions_version: tosca_simple_yaml_1_2

description: A second machine follows the first, and can take over.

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
      flavour_id: redundant
    requirements:
      uplink: [outside, virtual_link]

  node_templates:
    active:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: active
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

    active_sync:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv4]
        order: 1
      requirements:
        - virtual_binding: active
        - virtual_link: sync_net

    standby:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: standby
        description: Waits to take over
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

    standby_sync:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv4]
        order: 0
      requirements:
        - virtual_binding: standby
        - virtual_link: sync_net

    sync_net:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type:
          layer_protocols: [ipv4]
        vl_profile:
          max_bitrate_requirements: { root: 1000000000 }
          min_bitrate_requirements: { root: 1000000 }
          virtual_link_protocol_data:
            - associated_layer_protocol: ipv4
              l3_protocol_data: { ip_version: ipv4, cidr: 192.168.20.0/24 }

    outside:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv4]
        order: 0
      requirements:
        - virtual_binding: active
