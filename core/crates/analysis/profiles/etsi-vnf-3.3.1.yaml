# The common and VNFD types of ETSI GS NFV-SOL 001 V3.3.1 that differ from the version before.
# The facts are ETSI's; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_3
metadata: { template_name: ETSI SOL001 }

data_types:
  tosca.datatypes.nfv.VnfProfile:
    derived_from: tosca.datatypes.Root
    properties:
      instantiation_level: { type: string, required: false }
      min_number_of_instances: { type: integer, constraints: [greater_or_equal: 0] }
      max_number_of_instances: { type: integer, constraints: [greater_or_equal: 0] }
      service_availability_level: { type: integer, required: false, constraints: [greater_or_equal: 1] }
  tosca.datatypes.nfv.VirtualMemory:
    derived_from: tosca.datatypes.Root
    properties:
      virtual_mem_size: { type: scalar-unit.size }
      virtual_mem_oversubscription_policy: { type: string, required: false }
      vdu_mem_requirements: { type: map, required: false, entry_schema: { type: string } }
      numa_enabled: { type: boolean, default: false }
  tosca.datatypes.nfv.L2ProtocolData:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string, required: false }
      network_type: { type: string, required: false, constraints: [valid_values: [flat, vlan, vxlan, gre]] }
      vlan_transparent: { type: boolean, default: false }
      mtu: { type: integer, required: false, constraints: [greater_than: 0] }
      segmentation_id: { type: string, required: false }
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
      change_current_package:
        type: tosca.datatypes.nfv.VnfChangeCurrentPackageOperationConfiguration
        required: false
      create_snapshot: { type: tosca.datatypes.nfv.VnfCreateSnapshotOperationConfiguration, required: false }
      revert_to_snapshot: { type: tosca.datatypes.nfv.VnfRevertToSnapshotOperationConfiguration, required: false }
  tosca.datatypes.nfv.VnfScaleOperationConfiguration:
    derived_from: tosca.datatypes.Root
    properties: { scaling_by_more_than_one_step_supported: { type: boolean, default: false } }
  tosca.datatypes.nfv.VnfAdditionalConfigurableProperties:
    derived_from: tosca.datatypes.Root
    properties: { is_writable_anytime: { type: boolean, default: true } }
  tosca.datatypes.nfv.VirtualBlockStorageData:
    derived_from: tosca.datatypes.Root
    properties:
      size_of_storage: { type: scalar-unit.size, constraints: [greater_or_equal: 0 B] }
      vdu_storage_requirements: { type: map, required: false, entry_schema: { type: string } }
      rdma_enabled: { type: boolean, default: false }
  tosca.datatypes.nfv.VnfPackageChangeSelector:
    derived_from: tosca.datatypes.Root
    properties:
      source_descriptor_id: { type: string }
      destination_descriptor_id: { type: string }
      source_flavour_id: { type: string }
  tosca.datatypes.nfv.VnfPackageChangeComponentMapping:
    derived_from: tosca.datatypes.Root
    properties:
      component_type:
        type: string
        constraints: [valid_values: [vdu, cp, virtual_link, virtual_storage, deployment_flavour, instantiation_level, scaling_aspect]]
      source_id: { type: string }
      destination_id: { type: string }
      description: { type: string, required: false }
  tosca.datatypes.nfv.VnfChangeCurrentPackageOperationConfiguration: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VnfCreateSnapshotOperationConfiguration: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.VnfRevertToSnapshotOperationConfiguration: { derived_from: tosca.datatypes.Root }

artifact_types:
  tosca.artifacts.nfv.SwImage:
    derived_from: tosca.artifacts.Deployment.Image
    properties:
      name: { type: string }
      version: { type: string }
      provider: { type: string, required: false }
      checksum: { type: tosca.datatypes.nfv.ChecksumData }
      container_format: { type: string, constraints: [valid_values: [aki, ami, ari, bare, docker, ova, ovf]] }
      disk_format: { type: string, constraints: [valid_values: [aki, ami, ari, iso, qcow2, raw, vdi, vhd, vhdx, vmdk]] }
      min_disk: { type: scalar-unit.size, constraints: [greater_or_equal: 0 B] }
      min_ram: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 B] }
      size: { type: scalar-unit.size }
      operating_system: { type: string, required: false }
      supported_virtualisation_environments: { type: list, required: false, entry_schema: { type: string } }

