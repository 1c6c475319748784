# The common and VNFD types of ETSI GS NFV-SOL 001 V2.5.1.
# The facts are ETSI's; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_2
metadata: { template_name: ETSI SOL001 }

data_types:
  tosca.datatypes.nfv.L2AddressData:
    derived_from: tosca.datatypes.Root
    properties: { mac_address_assignment: { type: boolean } }
  tosca.datatypes.nfv.L3AddressData:
    derived_from: tosca.datatypes.Root
    properties:
      ip_address_assignment: { type: boolean }
      floating_ip_activated: { type: boolean }
      ip_address_type: { type: string, required: false, constraints: [valid_values: [ipv4, ipv6]] }
      number_of_ip_address: { type: integer, required: false, constraints: [greater_than: 0] }
  tosca.datatypes.nfv.AddressData:
    derived_from: tosca.datatypes.Root
    properties:
      address_type: { type: string, constraints: [valid_values: [mac_address, ip_address]] }
      l2_address_data: { type: tosca.datatypes.nfv.L2AddressData, required: false }
      l3_address_data: { type: tosca.datatypes.nfv.L3AddressData, required: false }
  tosca.datatypes.nfv.VirtualNetworkInterfaceRequirements:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string, required: false }
      description: { type: string, required: false }
      support_mandatory: { type: boolean }
      network_interface_requirements: { type: map, entry_schema: { type: string } }
      nic_io_requirements: { type: tosca.datatypes.nfv.LogicalNodeData, required: false }
  tosca.datatypes.nfv.ConnectivityType:
    derived_from: tosca.datatypes.Root
    properties:
      layer_protocols:
        type: list
        entry_schema: { type: string, constraints: [valid_values: [ethernet, mpls, odu2, ipv4, ipv6, pseudo-wire]] }
      flow_pattern: { type: string, required: false, constraints: [valid_values: [line, tree, mesh]] }
  tosca.datatypes.nfv.RequestedAdditionalCapability:
    derived_from: tosca.datatypes.Root
    properties:
      requested_additional_capability_name: { type: string }
      support_mandatory: { type: boolean }
      min_requested_additional_capability_version: { type: string, required: false }
      preferred_requested_additional_capability_version: { type: string, required: false }
      target_performance_parameters: { type: map, entry_schema: { type: string } }
  tosca.datatypes.nfv.VirtualMemory:
    derived_from: tosca.datatypes.Root
    properties:
      virtual_mem_size: { type: scalar-unit.size }
      virtual_mem_oversubscription_policy: { type: string, required: false }
      vdu_mem_requirements: { type: map, required: false, entry_schema: { type: string } }
      numa_enabled: { type: boolean, required: false, default: false }
  tosca.datatypes.nfv.VirtualCpu:
    derived_from: tosca.datatypes.Root
    properties:
      cpu_architecture: { type: string, required: false }
      num_virtual_cpu: { type: integer, constraints: [greater_than: 0] }
      virtual_cpu_clock: { type: scalar-unit.frequency, required: false }
      virtual_cpu_oversubscription_policy: { type: string, required: false }
      vdu_cpu_requirements: { type: map, required: false, entry_schema: { type: string } }
      virtual_cpu_pinning: { type: tosca.datatypes.nfv.VirtualCpuPinning, required: false }
  tosca.datatypes.nfv.VirtualCpuPinning:
    derived_from: tosca.datatypes.Root
    properties:
      virtual_cpu_pinning_policy: { type: string, required: false, constraints: [valid_values: [static, dynamic]] }
      virtual_cpu_pinning_rule: { type: list, required: false, entry_schema: { type: string } }
  tosca.datatypes.nfv.VnfcConfigurableProperties: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VnfcAdditionalConfigurableProperties: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VduProfile:
    derived_from: tosca.datatypes.Root
    properties:
      min_number_of_instances: { type: integer, constraints: [greater_or_equal: 0] }
      max_number_of_instances: { type: integer, constraints: [greater_or_equal: 0] }
  tosca.datatypes.nfv.VlProfile:
    derived_from: tosca.datatypes.Root
    properties:
      max_bitrate_requirements: { type: tosca.datatypes.nfv.LinkBitrateRequirements }
      min_bitrate_requirements: { type: tosca.datatypes.nfv.LinkBitrateRequirements }
      qos: { type: tosca.datatypes.nfv.Qos, required: false }
      virtual_link_protocol_data:
        type: list
        required: false
        entry_schema: { type: tosca.datatypes.nfv.VirtualLinkProtocolData }
  tosca.datatypes.nfv.VirtualLinkProtocolData:
    derived_from: tosca.datatypes.Root
    properties:
      associated_layer_protocol:
        type: string
        constraints: [valid_values: [ethernet, mpls, odu2, ipv4, ipv6, pseudo-wire]]
      l2_protocol_data: { type: tosca.datatypes.nfv.L2ProtocolData, required: false }
      l3_protocol_data: { type: tosca.datatypes.nfv.L3ProtocolData, required: false }
  tosca.datatypes.nfv.L2ProtocolData:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string, required: false }
      network_type: { type: string, required: false, constraints: [valid_values: [flat, vlan, vxlan, gre]] }
      vlan_transparent: { type: boolean, required: false, default: false }
      mtu: { type: integer, required: false, constraints: [greater_than: 0] }
  tosca.datatypes.nfv.L3ProtocolData:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string, required: false }
      ip_version: { type: string, constraints: [valid_values: [ipv4, ipv6]] }
      cidr: { type: string }
      ip_allocation_pools: { type: list, required: false, entry_schema: { type: tosca.datatypes.nfv.IpAllocationPool } }
      gateway_ip: { type: string, required: false }
      dhcp_enabled: { type: boolean, required: false }
      ipv6_address_mode:
        type: string
        required: false
        constraints: [valid_values: [slaac, dhcpv6-stateful, dhcpv6-stateless]]
  tosca.datatypes.nfv.IpAllocationPool:
    derived_from: tosca.datatypes.Root
    properties: { start_ip_address: { type: string }, end_ip_address: { type: string } }
  tosca.datatypes.nfv.InstantiationLevel:
    derived_from: tosca.datatypes.Root
    properties:
      description: { type: string }
      scale_info: { type: map, required: false, entry_schema: { type: tosca.datatypes.nfv.ScaleInfo } }
  tosca.datatypes.nfv.VduLevel:
    derived_from: tosca.datatypes.Root
    properties: { number_of_instances: { type: integer, constraints: [greater_or_equal: 0] } }
  tosca.datatypes.nfv.VnfLcmOperationsConfiguration:
    derived_from: tosca.datatypes.Root
    properties:
      instantiate: { type: tosca.datatypes.nfv.VnfInstantiateOperationConfiguration, required: false }
      scale: { type: tosca.datatypes.nfv.VnfScaleOperationConfiguration, required: false }
      scale_to_level: { type: tosca.datatypes.nfv.VnfScaleToLevelOperationConfiguration, required: false }
      change_flavour: { type: tosca.datatypes.nfv.VnfChangeFlavourOperationConfiguration, required: false }
      heal: { type: tosca.datatypes.nfv.VnfHealOperationConfiguration, required: false }
      terminate: { type: tosca.datatypes.nfv.VnfTerminateOperationConfiguration, required: false }
      operate: { type: tosca.datatypes.nfv.VnfOperateOperationConfiguration, required: false }
      change_ext_connectivity:
        type: tosca.datatypes.nfv.VnfChangeExtConnectivityOperationConfiguration
        required: false
  tosca.datatypes.nfv.VnfInstantiateOperationConfiguration: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VnfScaleOperationConfiguration:
    derived_from: tosca.datatypes.Root
    properties: { scaling_by_more_than_one_step_supported: { type: boolean, required: false, default: false } }
  tosca.datatypes.nfv.VnfScaleToLevelOperationConfiguration:
    derived_from: tosca.datatypes.Root
    properties: { arbitrary_target_levels_supported: { type: boolean } }
  tosca.datatypes.nfv.VnfHealOperationConfiguration:
    derived_from: tosca.datatypes.Root
    properties: { causes: { type: list, required: false, entry_schema: { type: string } } }
  tosca.datatypes.nfv.VnfTerminateOperationConfiguration:
    derived_from: tosca.datatypes.Root
    properties:
      min_graceful_termination_timeout: { type: scalar-unit.time }
      max_recommended_graceful_termination_timeout: { type: scalar-unit.time, required: false }
  tosca.datatypes.nfv.VnfOperateOperationConfiguration:
    derived_from: tosca.datatypes.Root
    properties:
      min_graceful_stop_timeout: { type: scalar-unit.time }
      max_recommended_graceful_stop_timeout: { type: scalar-unit.time, required: false }
  tosca.datatypes.nfv.ScaleInfo:
    derived_from: tosca.datatypes.Root
    properties: { scale_level: { type: integer, constraints: [greater_or_equal: 0] } }
  tosca.datatypes.nfv.ScalingAspect:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string }
      description: { type: string }
      max_scale_level: { type: integer, constraints: [greater_or_equal: 0] }
      step_deltas: { type: list, required: false, entry_schema: { type: string } }
  tosca.datatypes.nfv.LinkBitrateRequirements:
    derived_from: tosca.datatypes.Root
    properties:
      root: { type: integer, constraints: [greater_or_equal: 0] }
      leaf: { type: integer, required: false, constraints: [greater_or_equal: 0] }
  tosca.datatypes.nfv.Qos:
    derived_from: tosca.datatypes.Root
    properties:
      latency: { type: scalar-unit.time, constraints: [greater_than: 0 s] }
      packet_delay_variation: { type: scalar-unit.time, constraints: [greater_or_equal: 0 s] }
      packet_loss_ratio: { type: float, required: false, constraints: [in_range: [0.0, 1.0]] }
  tosca.datatypes.nfv.VnfConfigurableProperties:
    derived_from: tosca.datatypes.Root
    properties:
      is_autoscale_enabled: { type: boolean, required: false }
      is_autoheal_enabled: { type: boolean, required: false }
  tosca.datatypes.nfv.VnfAdditionalConfigurableProperties: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VnfInfoModifiableAttributes: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VnfInfoModifiableAttributesExtensions: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VnfInfoModifiableAttributesMetadata: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.CpProtocolData:
    derived_from: tosca.datatypes.Root
    properties:
      associated_layer_protocol:
        type: string
        constraints: [valid_values: [ethernet, mpls, odu2, ipv4, ipv6, pseudo-wire]]
      address_data: { type: list, entry_schema: { type: tosca.datatypes.nfv.AddressData }, required: false }
  tosca.datatypes.nfv.LogicalNodeData:
    derived_from: tosca.datatypes.Root
    properties: { logical_node_requirements: { type: map, required: false, entry_schema: { type: string } } }
  tosca.datatypes.nfv.SwImageData:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string }
      version: { type: string }
      checksum: { type: string }
      container_format: { type: string, constraints: [valid_values: [aki, ami, ari, bare, docker, ova, ovf]] }
      disk_format: { type: string, constraints: [valid_values: [aki, ami, ari, iso, qcow2, raw, vdi, vhd, vhdx, vmdk]] }
      min_disk: { type: scalar-unit.size }
      min_ram: { type: scalar-unit.size, required: false }
      size: { type: scalar-unit.size }
      operating_system: { type: string, required: false }
      supported_virtualisation_environments: { type: list, required: false, entry_schema: { type: string } }
  tosca.datatypes.nfv.VirtualBlockStorageData:
    derived_from: tosca.datatypes.Root
    properties:
      size_of_storage: { type: scalar-unit.size }
      vdu_storage_requirements: { type: map, required: false, entry_schema: { type: string } }
      rdma_enabled: { type: boolean, required: false, default: false }
  tosca.datatypes.nfv.VirtualObjectStorageData:
    derived_from: tosca.datatypes.Root
    properties: { max_size_of_storage: { type: scalar-unit.size, required: false } }
  tosca.datatypes.nfv.VirtualFileStorageData:
    derived_from: tosca.datatypes.Root
    properties: { size_of_storage: { type: scalar-unit.size }, file_system_protocol: { type: string } }
  tosca.datatypes.nfv.VirtualLinkBitrateLevel:
    derived_from: tosca.datatypes.Root
    properties: { bitrate_requirements: { type: tosca.datatypes.nfv.LinkBitrateRequirements } }
  tosca.datatypes.nfv.VnfOperationAdditionalParameters: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VnfChangeFlavourOperationConfiguration: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VnfChangeExtConnectivityOperationConfiguration: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VnfMonitoringParameter:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string }
      performance_metric:
        type: string
        constraints: [valid_values: [v_cpu_usage_mean_vnf, v_cpu_usage_peak_vnf, v_memory_usage_mean_vnf, v_memory_usage_peak_vnf, v_disk_usage_mean_vnf, v_disk_usage_peak_vnf, byte_incoming_vnf_ext_cp, byte_outgoing_vnf_ext_cp, packet_incoming_vnf_ext_cp, packet_outgoing_vnf_ext_cp]]
      collection_period: { type: scalar-unit.time, required: false, constraints: [greater_than: 0 s] }
  tosca.datatypes.nfv.VnfcMonitoringParameter:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string }
      performance_metric:
        type: string
        constraints: [valid_values: [v_cpu_usage_mean_vnf, v_cpu_usage_peak_vnf, v_memory_usage_mean_vnf, v_memory_usage_peak_vnf, v_disk_usage_mean_vnf, v_disk_usage_peak_vnf, byte_incoming_vnf_int_cp, byte_outgoing_vnf_int_cp, packet_incoming_vnf_int_cp, packet_outgoing_vnf_int_cp]]
      collection_period: { type: scalar-unit.time, required: false, constraints: [greater_than: 0 s] }
  tosca.datatypes.nfv.VirtualLinkMonitoringParameter:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string }
      performance_metric:
        type: string
        constraints: [valid_values: [packet_outgoing_virtual_link, packet_incoming_virtual_link]]
      collection_period: { type: scalar-unit.time, required: false, constraints: [greater_than: 0 s] }
  tosca.datatypes.nfv.InterfaceDetails:
    derived_from: tosca.datatypes.Root
    properties:
      uri_components: { type: tosca.datatypes.nfv.UriComponents, required: false }
      interface_specific_data: { type: map, required: false, entry_schema: { type: string } }
  tosca.datatypes.nfv.UriComponents:
    derived_from: tosca.datatypes.Root
    properties:
      scheme: { type: string }
      authority: { type: tosca.datatypes.nfv.UriAuthority, required: false }
      path: { type: string, required: false }
      query: { type: string, required: false }
      fragment: { type: string, required: false }
  tosca.datatypes.nfv.UriAuthority:
    derived_from: tosca.datatypes.Root
    properties:
      user_info: { type: string, required: false }
      host: { type: string, required: false }
      port: { type: string, required: false }
  tosca.datatypes.nfv.VnfProfile:
    derived_from: tosca.datatypes.Root
    properties:
      instantiation_level: { type: string, required: false }
      min_number_of_instances: { type: integer, constraints: [greater_or_equal: 0] }
      max_number_of_instances: { type: integer, constraints: [greater_or_equal: 0] }

