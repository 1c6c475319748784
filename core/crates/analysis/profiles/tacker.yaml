# What Tacker added to the NFV profile, up to its release 10. The facts are Tacker's; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_0
metadata: { template_name: Tacker }

data_types:
  tosca.datatypes.tacker.ActionMap:
    properties:
      trigger: { type: string }
      action: { type: string }
      params: { type: map, entry_schema: { type: string }, required: false }
  tosca.datatypes.tacker.AppActionMap:
    properties:
      condition: { type: map, entry_schema: { type: string }, required: false }
      actionname: { type: string, required: false }
      cmd-action: { type: string, required: false }
  tosca.datatypes.tacker.AppInfoParams:
    properties:
      app_name: { type: string }
      app_port: { type: string }
      ssh_username: { type: string, required: false }
      ssh_password: { type: string, required: false }
      app_status: { type: tosca.dataypes.tacker.AppActionMap, required: false }
      app_memory: { type: tosca.dataypes.tacker.AppActionMap, required: false }
  tosca.datatypes.tacker.OSInfoParams:
    properties:
      os_agent_info: { type: tosca.dataypes.tacker.AppActionMap, required: false }
      os_proc_value: { type: tosca.datatypes.tacker.AppActionMap, required: false }
      os_cpu_load: { type: tosca.datatypes.tacker.AppActionMap, required: false }
      os_cpu_usage: { type: tosca.datatypes.tacker.AppActionMap, required: false }
  tosca.datatypes.tacker.AppMonitoringParams:
    properties:
      application: { type: tosca.datatypes.tacker.AppInfoParams, required: false }
      OS: { type: tosca.datatypes.tacker.OSInfoParams, required: false }
  tosca.datatypes.tacker.AppMonitoringType:
    properties:
      name: { type: string }
      zabbix_username: { type: string }
      zabbix_password: { type: string }
      zabbix_server_ip: { type: string }
      zabbix_server_port: { type: int }
      parameters: { type: tosca.datatypes.tacker.AppMonitoringParams, required: false }
  tosca.datatypes.tacker.MonitoringParams:
    properties:
      monitoring_delay: { type: int, required: false }
      count: { type: int, required: false }
      interval: { type: int, required: false }
      timeout: { type: int, required: false }
      retry: { type: int, required: false }
      port: { type: int, required: false }
  tosca.datatypes.tacker.MonitoringType:
    properties:
      name: { type: string }
      actions: { type: map }
      parameters: { type: tosca.datatypes.tacker.MonitoringParams, required: false }
  tosca.datatypes.compute_properties:
    properties:
      num_cpus: { type: integer }
      mem_size: { type: string }
      disk_size: { type: string, required: false }
      mem_page_size: { type: string, required: false }
      numa_node_count: { type: integer, constraints: [greater_or_equal: 1], required: false }
      numa_nodes: { type: map, required: false }
      cpu_allocation: { type: map, required: false }
  tosca.datatypes.tacker.VirtualIP:
    properties: { ip_address: { type: string }, mac_address: { type: string, required: false } }
  tosca.datatypes.nfv.VnfcConfigurableProperties:
    properties:
      num_cpus: { type: float, required: false }
      mem_size: { type: string, required: false }
      image: { type: string, required: false }
      command: { type: list, entry_schema: { type: string }, required: false }
      args: { type: list, entry_schema: { type: string }, required: false }
      ports: { type: list, entry_schema: { type: string }, required: false }
      config: { type: string, required: false }
  tosca.datatypes.tacker.VduReservationMetadata:
    properties: { resource_type: { type: string, default: virtual_instance }, id: { type: string } }
  tosca.nfv.datatypes.pathType:
    properties:
      forwarder: { type: string }
      capability: { type: string }
      sfc_encap: { type: boolean, required: false, default: true }
  tosca.nfv.datatypes.aclType:
    properties:
      eth_type: { type: string, required: false }
      eth_src: { type: string, required: false }
      eth_dst: { type: string, required: false }
      vlan_id: { type: integer, constraints: [in_range: [1, 4094]], required: false }
      vlan_pcp: { type: integer, constraints: [in_range: [0, 7]], required: false }
      mpls_label: { type: integer, constraints: [in_range: [16, 1048575]], required: false }
      mpls_tc: { type: integer, constraints: [in_range: [0, 7]], required: false }
      ip_dscp: { type: integer, constraints: [in_range: [0, 63]], required: false }
      ip_ecn: { type: integer, constraints: [in_range: [0, 3]], required: false }
      ip_src_prefix: { type: string, required: false }
      ip_dst_prefix: { type: string, required: false }
      ip_proto: { type: integer, constraints: [in_range: [1, 254]], required: false }
      destination_port_range: { type: string, required: false }
      source_port_range: { type: string, required: false }
      network_src_port_id: { type: string, required: false }
      network_dst_port_id: { type: string, required: false }
      network_id: { type: string, required: false }
      network_name: { type: string, required: false }
      tenant_id: { type: string, required: false }
      icmpv4_type: { type: integer, constraints: [in_range: [0, 254]], required: false }
      icmpv4_code: { type: integer, constraints: [in_range: [0, 15]], required: false }
      arp_op: { type: integer, constraints: [in_range: [1, 25]], required: false }
      arp_spa: { type: string, required: false }
      arp_tpa: { type: string, required: false }
      arp_sha: { type: string, required: false }
      arp_tha: { type: string, required: false }
      ipv6_src: { type: string, required: false }
      ipv6_dst: { type: string, required: false }
      ipv6_flabel: { type: integer, constraints: [in_range: [0, 1048575]], required: false }
      icmpv6_type: { type: integer, constraints: [in_range: [0, 255]], required: false }
      icmpv6_code: { type: integer, constraints: [in_range: [0, 7]], required: false }
      ipv6_nd_target: { type: string, required: false }
      ipv6_nd_sll: { type: string, required: false }
      ipv6_nd_tll: { type: string, required: false }
  tosca.nfv.datatypes.policyType:
    properties:
      type: { type: string, required: false, constraints: [valid_values: [ACL]] }
      criteria: { type: list, entry_schema: { type: tosca.nfv.datatypes.aclType } }
  tosca.nfv.datatypes.policyTypeV2:
    properties:
      type: { type: string, required: false, constraints: [valid_values: [ACL]] }
      criteria: { type: list, entry_schema: { type: tosca.nfv.datatypes.classifierType } }
  tosca.nfv.datatypes.classifierType:
    properties: { name: { type: string }, classifier: { type: tosca.nfv.datatypes.aclType } }