interface_types:
  tosca.interfaces.nfv.Vnflcm:
    derived_from: tosca.interfaces.Root
    operations:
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
      heal:
        inputs:
          cause: { type: string, required: false }
          vnfc_instance_ids: { type: list, entry_schema: { type: string }, required: false }
      heal_start: {}
      heal_end: {}
      scale:
        inputs:
          type: { type: string, constraints: [valid_values: [scale_out, scale_in]] }
          aspect: { type: string }
          number_of_steps: { type: integer, constraints: [greater_than: 0], default: 1 }
      scale_start: {}
      scale_end: {}
      scale_to_level:
        inputs:
          instantiation_level: { type: string, required: false }
          scale_info: { type: map, required: false, entry_schema: { type: tosca.datatypes.nfv.ScaleInfo } }
      scale_to_level_start: {}
      scale_to_level_end: {}
      create_snapshot: {}
      create_snapshot_start: {}
      create_snapshot_end: {}
      revert_to_snapshot: {}
      revert_to_snapshot_start: {}
      revert_to_snapshot_end: {}
      change_current_package: {}
      change_current_package_start: {}
      change_current_package_end: {}
    notifications:
      change_current_package_notification: {}
      change_current_package_start_notification: {}
      change_current_package_end_notification: {}
  tosca.interfaces.nfv.ChangeCurrentVnfPackage: { derived_from: tosca.interfaces.Root, operations: {} }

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
      vnfm_info:
        type: list
        entry_schema:
          type: string
          constraints: [pattern: "(^etsivnfm:v[0-9]?[0-9]\\.[0-9]?[0-9]\\.[0-9]?[0-9]$)|(^[0-9]+:[a-zA-Z0-9.-]+$)"]
      localization_languages: { type: list, required: false, entry_schema: { type: string } }
      default_localization_language: { type: string, required: false }
      lcm_operations_configuration: { type: tosca.datatypes.nfv.VnfLcmOperationsConfiguration, required: false }
      monitoring_parameters:
        type: list
        entry_schema: { type: tosca.datatypes.nfv.VnfMonitoringParameter }
        required: false
      flavour_id: { type: string }
      flavour_description: { type: string }
      vnf_profile: { type: tosca.datatypes.nfv.VnfProfile, required: false }
    attributes: { scale_status: { type: map, entry_schema: { type: tosca.datatypes.nfv.ScaleInfo } } }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [0, 1]
    interfaces: { Vnflcm: { type: tosca.interfaces.nfv.Vnflcm } }
  tosca.nodes.nfv.Vdu.Compute:
    description: A virtual machine of a VNF
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string }
      description: { type: string }
      boot_order: { type: boolean, default: false }
      nfvi_constraints: { type: map, required: false, entry_schema: { type: string } }
      monitoring_parameters:
        type: list
        required: false
        entry_schema: { type: tosca.datatypes.nfv.VnfcMonitoringParameter }
      vdu_profile: { type: tosca.datatypes.nfv.VduProfile }
      sw_image_data: { type: tosca.datatypes.nfv.SwImageData, required: false }
      boot_data: { type: tosca.datatypes.nfv.BootData, required: false }
    capabilities:
      virtual_compute: { type: tosca.capabilities.nfv.VirtualCompute, occurrences: [1, 1] }
      virtual_binding: { type: tosca.capabilities.nfv.VirtualBindable, occurrences: [1, UNBOUNDED] }
    requirements:
      - virtual_storage:
          capability: tosca.capabilities.nfv.VirtualStorage
          relationship: tosca.relationships.nfv.AttachesTo
          occurrences: [0, UNBOUNDED]