artifact_types:
  tosca.artifacts.nfv.SwImage: { derived_from: tosca.artifacts.Deployment.Image }
  tosca.artifacts.Implementation.nfv.Mistral:
    derived_from: tosca.artifacts.Implementation
    mime_type: application/x-yaml
    file_ext: [yaml]

capability_types:
  tosca.capabilities.nfv.VirtualBindable: { derived_from: tosca.capabilities.Node }
  tosca.capabilities.nfv.VirtualLinkable: { derived_from: tosca.capabilities.Root }
  tosca.capabilities.nfv.VirtualCompute:
    derived_from: tosca.capabilities.Node
    properties:
      logical_node: { type: map, required: false, entry_schema: { type: tosca.datatypes.nfv.LogicalNodeData } }
      requested_additional_capabilities:
        type: map
        required: false
        entry_schema: { type: tosca.datatypes.nfv.RequestedAdditionalCapability }
      compute_requirements: { type: map, required: false, entry_schema: { type: string } }
      virtual_memory: { type: tosca.datatypes.nfv.VirtualMemory }
      virtual_cpu: { type: tosca.datatypes.nfv.VirtualCpu }
      virtual_local_storage:
        type: list
        required: false
        entry_schema: { type: tosca.datatypes.nfv.VirtualBlockStorageData }
  tosca.capabilities.nfv.VirtualStorage: { derived_from: tosca.capabilities.Root }

