# Cloudify's dsl_parser, element by element.
release: cloudify-common 7.0.5
versions: [cloudify_dsl_1_5, cloudify_dsl_1_4, cloudify_dsl_1_3, cloudify_dsl_1_2, cloudify_dsl_1_1, cloudify_dsl_1_0]
reads_yaml_1_1: true
takes_null: true
takes_short_names: true

refuses:
  title-line: &anywhere ["**"]
  markdown-fence: *anywhere
  missing-space: *anywhere
  equals-sign: *anywhere
  missing-version: *anywhere
  import-guessed: *anywhere
  key-not-in-version: *anywhere
  missing-key: ["plugins/**", "node_templates/*"]
  duplicate-name: *anywhere
  inheritance-cycle: *anywhere
  unknown-type: *anywhere
  unknown-target: *anywhere
  unknown-input: *anywhere
  unknown-property: *anywhere
  missing-property: *anywhere
  requirement-count: *anywhere
  hosting-cycle: *anywhere
  dependency-cycle: *anywhere
  reference-cycle: *anywhere
  invalid-function: *anywhere
  invalid-constraint: *anywhere
  # An operation's values are not held against their types.
  invalid-value: ["**", "!node_templates/**/*interfaces/**", "!**/get_*"]
  constraint-violated: ["inputs/**"]

ignores: [redefined-type]

rules: [blueprint, scripts]

grammar:
  file:
    keys:
      tosca_definitions_version description: text
      imports: list of text or map
      dsl_definitions: map or list
      metadata resource_tags: map
      inputs: map of input
      outputs capabilities: map of output
      plugins: map of plugin
      node_types: map of node_type
      relationships: map of relationship_type
      data_types: map of data_type
      node_templates: map of node_template
      policy_types: map of policy_type
      policy_triggers: map of policy_trigger
      groups: map of group
      policies: map of policy
      workflows: map of workflow
      labels: map of label
      blueprint_labels: map of blueprint_label
      deployment_settings: deployment_settings
  plugin:
    keys:
      executor: &executor word central_deployment_agent host_agent
      install: boolean
      source install_arguments package_name package_version supported_platform: text
      distribution distribution_version distribution_release properties_description: text
      properties: map of plugin_property
    needs: { executor: "?" }
  plugin_property: { keys: { description type display_label: text, value: any } }
  label: { keys: { values: list of text or map }, needs: { values: "?" } }
  blueprint_label: { keys: { values: list of text }, needs: { values: "?" } }
  deployment_settings: { keys: { default_schedules: map, default_groups: list, id_template: text, display_name: text or map } }

  property: { keys: { required: boolean, default: any, description type: text }, long: default }
  parameter: { like: property, keys: { item_type: text, constraints: list of map } }
  input: { like: parameter, keys: { display_label: text, hidden: boolean, display: display } }
  display: { keys: { rows: integer } }
  output: { keys: { description: text, value: any }, needs: { value: "?" } }

  data_type: { keys: { derived_from description version: text, properties: map of property } }
  node_type:
    keys: { derived_from: text, properties runtime_properties: map of property, interfaces: map of map of operation_definition }
  relationship_type:
    keys: { derived_from: text, properties: map of property, source_interfaces target_interfaces: map of map of operation_definition }
  operation:
    keys:
      implementation: text
      inputs: map
      executor: *executor
      max_retries: integer
      retry_interval timeout: number
      timeout_recoverable: boolean
    short: implementation
  operation_definition: { like: operation, keys: { inputs: map of input } }
  workflow:
    keys: { mapping: text, parameters: map of parameter, is_cascading: boolean, availability_rules: availability }
    needs: { mapping: "?" }
    short: mapping
  availability: { keys: { available: boolean, node_instances_active: list of word all partial none, node_types_required: list of text } }

  node_template:
    keys:
      type: text
      properties: map
      instances: instances
      capabilities: capabilities
      interfaces: map of map of operation
      relationships: list of relationship
  instances: { keys: { deploy: count }, needs: { deploy: "?" } }
  capabilities: { keys: { scalable: scalable } }
  scalable: { keys: { properties: scaling } }
  scaling: { keys: { min_instances default_instances: count or map, max_instances: integer or map or word UNBOUNDED } }
  relationship:
    keys: { type target: text, properties: map, source_interfaces target_interfaces: map of map of operation }
    needs: { type: "?", target: "?" }

  policy_type: { keys: { source: text, properties: map of property }, needs: { source: "?" } }
  policy_trigger: { keys: { source: text, parameters: map of property }, needs: { source: "?" } }
  group: { keys: { members: list of text, policies: map of group_policy }, needs: { members: "?" } }
  group_policy: { keys: { type: name policy_types, properties: map, triggers: map of trigger }, needs: { type: "?" } }
  trigger: { keys: { type: name policy_triggers, parameters: map }, needs: { type: "?" } }
  policy:
    keys: { type: word cloudify.policies.scaling, properties: scaling, targets: list of name groups }
    needs: { type: "?", targets: "?" }
