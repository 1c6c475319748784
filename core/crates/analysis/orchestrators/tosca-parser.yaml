# OpenStack's tosca-parser. It reads a type only once a template has it, and checks a function only where that is a whole value.
release: tosca-parser 2.15.0
versions:
  - tosca_simple_yaml_1_2
  - tosca_simple_yaml_1_0
  - tosca_simple_yaml_1_3
  - tosca_simple_profile_for_nfv_1_0_0
  - tosca_simple_profile_for_mec_1_0_0
normative: "1.0"
types: [tosca-parser, tosca-parser-normative]
reads_yaml_1_1: true
takes_null: true
takes_short_names: true
has_loose_imports: true

refuses:
  title-line: &anywhere ["**"]
  markdown-fence: *anywhere
  missing-space: *anywhere
  equals-sign: *anywhere
  missing-version: *anywhere
  import-guessed: *anywhere
  inheritance-cycle: ["node_types/**", "policy_types/**"]
  unknown-capability: ["*/node_templates/*/capabilities/*"]
  invalid-value: &values
    - "dsl_definitions/**"
    - "*/node_templates/*/properties/**"
    - "*/node_templates/*/capabilities/*/properties/**"
    - "*/policies/*/*/properties/**"
    - "*/inputs/*/default"
    - "!**/get_*"
    - "!**/get_*/**"
    - "!**/concat/**"
    - "!**/token/**"
  constraint-violated:
    - "dsl_definitions/**"
    - "*/node_templates/*/properties/**"
    - "*/node_templates/*/capabilities/*/properties/**"
    - "*/policies/*/*/properties/**"
    - "!**/get_*"
    - "!**/concat"
  unknown-property: *values
  missing-property:
    - "dsl_definitions/**"
    - "*/node_templates/*/properties/**"
    - "*/node_templates/*/capabilities/**"
    - "*/policies/*/*/properties/**"
  unknown-input: &calls
    - "*/node_templates/*/properties/*/get_*"
    - "*/node_templates/*/properties/*/get_*/*"
    - "*/node_templates/*/capabilities/*/properties/*/get_*"
    - "*/node_templates/*/capabilities/*/properties/*/get_*/*"
    - "*/node_templates/*/interfaces/*/**/*/inputs/*/get_*"
    - "*/node_templates/*/interfaces/*/**/*/inputs/*/get_*/*"
    - "*/node_templates/*/requirements/*/*/relationship/properties/*/get_*"
    - "*/outputs/*/value/get_*"
    - "*/outputs/*/value/get_*/*"
    - "*/node_templates/*/requirements/*/*"
    - "*/node_templates/*/requirements/*/*/node"
  unknown-target: *calls
  invalid-function: ["*/node_templates/*/properties/*/*", "*/outputs/*/value/get_*", "*/outputs/*/value/get_*/*"]

ignores: [unassigned-capability, loose-target, version-not-first, renamed-type, vendor-type, redefined-type]

rules:
  - whole-properties
  - requirements-by-every-definition
  - related-types
  - typed-values
  - operations-alone
  - plain-members
  - assigned-values
  - substitution-by-names

grammar:
  import_file:
    keys:
      tosca_definitions_version description: text
      metadata dsl_definitions: any
      imports: list of text or import
      repositories: map of text or repository
      node_types: map of used node_type
      policy_types: map of used policy_type
      group_types: map of used group_type
      relationship_types capability_types artifact_types data_types interface_types: map
      topology_template: topology
  file:
    like: import_file
    keys: { tosca_default_namespace template_name template_author template_version relationship_templates: any }
  import: { others: text or named_import }
  named_import: { keys: { file repository namespace_uri namespace_prefix: any }, needs: { file: "?" } }
  repository: { keys: { description url credential: any }, needs: { url: "?" } }

  node_type:
    keys:
      derived_from: type node
      metadata version description attributes interfaces artifacts: any
      properties: map of property
      requirements: pairs of requirement_definition
      capabilities: map of capability_definition
  policy_type:
    keys: { derived_from: type policy, metadata version description targets triggers type reservation: any, properties: map of property }
  group_type: { keys: { derived_from: type group, version metadata description properties members interfaces attributes: any } }
  property: { keys: { required: boolean, status: word supported experimental }, others: any, needs: { type: "?" } }
  requirement_definition: { keys: { occurrences: list, relationship: text or related }, others: any, long: capability }
  related: { others: any, needs: { type: "?" } }
  capability_definition: { keys: { type: type capability data }, others: any, needs: { type: "?" }, long: type }

  topology:
    keys:
      description: text
      inputs: map of input
      outputs: map of output
      node_templates: map of node_template
      relationship_templates: map of relationship_template
      groups: map of group
      policies: list of map of policy
      substitution_mappings: substitution
  input:
    keys:
      type: >-
        word integer string boolean float range number timestamp list map scalar-unit.size scalar-unit.frequency
        scalar-unit.time version PortDef PortSpec
      description default constraints required status key_schema entry_schema: any
    needs: { type: string }
  output: { keys: { description value: any }, needs: { value: "?" } }
  node_template:
    keys:
      type: type node
      derived_from description directives attributes artifacts node_filter copy metadata: any
      properties: map
      requirements: list of map of text or requirement_assignment
      capabilities: map of capability_assignment
      interfaces: map of interface
    needs: { type: "?" }
  requirement_assignment: { keys: { node: text, capability relationship node_filter: any, occurrences: list of count } }
  capability_assignment: { keys: { properties: map }, others: any, needs: { properties: "?" } }
  interface: { keys: { operations: map of list or operation, inputs notifications: any }, others: list or operation }
  operation: { keys: { implementation outputs: any, inputs: map }, short: implementation }
  relationship_template: { keys: { type: type relationship }, others: any, needs: { type: "?" } }
  group:
    keys: { type: type group, metadata: map, members: list of name node_templates, description properties interfaces attributes: any }
    needs: { type: "?" }
  policy:
    keys: { type: type policy, metadata properties: map, targets: list, triggers: map of trigger, description reservation: any }
    needs: { type: "?" }
  trigger:
    keys: { description event_type event schedule metric metadata target_filter action: any, condition: condition }
    needs: { condition: "?" }
  condition:
    keys:
      constraint comparison_operator resource_type state: any
      granularity evaluations: integer
      aggregation_method: text
      threshold: number
  substitution:
    keys: { node_type: type node, requirements capabilities properties attributes interfaces: any, substitution_filter: substitution_filter }
    needs: { node_type: "?" }
  substitution_filter: { keys: { node_filter: map } }