interface_types:
  tosca.interfaces.nfv.Vnflcm:
    derived_from: tosca.interfaces.Root
    instantiate: {}
    instantiate_start: {}
    instantiate_end: {}
    terminate: {}
    terminate_start: {}
    terminate_end: {}
    modify_information: {}
    modify_information_start: {}
    modify_information_end: {}
    change_flavour: {}
    change_flavour_start: {}
    change_flavour_end: {}
    change_external_connectivity: {}
    change_external_connectivity_start: {}
    change_external_connectivity_end: {}
    operate: {}
    operate_start: {}
    operate_end: {}
    heal: {}
    heal_start: {}
    heal_end: {}
    scale: {}
    scale_start: {}
    scale_end: {}
    scale_to_level: {}
    scale_to_level_start: {}
    scale_to_level_end: {}

relationship_types:
  tosca.relationships.nfv.VirtualBindsTo:
    derived_from: tosca.relationships.DependsOn
    valid_target_types: [tosca.capabilities.nfv.VirtualBindable]
  tosca.relationships.nfv.VirtualLinksTo:
    derived_from: tosca.relationships.DependsOn
    valid_target_types: [tosca.capabilities.nfv.VirtualLinkable]
  tosca.relationships.nfv.AttachesTo:
    derived_from: tosca.relationships.Root
    valid_target_types: [tosca.capabilities.nfv.VirtualStorage]

