# The common and VNFD types of ETSI GS NFV-SOL 001 V2.7.1 that differ from the version before.
# The facts are ETSI's; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_2
metadata: { template_name: ETSI SOL001 }

data_types:
  tosca.datatypes.nfv.L2ProtocolData:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string, required: false }
      network_type: { type: string, required: false, constraints: [valid_values: [flat, vlan, vxlan, gre]] }
      vlan_transparent: { type: boolean, required: false, default: false }
      mtu: { type: integer, required: false, constraints: [greater_than: 0] }
      segmentation_id: { type: string, required: false }
  tosca.datatypes.nfv.VnfConfigurableProperties:
    derived_from: tosca.datatypes.Root
    properties:
      is_autoscale_enabled: { type: boolean, required: false }
      is_autoheal_enabled: { type: boolean, required: false }
      vnfm_interface_info: { type: tosca.datatypes.nfv.VnfmInterfaceInfo, required: false }
      vnfm_oauth_server_info: { type: tosca.datatypes.nfv.OauthServerInfo, required: false }
      vnf_oauth_server_info: { type: tosca.datatypes.nfv.OauthServerInfo, required: false }
  tosca.datatypes.nfv.VnfAdditionalConfigurableProperties:
    derived_from: tosca.datatypes.Root
    properties: { is_writable_anytime: { type: boolean, required: false, default: false } }
  tosca.datatypes.nfv.SwImageData:
    derived_from: tosca.datatypes.Root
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
  tosca.datatypes.nfv.VnfcMonitoringParameter:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string }
      performance_metric:
        type: string
        constraints: [valid_values: [v_cpu_usage_mean_vnf, v_cpu_usage_peak_vnf, v_memory_usage_mean_vnf, v_memory_usage_peak_vnf, v_disk_usage_mean_vnf, v_disk_usage_peak_vnf, byte_incoming_vnf_int_cp, byte_outgoing_vnf_int_cp, packet_incoming_vnf_int_cp, packet_outgoing_vnf_int_cp, v_cpu_usage_mean, v_cpu_usage_peak, v_memory_usage_mean, v_memory_usage_peak, v_disk_usage_mean, v_disk_usage_peak, v_net_byte_incoming, v_net_byte_outgoing, v_net_packet_incoming, v_net_packet_outgoing, usage_mean_vStorage, usage_peak_vStorage]]
      collection_period: { type: scalar-unit.time, required: false, constraints: [greater_than: 0 s] }
  tosca.datatypes.nfv.VirtualLinkMonitoringParameter:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string }
      performance_metric:
        type: string
        constraints: [valid_values: [byte_incoming, byte_outgoing, packet_incoming, packet_outgoing]]
      collection_period: { type: scalar-unit.time, required: false, constraints: [greater_than: 0 s] }
  tosca.datatypes.nfv.VnfmInterfaceInfo:
    derived_from: tosca.datatypes.Root
    properties:
      interface_name: { type: string, constraints: [valid_values: [vnf_lcm, vnf_pm, vnf_fm]] }
      details: { type: tosca.datatypes.nfv.InterfaceDetails, required: false }
      credentials: { type: map, required: false, entry_schema: { type: string } }
  tosca.datatypes.nfv.OauthServerInfo: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.BootData:
    derived_from: tosca.datatypes.Root
    properties:
      vim_specific_properties: { type: tosca.datatypes.nfv.BootDataVimSpecificProperties, required: false }
      kvp_data: { type: tosca.datatypes.nfv.KvpData, required: false }
      content_or_file_data: { type: tosca.datatypes.nfv.ContentOrFileData, required: false }
  tosca.datatypes.nfv.KvpData:
    derived_from: tosca.datatypes.Root
    properties: { data: { type: map, required: false, entry_schema: { type: string } } }
  tosca.datatypes.nfv.ContentOrFileData:
    derived_from: tosca.datatypes.Root
    properties:
      data: { type: map, required: false, entry_schema: { type: string } }
      content: { type: string, required: false }
      source_path: { type: string, required: false }
      destination_path: { type: string, required: false }
  tosca.datatypes.nfv.BootDataVimSpecificProperties:
    derived_from: tosca.datatypes.Root
    properties: { vim_type: { type: string }, properties: { type: map, entry_schema: { type: string } } }

capability_types:
  tosca.capabilities.nfv.Forwarding: { derived_from: tosca.capabilities.Root }

interface_types:
  tosca.interfaces.nfv.VnfIndicator: { derived_from: tosca.interfaces.Root }

relationship_types:
  tosca.relationships.nfv.ForwardTo:
    derived_from: tosca.relationships.Root
    valid_target_types: [tosca.capabilities.nfv.Forwarding]
  tosca.relationships.nfv.VipVirtualLinksTo:
    derived_from: tosca.relationships.DependsOn
    valid_target_types: [tosca.capabilities.nfv.VirtualLinkable]

node_types:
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
          occurrences: [0, 1]
      - internal_virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [1, 1]
  tosca.nodes.nfv.Vdu.Compute:
    description: A virtual machine of a VNF
    derived_from: tosca.nodes.Root
    properties:
      name: { type: string }
      description: { type: string }
      boot_order: { type: boolean, required: false }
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
  tosca.nodes.nfv.Vdu.VirtualFileStorage:
    description: A shared file system of a VNF
    derived_from: tosca.nodes.Root
    properties: { virtual_file_storage_data: { type: tosca.datatypes.nfv.VirtualFileStorageData } }
    capabilities: { virtual_storage: { type: tosca.capabilities.nfv.VirtualStorage } }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [1, 1]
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
      vnic_type:
        type: string
        required: false
        constraints: [valid_values: [normal, macvtap, direct, baremetal, virtio-forwarder, direct-physical, smart-nic]]
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [0, 1]
      - virtual_binding:
          capability: tosca.capabilities.nfv.VirtualBindable
          relationship: tosca.relationships.nfv.VirtualBindsTo
          node: tosca.nodes.nfv.Vdu.Compute
          occurrences: [1, 1]
  tosca.nodes.nfv.VipCp:
    description: A virtual address that several ports share
    derived_from: tosca.nodes.nfv.Cp
    properties: { vip_function: { type: string, constraints: [valid_values: [high_availability, load_balance]] } }
    requirements:
      - target:
          capability: tosca.capabilities.Node
          relationship: tosca.relationships.DependsOn
          occurrences: [1, UNBOUNDED]
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VipVirtualLinksTo
          occurrences: [1, 1]

policy_types:
  tosca.policies.nfv.Abstract.SecurityGroupRule:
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
  tosca.policies.nfv.SecurityGroupRule:
    derived_from: tosca.policies.nfv.Abstract.SecurityGroupRule
    targets: [tosca.nodes.nfv.VduCp, tosca.nodes.nfv.VnfExtCp]
