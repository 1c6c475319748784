# xOpera's orchestrator, as `opera validate` judges. `src/orchestrator/mod.rs` explains the keys, and `grammar.rs` the slots.
release: opera 0.7.0, with opera-tosca-parser 0.2.2
versions: [tosca_simple_yaml_1_3, tosca_2_0]
types: [opera]
reads_draft: true
merges_topologies: true
replaces_operations: true
never_runs: [Configure.add_target, Configure.add_source, Configure.remove_target, Configure.remove_source]

refuses:
  title-line: &anywhere ["**"]
  markdown-fence: *anywhere
  missing-space: *anywhere
  equals-sign: *anywhere
  duplicate-key: *anywhere
  duplicate-name: ["*/node_templates/*"]
  missing-version: *anywhere
  inheritance-cycle: ["node_types/**", "relationship_types/**", "policy_types/**"]
  redefined-type: *anywhere
  shadowed-type: *anywhere
  loose-package: *anywhere
  unknown-requirement: ["*/node_templates/*/requirements/*/*"]
  undeclared-requirement: ["*/node_templates/*/requirements/*/*"]
  unknown-capability: ["*/node_templates/*/capabilities/*"]
  unknown-property: ["*/*_templates/*/properties/*", "*/*_templates/*/attributes/*", "*/policies/*/*/properties/*"]

# It never looks at a capability's values, or at what a target offers.
ignores: [unassigned-capability, loose-target, version-not-first]

rules:
  - whole-properties
  - requirements-by-last-definition
  - relationship-templates
  - declared-interfaces
  - triggers-call-one-node
  - run-time

grammar:
  import_file:
    keys:
      tosca_definitions_version namespace description: text
      dsl_definitions: any
      metadata: map of text
      repositories: map of repository
      imports: list of import
      artifact_types: map of artifact_type
      data_types: map of data_type
      capability_types: map of capability_type
      interface_types: map of interface_type
      relationship_types: map of relationship_type
      node_types: map of node_type
      group_types: map of group_type
      policy_types: map of policy_type
      topology_template: topology
  file: { like: import_file, needs: { topology_template: "?" } }
  repository: { keys: { description url: text, credential: credential }, needs: { url: "?" }, short: url }
  credential: { keys: { protocol token_type token user: text, keys: map of text }, needs: { token: "?" } }
  import: { keys: { file: path, repository namespace_prefix namespace_uri: text }, needs: { file: "?" }, short: file }

  any_type: { keys: { description: text, metadata: map of text, version: version } }
  artifact_type:
    like: any_type
    keys: { derived_from: type artifact, mime_type: text, file_ext: list of text, properties: map of property }
    needs: { derived_from: tosca.artifacts.Root }
  data_type:
    like: any_type
    keys: { derived_from: type data, constraints: list of constraint, properties: map of property }
    needs: { derived_from: tosca.datatypes.Root }
  capability_type:
    like: any_type
    keys:
      derived_from: type capability
      properties: map of property
      attributes: map of attribute
      valid_source_types: list of type node
    needs: { derived_from: tosca.capabilities.Root }
  interface_type:
    like: any_type
    keys:
      derived_from: type interface
      inputs: map of parameter
      operations: map of operation_definition
      notifications: map of notification
    needs: { derived_from: tosca.interfaces.Root }
    nests: operations
  relationship_type:
    like: any_type
    keys:
      derived_from: type relationship
      properties: map of property
      attributes: map of attribute
      interfaces: map of interface_definition
      valid_target_types: list of type capability
    needs: { derived_from: tosca.relationships.Root }
  node_type:
    like: any_type
    keys:
      derived_from: type node
      properties: map of property
      attributes: map of attribute
      requirements: pairs of requirement_definition
      capabilities: map of capability_definition
      interfaces: map of interface_definition
      artifacts: map of artifact
    needs: { derived_from: tosca.nodes.Root }
  group_type:
    like: any_type
    keys: { derived_from: type group, properties: map of property, attributes: map of attribute, members: list of type node }
    needs: { derived_from: tosca.groups.Root }
  policy_type:
    like: any_type
    keys: { derived_from: type policy, properties: map of property, targets: list of type node group, triggers: map of trigger }
    needs: { derived_from: tosca.policies.Root }

  schema: { keys: { type: type data, description: text, constraints: list of constraint }, needs: { type: "?" }, long: type }
  constraint:
    keys:
      equal greater_than greater_or_equal less_than less_or_equal in_range valid_values: any
      length min_length max_length pattern schema: any
  attribute:
    keys:
      type: type data
      description: text
      default: any
      status: word supported unsupported experimental deprecated
      key_schema entry_schema: schema
    needs: { type: "?" }
  property:
    like: attribute
    keys: { required: boolean, constraints: list of constraint, external_schema: text, metadata: map of text }
  parameter: { like: property, keys: { value: any }, needs: { type: none }, long: value }
  requirement_definition:
    keys: { capability: type capability, node: type node, relationship: type relationship, occurrences: range }
    needs: { capability: "?" }
    short: capability
  capability_definition:
    keys:
      type: type capability
      description: text
      properties: map of property
      attributes: map of attribute
      valid_source_types: list of type node
      occurrences: range
    needs: { type: "?" }
    short: type
  interface_definition:
    keys:
      type: type interface
      inputs: map of parameter
      operations: map of operation_definition
      notifications: map of notification
    nests: operations
  operation_definition: { like: operation, keys: { inputs: map of parameter } }
  operation:
    keys: { description: text, implementation: implementation, inputs: map of any, outputs: map of list of text }
    short: implementation
  notification: { keys: { description: text, implementation: implementation, outputs: map of list } }
  implementation:
    keys:
      primary: artifact
      dependencies: list of artifact
      timeout: integer
      operation_host: word SELF SOURCE TARGET HOST ORCHESTRATOR
    short: primary
  artifact:
    keys:
      type: type artifact
      file: path
      repository: name repositories
      description deploy_path checksum checksum_algorithm: text
      artifact_version: version
      properties: map of any
    needs: { type: "?", file: "?" }
    short: file

  topology:
    keys:
      description: text
      inputs outputs: map of parameter
      node_templates: map of node_template
      relationship_templates: map of relationship_template
      groups: map of group
      policies: list of map of policy
  any_template: { keys: { description: text, metadata: map of text, properties: map of any }, needs: { type: "?" } }
  node_template:
    like: any_template
    keys:
      type: type node
      directives: list of text
      attributes: map of any
      requirements: pairs of requirement_assignment
      capabilities: map of capability_assignment
      interfaces: map of interface
      artifacts: map of artifact
      node_filter: node_filter
      copy: name node_templates
  relationship_template:
    like: any_template
    keys: { type: type relationship, attributes: map of any, interfaces: map of interface, copy: name relationship_templates }
  requirement_assignment:
    keys: { capability: text, node: name node_templates, relationship: any, node_filter: node_filter, occurrences: range }
    short: node
  capability_assignment: { keys: { properties attributes: map of any, occurrences: range } }
  interface: { keys: { inputs: map of any, operations: map of operation, notifications: map of notification }, nests: operations }
  node_filter: { keys: { properties capabilities: list } }
  group: { like: any_template, keys: { type: type group, members: list of name node_templates } }
  policy:
    like: any_template
    keys: { type: type policy, targets: list of name node_templates groups, triggers: map of trigger }
  trigger:
    keys:
      description event: text
      schedule: map
      target_filter: target_filter
      condition: list or condition
      action: list of activity
    needs: { event: "?", action: "?" }
  condition: { keys: { constraint: list, period: text, evaluations: integer, method: text } }
  target_filter: { keys: { node: name node_templates node_types, requirement capability: text }, needs: { node: "?" } }
  activity: { keys: { call_operation: text or map, operation: text, inputs: map of parameter }, needs: { call_operation: "?" } }