node_types:
  tosca.nodes.nfv.VNF:
    description: "A virtual network function, as its descriptor presents it"
    derived_from: tosca.nodes.Root
    properties:
      descriptor_id: { type: string }
      descriptor_version: { type: string }
      provider: { type: string }
      product_name: { type: string }
      software_version: { type: string }
      product_info_name: { type: string, required: false }
      product_info_description: { type: string, required: false }
      vnfm_info: { type: list, entry_schema: { type: string } }
      localization_languages: { type: list, required: false, entry_schema: { type: string } }
      default_localization_language: { type: string, required: false }
      lcm_operations_configuration: { type: tosca.datatypes.nfv.VnfLcmOperationsConfiguration, required: false }
      monitoring_parameters:
        type: list
        entry_schema: { type: tosca.datatypes.nfv.VnfMonitoringParameter }
        required: false
      flavour_id: { type: string }
      flavour_description: { type: string }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [0, 1]
    interfaces: { Vnflcm: { type: tosca.interfaces.nfv.Vnflcm } }
  tosca.nodes.nfv.VnfExtCp:
    description: A connection point that a VNF offers to the outside
    derived_from: tosca.nodes.nfv.Cp
    properties:
      virtual_network_interface_requirements:
        type: list
        required: false
        entry_schema: { type: tosca.datatypes.nfv.VirtualNetworkInterfaceRequirements }
    requirements:
      - external_virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
      - internal_virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
  tosca.nodes.nfv.Vdu.Compute:
    description: A virtual machine of a VNF
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string }
      description: { type: string }
      boot_order: { type: list, required: false, entry_schema: { type: string } }
      nfvi_constraints: { type: list, required: false, entry_schema: { type: string } }
      monitoring_parameters:
        type: list
        required: false
        entry_schema: { type: tosca.datatypes.nfv.VnfcMonitoringParameter }
      vdu_profile: { type: tosca.datatypes.nfv.VduProfile }
      sw_image_data: { type: tosca.datatypes.nfv.SwImageData, required: false }
      boot_data: { type: string, required: false }
    capabilities:
      virtual_compute: { type: tosca.capabilities.nfv.VirtualCompute, occurrences: [1, 1] }
      virtual_binding: { type: tosca.capabilities.nfv.VirtualBindable, occurrences: [1, UNBOUNDED] }
    requirements:
      - virtual_storage:
          capability: tosca.capabilities.nfv.VirtualStorage
          relationship: tosca.relationships.nfv.AttachesTo
          occurrences: [0, UNBOUNDED]
  tosca.nodes.nfv.Vdu.VirtualBlockStorage:
    description: A block volume of a VNF
    derived_from: tosca.nodes.Root
    properties:
      virtual_block_storage_data: { type: tosca.datatypes.nfv.VirtualBlockStorageData }
      sw_image_data: { type: tosca.datatypes.nfv.SwImageData, required: false }
    capabilities: { virtual_storage: { type: tosca.capabilities.nfv.VirtualStorage } }
  tosca.nodes.nfv.Vdu.VirtualObjectStorage:
    description: An object store of a VNF
    derived_from: tosca.nodes.Root
    properties: { virtual_object_storage_data: { type: tosca.datatypes.nfv.VirtualObjectStorageData } }
    capabilities: { virtual_storage: { type: tosca.capabilities.nfv.VirtualStorage } }
  tosca.nodes.nfv.Vdu.VirtualFileStorage:
    description: A shared file system of a VNF
    derived_from: tosca.nodes.Root
    properties: { virtual_file_storage_data: { type: tosca.datatypes.nfv.VirtualFileStorageData } }
    capabilities: { virtual_storage: { type: tosca.capabilities.nfv.VirtualStorage } }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
  tosca.nodes.nfv.Cp:
    description: The ancestor of every connection point
    derived_from: tosca.nodes.Root
    properties:
      layer_protocols:
        type: list
        entry_schema: { type: string, constraints: [valid_values: [ethernet, mpls, odu2, ipv4, ipv6, pseudo-wire]] }
      role: { type: string, required: false, constraints: [valid_values: [root, leaf]] }
      description: { type: string, required: false }
      protocol: { type: list, required: false, entry_schema: { type: tosca.datatypes.nfv.CpProtocolData } }
      trunk_mode: { type: boolean, required: false }
  tosca.nodes.nfv.VduCp:
    description: A network port of a virtual machine
    derived_from: tosca.nodes.nfv.Cp
    properties:
      bitrate_requirement: { type: integer, required: false, constraints: [greater_or_equal: 0] }
      virtual_network_interface_requirements:
        type: list
        required: false
        entry_schema: { type: tosca.datatypes.nfv.VirtualNetworkInterfaceRequirements }
      order: { type: integer, required: false, constraints: [greater_or_equal: 0] }
      vnic_type: { type: string, required: false, constraints: [valid_values: [normal, virtio, direct-physical]] }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
      - virtual_binding:
          capability: tosca.capabilities.nfv.VirtualBindable
          relationship: tosca.relationships.nfv.VirtualBindsTo
          node: tosca.nodes.nfv.Vdu.Compute
  tosca.nodes.nfv.VnfVirtualLink:
    description: A network inside a VNF
    derived_from: tosca.nodes.Root
    properties:
      connectivity_type: { type: tosca.datatypes.nfv.ConnectivityType }
      description: { type: string, required: false }
      test_access:
        type: list
        required: false
        entry_schema: { type: string, constraints: [valid_values: [passive_monitoring, active_loopback]] }
      vl_profile: { type: tosca.datatypes.nfv.VlProfile }
      monitoring_parameters:
        type: list
        required: false
        entry_schema: { type: tosca.datatypes.nfv.VirtualLinkMonitoringParameter }
    capabilities: { virtual_linkable: { type: tosca.capabilities.nfv.VirtualLinkable } }