node_types:
  tosca.nodes.nfv.VDU.Tacker:
    description: A virtual machine with Tacker's settings
    derived_from: tosca.nodes.nfv.VDU
    capabilities: { nfv_compute: { type: tosca.datatypes.compute_properties } }
    properties:
      name: { type: string, required: false }
      image: { type: string, required: false }
      flavor: { type: string, required: false }
      availability_zone: { type: string, required: false }
      metadata: { type: map, entry_schema: { type: string }, required: false }
      config_drive: { type: boolean, default: false, required: false }
      placement_policy: { type: string, required: false }
      app_monitoring_policy: { type: map, required: false }
      monitoring_policy: { type: map, required: false }
      config: { type: string, required: false }
      mgmt_driver: { type: string, default: noop, required: false }
      service_type: { type: string, required: false }
      user_data: { type: string, required: false }
      user_data_format: { type: string, required: false }
      key_name: { type: string, required: false }
      vnfcs: { type: map, required: false, entry_schema: { type: tosca.datatypes.nfv.VnfcConfigurableProperties } }
      namespace: { type: string, required: false }
      mapping_ports: { type: list, required: false, entry_schema: { type: string } }
      labels: { type: list, required: false, entry_schema: { type: string } }
      reservation_metadata: { type: tosca.datatypes.tacker.VduReservationMetadata, required: false }
      maintenance: { type: boolean, required: false }
  tosca.nodes.nfv.CP.Tacker:
    description: A connection point with Tacker's settings
    derived_from: tosca.nodes.nfv.CP
    properties:
      mac_address: { type: string, required: false }
      name: { type: string, required: false }
      management: { type: boolean, required: false }
      anti_spoofing_protection: { type: boolean, required: false }
      allowed_address_pairs: { type: list, entry_schema: { type: tosca.datatypes.tacker.VirtualIP }, required: false }
      security_groups: { type: list, required: false }
      type: { type: string, required: false, constraints: [valid_values: [sriov, vnic]] }
  tosca.nodes.nfv.FP.TackerV2:
    description: A forwarding path with several classifiers
    derived_from: tosca.nodes.Root
    properties:
      id: { type: integer, required: false }
      symmetrical: { type: boolean, required: false, default: false }
      correlation: { type: string, required: false, constraints: [valid_values: [mpls, nsh]], default: mpls }
      policy: { type: tosca.nfv.datatypes.policyTypeV2, required: false }
      path: { type: list, entry_schema: { type: tosca.nfv.datatypes.pathType } }
  tosca.nodes.nfv.FP.Tacker:
    description: A forwarding path with one classifier
    derived_from: tosca.nodes.Root
    properties:
      id: { type: integer, required: false }
      symmetrical: { type: boolean, required: false, default: false }
      correlation: { type: string, required: false, constraints: [valid_values: [mpls, nsh]], default: mpls }
      policy: { type: tosca.nfv.datatypes.policyType }
      path: { type: list, entry_schema: { type: tosca.nfv.datatypes.pathType } }
  tosca.nodes.nfv.VNFC.Tacker:
    description: Software on a virtual machine of a function
    derived_from: tosca.nodes.SoftwareComponent
    requirements:
      - host: { node: tosca.nodes.nfv.VDU.Tacker, relationship: tosca.relationships.HostedOn }
  tosca.nodes.BlockStorage.Tacker:
    description: "A volume, perhaps made from an image"
    derived_from: tosca.nodes.BlockStorage
    properties:
      image: { type: string, required: false }
      size: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 1 MB] }
  tosca.nodes.BlockStorageAttachment:
    description: What attaches a volume to a virtual machine
    derived_from: tosca.nodes.Root
    properties: { location: { type: string } }
    requirements:
      - virtualBinding: { node: tosca.nodes.nfv.VDU.Tacker }
      - virtualAttachment: { node: tosca.nodes.BlockStorage.Tacker }

