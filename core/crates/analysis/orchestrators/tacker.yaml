# OpenStack Tacker, as it onboards a VNF package: tosca-parser reads it, and then `csar_utils`.
extends: tosca-parser
release: Tacker 16.0.0, with tosca-parser 2.15.0

refuses:
  listed-file-missing: &anywhere ["**"]
  digest-mismatch: *anywhere
  # Onboarding reads only some of these. The rest fail when the VNF is instantiated or scaled.
  nfv-reference: *anywhere

rules: [vnf-package]
