SSH task types

tosca_definitions_version: tosca_simple_yaml_1_0

description: A plugin's types as AIOrchestra's are written. Two habits in it have a fix; see Problems.

node_types:
  example.ssh.shares_environment:
    description: The task gets the target's variables.
    derived_from: tosca.relationships.Root

  example.ssh.Environment:
    description: Variables for tasks.
    derived_from: tosca.nodes.Root
    properties:
      variables: { type: map, required: false, entry_schema: { type: string } }

  example.ssh.Task:
    description: Runs a script on a machine.
    derived_from: tosca.nodes.Root
    properties:
      username: { type: string, description: The account that runs it }
      script: { type: string, description: The path of the script }
      port: { type: integer, default: 22 }
    requirements:
      - compute:
          node: tosca.nodes.Compute
          relationship: tosca.relationships.DependsOn
      - environment:
          node: example.ssh.Environment
          relationship: example.ssh.shares_environment
          occurrences: [0, 1]
    interfaces:
      Standard:
        start:
          implementation: ssh_tasks:run
          inputs:
            retries: 5

  example.ssh.NightlyTask:
    description: The same, every night.
    derived_from: example.ssh.Task
    properties:
      hour: { type: integer, default: 3, constraints: [in_range: [0, 23]] }
