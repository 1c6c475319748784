tosca_definitions_version: tosca_simple_yaml_1_3

metadata:
  template_name: Site

node_types:
  site.nodes.Folder:
    description: A folder that holds pages.
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      path:
        type: string
    attributes:
      location:
        type: string
    interfaces:
      Standard:
        inputs:
          path: { type: string, value: { get_property: [SELF, path] } }
        operations:
          create: playbooks/create_folder.yaml
          delete: playbooks/delete_folder.yaml

  site.nodes.Page:
    description: A file of text in a folder.
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      file_name:
        type: string
      text:
        type: string
    attributes:
      location:
        type: string
    requirements:
      - folder:
          capability: tosca.capabilities.Node
          node: site.nodes.Folder
          relationship: tosca.relationships.DependsOn
    interfaces:
      Standard:
        inputs:
          folder: { type: string, value: { get_attribute: [SELF, folder, location] } }
          file_name: { type: string, value: { get_property: [SELF, file_name] } }
          text: { type: string, value: { get_property: [SELF, text] } }
        operations:
          create: playbooks/create_page.yaml
          delete: playbooks/delete_page.yaml