draft_grammar:
  import_file: { like: import_file, keys: { profile: text, namespace: none } }
  file: { like: import_file }
  import: { keys: { url: path, profile: word org.oasis-open.tosca.simple:2.0, repository namespace: text }, short: url }
  artifact_type: { like: artifact_type, needs: &rootless { derived_from: none } }
  data_type: { like: data_type, keys: { key_schema entry_schema: schema }, needs: *rootless }
  capability_type:
    like: capability_type
    keys: &sources
      valid_source_types occurrences: none
      valid_source_node_types: list of type node
      valid_relationship_types: list of type relationship
    needs: *rootless
  interface_type: { like: interface_type, needs: *rootless }
  relationship_type:
    like: relationship_type
    keys:
      valid_target_types: none
      valid_capability_types: list of type capability
      valid_target_node_types valid_source_node_types: list of type node
    needs: *rootless
  node_type: { like: node_type, needs: *rootless }
  group_type: { like: group_type, needs: *rootless }
  policy_type: { like: policy_type, needs: *rootless }
  schema: { like: schema, keys: { key_schema entry_schema: schema } }
  attribute: { like: attribute, keys: { constraints: list of constraint, metadata: map of text } }
  property: { like: property, keys: { value: any } }
  parameter: { like: parameter, keys: { mapping: any } }
  requirement_definition:
    like: requirement_definition
    keys: { occurrences: none, description: text, node_filter: node_filter, count_range: range }
  capability_definition: { like: capability_definition, keys: *sources }
  interface_definition: { like: interface_definition, keys: { description: text } }
  implementation: { like: implementation, keys: { operation_host: none } }
  requirement_assignment:
    like: requirement_assignment
    keys: { occurrences: none, allocation: map, count: count, directives: list of word internal external, optional: boolean }
  capability_assignment: { like: capability_assignment, keys: { occurrences: none, directives: list of word internal external } }