policy_types:
  tosca.policies.tacker.Placement:
    derived_from: tosca.policies.Placement
    properties:
      policy:
        type: string
        required: false
        constraints: [valid_values: [affinity, anti-affinity]]
        default: affinity
      strict: { type: boolean, required: false, default: true }
  tosca.policies.tacker.Failure: { derived_from: tosca.policies.Root, action: { type: string } }
  tosca.policies.tacker.Failure.Respawn: { derived_from: tosca.policies.tacker.Failure, action: respawn }
  tosca.policies.tacker.Failure.Terminate: { derived_from: tosca.policies.tacker.Failure, action: log_and_kill }
  tosca.policies.tacker.Failure.Log: { derived_from: tosca.policies.tacker.Failure, action: log }
  tosca.policies.tacker.Monitoring:
    derived_from: tosca.policies.Root
    properties:
      name: { type: string }
      parameters: { type: map, entry_schema: { type: string }, required: false }
      actions: { type: map, entry_schema: { type: string } }
  tosca.policies.tacker.AppMonitoring:
    derived_from: tosca.policies.Root
    properties: { name: { type: string }, parameters: { type: map, entry_schema: { type: string }, required: false } }
  tosca.policies.tacker.Monitoring.NoOp: { derived_from: tosca.policies.tacker.Monitoring, properties: { name: noop } }
  tosca.policies.tacker.Monitoring.Ping: { derived_from: tosca.policies.tacker.Monitoring, properties: { name: ping } }
  tosca.policies.tacker.Monitoring.HttpPing:
    derived_from: tosca.policies.tacker.Monitoring.Ping
    properties: { name: http-ping }
  tosca.policies.tacker.Monitoring.Zabbix:
    derived_from: tosca.policies.tacker.Appmonitoring
    properties: { name: zabbix }
  tosca.policies.tacker.Alarming:
    derived_from: tosca.policies.Monitoring
    triggers:
      resize_compute:
        event_type: { type: map, entry_schema: { type: string } }
        metrics: { type: string }
        condition: { type: map, entry_schema: { type: string }, required: false }
        action: { type: map, entry_schema: { type: string } }
  tosca.policies.tacker.Scaling:
    derived_from: tosca.policies.Scaling
    properties:
      increment: { type: integer }
      targets: { type: list, entry_schema: { type: string } }
      target_cpu_utilization_percentage: { type: integer, required: false }
      min_instances: { type: integer }
      max_instances: { type: integer }
      default_instances: { type: integer }
      cooldown: { type: integer, required: false, default: 120 }
  tosca.policies.tacker.Reservation:
    derived_from: tosca.policies.Reservation
    reservation:
      start_actions: { type: list, entry_schema: { type: string } }
      before_end_actions: { type: list, entry_schema: { type: string } }
      end_actions: { type: list, entry_schema: { type: string } }
      properties: { lease_id: { type: string } }
