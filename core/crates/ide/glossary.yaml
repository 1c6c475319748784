# One line for each of TOSCA's words, by the key that it is written with. Forms, hover and completion show them.
tosca_definitions_version: The version of the language that this file is written in
description: What it is for, in words
metadata: Notes for people and tools, which do not change what is deployed
imports: Other files whose types this one can use
profile: A named, versioned library of types
namespace: A prefix for the names that an import brings
repositories: Places that imports and artifacts are fetched from
dsl_definitions: YAML anchors, to be used elsewhere in the file
topology_template: The nodes of a service, and how they are related
service_template: The nodes of a service, and how they are related
node_templates: The parts of the service, each of a node type
relationship_templates: Relationships with values of their own, which requirements can name
node_types: Kinds of node, with the properties, capabilities and requirements that each has
relationship_types: Kinds of edge, such as being hosted on or connecting to
capability_types: Kinds of thing that a node can offer to others
data_types: Shapes of values, made from simpler ones
artifact_types: Kinds of file, such as scripts and images
interface_types: Sets of operations that belong together
group_types: Kinds of group, and what can be in each
policy_types: Kinds of rule, and what each can apply to
type: The definition that says what it is and what it can have
derived_from: The parent type, all of whose members this one inherits
version: The version of this definition
properties: Values that you choose before deployment
attributes: Values that are known only once it runs
capabilities: What a node offers to others; a requirement is filled by one
requirements: What a node needs from another; each that is filled becomes an edge
relationships: The edges from this node, each of a relationship type
capability: The capability that the target must offer
node: The node that fills this requirement, or the type that it must be of
relationship: The kind of edge that joins the two nodes
target: The node at the other end
occurrences: How many times it may occur, as a lower and an upper bound
count_range: How many relationships it may make, as a lower and an upper bound
count: How many of it there are
node_filter: Conditions by which the orchestrator chooses a node that is not in the template
directives: How the orchestrator is to supply this node, by selecting or substituting one
copy: Another template to start from
interfaces: Operations that the orchestrator calls, such as create and start
source_interfaces: Operations that run on the source of the relationship
target_interfaces: Operations that run on the target of the relationship
operations: Steps of a life cycle, each carried out by an artifact
implementation: The script or other artifact that carries the operation out
artifacts: Files that a node needs, such as scripts, packages and images
file: The path or URL of the file
deploy_path: Where the file is put on the host
inputs: Values that are given at deployment or when an operation is called
outputs: Values that are reported back afterwards
value: The value itself, often a function
default: The value that it has when none is given
required: Whether it must have a value
constraints: Rules that the value must meet
validation: A condition that the value must meet, written with functions
entry_schema: The type of each entry of a list or map
key_schema: The type of each key of a map
groups: Named sets of nodes, so that a policy or a workflow can treat them as one
members: What is in the group
policies: Rules about the service that are not its structure, such as placement and scaling
targets: The nodes and groups that the policy applies to
triggers: Events that make a policy act
workflows: Steps in an order of your own, in place of the one that the edges imply
steps: What a workflow does, node by node
preconditions: What must hold for the workflow to start
precondition: What must hold for the workflow to start
filter: What must hold of the target for the step to run
condition: What must hold, as clauses that all count
action: What is done when the event comes, one activity after the other
activities: What a step does, in order
on_success: The steps that follow if this one succeeds
on_failure: The steps that follow if this one fails
substitution_mappings: How this whole topology can stand in for one node of another
node_type: The type of node that this topology can stand in for
valid_source_types: The only node types that may use this capability
valid_source_node_types: The only node types that may be the source
valid_target_types: The only capability types that this relationship may reach
valid_capability_types: The only capability types that this relationship may reach
valid_target_node_types: The only node types that may be the target
valid_relationship_types: The only relationship types that may reach this capability
get_input: The value of one of the template’s inputs
get_property: The value of a property, of this node or another
get_attribute: The value of an attribute, once the node runs
get_artifact: Where an artifact’s file has been put
get_secret: A value from the orchestrator’s store of secrets
concat: Several values joined into one
join: The items of a list as one string
token: One part of a string