group_types:
  tosca.groups.nfv.PlacementGroup:
    derived_from: tosca.groups.Root
    properties: { description: { type: string } }
    members: [tosca.nodes.nfv.Vdu.Compute, tosca.nodes.nfv.VnfVirtualLink]

policy_types:
  tosca.policies.nfv.InstantiationLevels:
    derived_from: tosca.policies.Root
    properties:
      levels: { type: map, entry_schema: { type: tosca.datatypes.nfv.InstantiationLevel } }
      default_level: { type: string, required: false }
  tosca.policies.nfv.VduInstantiationLevels:
    derived_from: tosca.policies.Root
    properties: { levels: { type: map, entry_schema: { type: tosca.datatypes.nfv.VduLevel } } }
    targets: [tosca.nodes.nfv.Vdu.Compute]
  tosca.policies.nfv.VirtualLinkInstantiationLevels:
    derived_from: tosca.policies.Root
    properties: { levels: { type: map, entry_schema: { type: tosca.datatypes.nfv.VirtualLinkBitrateLevel } } }
    targets: [tosca.nodes.nfv.VnfVirtualLink]
  tosca.policies.nfv.ScalingAspects:
    derived_from: tosca.policies.Root
    properties: { aspects: { type: map, entry_schema: { type: tosca.datatypes.nfv.ScalingAspect } } }
  tosca.policies.nfv.VduScalingAspectDeltas:
    derived_from: tosca.policies.Root
    properties:
      aspect: { type: string }
      deltas: { type: map, entry_schema: { type: tosca.datatypes.nfv.VduLevel } }
    targets: [tosca.nodes.nfv.Vdu.Compute]
  tosca.policies.nfv.VirtualLinkBitrateScalingAspectDeltas:
    derived_from: tosca.policies.Root
    properties:
      aspect: { type: string }
      deltas: { type: map, entry_schema: { type: tosca.datatypes.nfv.VirtualLinkBitrateLevel } }
    targets: [tosca.nodes.nfv.VnfVirtualLink]
  tosca.policies.nfv.VduInitialDelta:
    derived_from: tosca.policies.Root
    properties: { initial_delta: { type: tosca.datatypes.nfv.VduLevel } }
    targets: [tosca.nodes.nfv.Vdu.Compute]
  tosca.policies.nfv.VirtualLinkBitrateInitialDelta:
    derived_from: tosca.policies.Root
    properties: { initial_delta: { type: tosca.datatypes.nfv.VirtualLinkBitrateLevel } }
    targets: [tosca.nodes.nfv.VnfVirtualLink]
  tosca.policies.nfv.AffinityRule:
    derived_from: tosca.policies.Placement
    properties: { scope: { type: string, constraints: [valid_values: [nfvi_node, zone, zone_group, nfvi_pop]] } }
    targets: [tosca.nodes.nfv.Vdu.Compute, tosca.nodes.nfv.VnfVirtualLink, tosca.groups.nfv.PlacementGroup]
  tosca.policies.nfv.AntiAffinityRule:
    derived_from: tosca.policies.Placement
    properties: { scope: { type: string, constraints: [valid_values: [nfvi_node, zone, zone_group, nfvi_pop]] } }
    targets: [tosca.nodes.nfv.Vdu.Compute, tosca.nodes.nfv.VnfVirtualLink, tosca.groups.nfv.PlacementGroup]
  tosca.policies.nfv.SecurityGroupRule:
    derived_from: tosca.policies.Root
    properties:
      description: { type: string, required: false }
      direction: { type: string, required: false, constraints: [valid_values: [ingress, egress]], default: ingress }
      ether_type: { type: string, required: false, constraints: [valid_values: [ipv4, ipv6]], default: ipv4 }
      protocol:
        type: string
        required: false
        constraints: [valid_values: [hopopt, icmp, igmp, ggp, ipv4, st, tcp, cbt, egp, igp, bbn_rcc_mon, nvp_ii, pup, argus, emcon, xnet, chaos, udp, mux, dcn_meas, hmp, prm, xns_idp, trunk_1, trunk_2, leaf_1, leaf_2, rdp, irtp, iso_tp4, netblt, mfe_nsp, merit_inp, dccp, 3pc, idpr, xtp, ddp, idpr_cmtp, tp++, il, ipv6, sdrp, ipv6_route, ipv6_frag, idrp, rsvp, gre, dsr, bna, esp, ah, i_nlsp, swipe, narp, mobile, tlsp, skip, ipv6_icmp, ipv6_no_nxt, ipv6_opts, cftp, sat_expak, kryptolan, rvd, ippc, sat_mon, visa, ipcv, cpnx, cphb, wsn, pvp, br_sat_mon, sun_nd, wb_mon, wb_expak, iso_ip, vmtp, secure_vmtp, vines, ttp, iptm, nsfnet_igp, dgp, tcf, eigrp, ospfigp, sprite_rpc, larp, mtp, ax.25, ipip, micp, scc_sp, etherip, encap, gmtp, ifmp, pnni, pim, aris, scps, qnx, a/n, ip_comp, snp, compaq_peer, ipx_in_ip, vrrp, pgm, l2tp, ddx, iatp, stp, srp, uti, smp, sm, ptp, isis, fire, crtp, crudp, sscopmce, iplt, sps, pipe, sctp, fc, rsvp_e2e_ignore, mobility, udp_lite, mpls_in_ip, manet, hip, shim6, wesp, rohc]]
        default: tcp
      port_range_min:
        type: integer
        required: false
        constraints: [greater_or_equal: 0, less_or_equal: 65535]
        default: 0
      port_range_max:
        type: integer
        required: false
        constraints: [greater_or_equal: 0, less_or_equal: 65535]
        default: 65535
    targets: [tosca.nodes.nfv.VduCp, tosca.nodes.nfv.VnfExtCp]
  tosca.policies.nfv.SupportedVnfInterface:
    derived_from: tosca.policies.Root
    properties:
      interface_name: { type: string, constraints: [valid_values: [vnf_indicator, vnf_configuration]] }
      details: { type: tosca.datatypes.nfv.InterfaceDetails, required: false }
    targets: [tosca.nodes.nfv.VnfExtCp, tosca.nodes.nfv.VduCp]
