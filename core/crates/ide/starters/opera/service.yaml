tosca_definitions_version: tosca_simple_yaml_1_3

description: >-
  A page in a folder of this machine. `opera deploy service.yaml` writes it, and `opera undeploy` takes it away.

imports:
  - types.yaml

topology_template:
  inputs:
    site_path:
      type: string
      description: The folder of the site.
      default: ~/hello-site
    greeting:
      type: string
      default: Hello from TOSCA

  node_templates:
    home_page:
      type: site.nodes.Page
      properties:
        file_name: index.html
        text: { get_input: greeting }
      requirements:
        - host: this_machine
        - folder: site

    site:
      type: site.nodes.Folder
      properties:
        path: { get_input: site_path }
      requirements:
        - host: this_machine

    this_machine:
      type: tosca.nodes.Compute
      attributes:
        private_address: localhost
        public_address: localhost

  outputs:
    page:
      description: Where the page was written.
      value: { get_attribute: [home_page, location] }
