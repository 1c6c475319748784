# The published files that scripts/check-profiles holds our other profiles against, by the ends of their paths.
# Of files that give a type twice, the later one counts. `beside: normative` leaves out the types that we have anyway.

# openstack/tacker and onap/sdc have copies of ETSI's files, and onap/demo has those of 2.5.1.
etsi-2.5.1:
  ours: [etsi-vnf-2.5.1, etsi-ns-2.5.1]
  theirs:
    - etsi_nfv_sol001_pnfd_2_5_1_types.yaml
    - etsi-nfv-types/2.5.1/etsi_nfv_sol001_nsd_types.yaml
    - etsi-nfv-types/2.5.1/etsi_nfv_sol001_vnfd_types.yaml
etsi-2.6.1:
  ours: [etsi-vnf-2.5.1, etsi-vnf-2.6.1]
  theirs:
    - samples/vnf_packages/Definitions/etsi_nfv_sol001_common_types.yaml
    - samples/vnf_packages/Definitions/etsi_nfv_sol001_vnfd_types.yaml
etsi-2.7.1:
  ours: [etsi-vnf-2.5.1, etsi-ns-2.5.1, etsi-vnf-2.6.1, etsi-vnf-2.7.1, etsi-ns-2.7.1]
  theirs:
    - etsi-nfv-types/2.7.1/etsi_nfv_sol001_nsd_types.yaml
    - sample_free5gc_vnf_package/Definitions/etsi_nfv_sol001_common_types.yaml
    - sample_free5gc_vnf_package/Definitions/etsi_nfv_sol001_vnfd_types.yaml
etsi-3.3.1:
  ours: [etsi-vnf-2.5.1, etsi-ns-2.5.1, etsi-vnf-2.6.1, etsi-vnf-2.7.1, etsi-ns-2.7.1, etsi-vnf-3.3.1, etsi-ns-3.3.1]
  theirs:
    - etsi-nfv-types/3.3.1/etsi_nfv_sol001_pnfd_types.yaml
    - etsi-nfv-types/3.3.1/etsi_nfv_sol001_nsd_types.yaml
    - etsi-nfv-types/3.3.1/etsi_nfv_sol001_common_types.yaml
    - etsi-nfv-types/3.3.1/etsi_nfv_sol001_vnfd_types.yaml

# The package tosca-parser.
tosca-parser:
  ours: [tosca-parser, tosca-parser-normative]
  theirs: [toscaparser/elements/TOSCA_definition.yaml]
  beside: normative
nfv: { ours: [nfv-1.0], theirs: [extensions/nfv/TOSCA_nfv_definition_1_0_0.yaml] }
mec: { ours: [mec-1.0], theirs: [extensions/mec/TOSCA_mec_definition_1_0_0.yaml] }

# The package opera-tosca-parser.
opera: { ours: [opera], theirs: [v_1_3/stdlib/v_1_3.yaml], beside: normative }

# openstack/tacker at release 10.
tacker: { ours: [tacker], theirs: [tosca/lib/tacker_defs.yaml, tosca/lib/tacker_nfv_defs.yaml] }

# alien4cloud/tosca-normative-types.
alien4cloud: { ours: [simple-1.0, alien4cloud], theirs: ["*-normative-types/normative-types.yml"] }
