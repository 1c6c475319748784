tosca_definitions_version: tosca_simple_yaml_1_2

description: One front machine, and one to three workers behind it.

imports:
  - etsi_nfv_sol001_vnfd_types.yaml
  - types.yaml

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
    node_type: example.nodes.Gateway
    properties:
      flavour_id: simple
    requirements:
      virtual_link_external: [front_outside, virtual_link]

  node_templates:
    VNF:
      type: example.nodes.Gateway
      properties:
        flavour_description: A front machine and its workers

    front:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: front
        description: Takes the traffic from outside
        vdu_profile:
          min_number_of_instances: 1
          max_number_of_instances: 1
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 1 }
            virtual_memory: { virtual_mem_size: 1 GB }
            virtual_local_storage:
              - size_of_storage: 10 GB

    front_outside:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv4]
        order: 0
      requirements:
        - virtual_binding: front

    front_inside:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv4]
        order: 1
      requirements:
        - virtual_binding: front
        - virtual_link: inside

    worker:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: worker
        description: Does the work
        vdu_profile:
          min_number_of_instances: 1
          max_number_of_instances: 3
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 2 }
            virtual_memory: { virtual_mem_size: 2 GB }
            virtual_local_storage:
              - size_of_storage: 10 GB

    worker_inside:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv4]
        order: 0
      requirements:
        - virtual_binding: worker
        - virtual_link: inside

    inside:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type:
          layer_protocols: [ipv4]
        vl_profile:
          max_bitrate_requirements: { root: 1000000000 }
          min_bitrate_requirements: { root: 1000000 }
          virtual_link_protocol_data:
            - associated_layer_protocol: ipv4
              l3_protocol_data: { ip_version: ipv4, cidr: 192.168.10.0/24 }

  policies:
    - scaling_aspects:
        type: tosca.policies.nfv.ScalingAspects
        properties:
          aspects:
            workers:
              name: workers
              description: How many workers there are
              max_scale_level: 2
              step_deltas: [one_more]

    - first_workers:
        type: tosca.policies.nfv.VduInitialDelta
        properties:
          initial_delta: { number_of_instances: 1 }
        targets: [worker]

    - worker_steps:
        type: tosca.policies.nfv.VduScalingAspectDeltas
        properties:
          aspect: workers
          deltas:
            one_more: { number_of_instances: 1 }
        targets: [worker]

    - levels:
        type: tosca.policies.nfv.InstantiationLevels
        properties:
          default_level: small
          levels:
            small:
              description: One worker
              scale_info:
                workers: { scale_level: 0 }
            large:
              description: Three workers
              scale_info:
                workers: { scale_level: 2 }

    - workers_by_level:
        type: tosca.policies.nfv.VduInstantiationLevels
        properties:
          levels:
            small: { number_of_instances: 1 }
            large: { number_of_instances: 3 }
        targets: [worker]
