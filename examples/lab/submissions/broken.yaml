tosca_definitions_version: tosca_simple_yaml_1_3

imports:
  - shop-types.yaml

topology_template:
  node_templates:
    shop: { type: shop.Storefront, requirements: [host: web_server
    orders: { type: Database }