policy_types:
  tosca.policies.nfv.Abstract.SecurityGroupRule:
    derived_from: tosca.policies.Root
    properties:
      description: { type: string, required: false }
      direction: { type: string, constraints: [valid_values: [ingress, egress]], default: ingress }
      ether_type: { type: string, constraints: [valid_values: [ipv4, ipv6]], default: ipv4 }
      protocol:
        type: string
        constraints: [valid_values: [hopopt, icmp, igmp, ggp, ipv4, st, tcp, cbt, egp, igp, bbn_rcc_mon, nvp_ii, pup, argus, emcon, xnet, chaos, udp, mux, dcn_meas, hmp, prm, xns_idp, trunk_1, trunk_2, leaf_1, leaf_2, rdp, irtp, iso_tp4, netblt, mfe_nsp, merit_inp, dccp, 3pc, idpr, xtp, ddp, idpr_cmtp, tp++, il, ipv6, sdrp, ipv6_route, ipv6_frag, idrp, rsvp, gre, dsr, bna, esp, ah, i_nlsp, swipe, narp, mobile, tlsp, skip, ipv6_icmp, ipv6_no_nxt, ipv6_opts, cftp, sat_expak, kryptolan, rvd, ippc, sat_mon, visa, ipcv, cpnx, cphb, wsn, pvp, br_sat_mon, sun_nd, wb_mon, wb_expak, iso_ip, vmtp, secure_vmtp, vines, ttp, iptm, nsfnet_igp, dgp, tcf, eigrp, ospfigp, sprite_rpc, larp, mtp, ax.25, ipip, micp, scc_sp, etherip, encap, gmtp, ifmp, pnni, pim, aris, scps, qnx, a/n, ip_comp, snp, compaq_peer, ipx_in_ip, vrrp, pgm, l2tp, ddx, iatp, stp, srp, uti, smp, sm, ptp, isis, fire, crtp, crudp, sscopmce, iplt, sps, pipe, sctp, fc, rsvp_e2e_ignore, mobility, udp_lite, mpls_in_ip, manet, hip, shim6, wesp, rohc]]
        default: tcp
      port_range_min: { type: integer, constraints: [greater_or_equal: 0, less_or_equal: 65535], default: 0 }
      port_range_max: { type: integer, constraints: [greater_or_equal: 0, less_or_equal: 65535], default: 65535 }
  tosca.policies.nfv.AffinityRule:
    derived_from: tosca.policies.Placement
    properties:
      scope:
        type: string
        constraints: [valid_values: [nfvi_node, zone, zone_group, nfvi_pop, network_link_and_node]]
    targets: [tosca.nodes.nfv.Vdu.Compute, tosca.nodes.nfv.VnfVirtualLink, tosca.groups.nfv.PlacementGroup]
  tosca.policies.nfv.AntiAffinityRule:
    derived_from: tosca.policies.Placement
    properties:
      scope:
        type: string
        constraints: [valid_values: [nfvi_node, zone, zone_group, nfvi_pop, network_link_and_node]]
    targets: [tosca.nodes.nfv.Vdu.Compute, tosca.nodes.nfv.VnfVirtualLink, tosca.groups.nfv.PlacementGroup]
  tosca.policies.nfv.VnfIndicator:
    derived_from: tosca.policies.Root
    properties: { source: { type: string, constraints: [valid_values: [vnf, em, both_vnf_and_em]] } }
    targets: [tosca.nodes.nfv.VNF]
  tosca.policies.nfv.VnfPackageChange:
    derived_from: tosca.policies.Root
    properties:
      selector: { type: tosca.datatypes.nfv.VnfPackageChangeSelector }
      modification_qualifier: { type: string, constraints: [valid_values: [up, down]] }
      additional_modification_description: { type: string, required: false }
      component_mappings:
        type: list
        entry_schema: { type: tosca.datatypes.nfv.VnfPackageChangeComponentMapping }
        required: false
      destination_flavour_id: { type: string }
