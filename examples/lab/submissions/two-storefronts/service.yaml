tosca_definitions_version: tosca_simple_yaml_1_3

imports:
  - shop-types.yaml
  - cache.yaml

topology_template:
  inputs:
    secret: { type: string }
  node_templates:
    shop: { type: shop.Storefront, requirements: [host: nginx_a, database: orders] }
    shop_b: { type: shop.Storefront, requirements: [host: nginx_b, database: orders] }
    nginx_a: { type: WebServer, requirements: [host: front_a] }
    nginx_b: { type: WebServer, requirements: [host: front_b] }
    front_a: { type: Compute, capabilities: { host: { properties: { mem_size: 4096 MB } } } }
    front_b: { type: Compute, capabilities: { host: { properties: { mem_size: 4096 MB } } } }
    redis: { type: shop.Cache, requirements: [host: front_b] }
    orders:
      type: Database
      properties: { name: orders, password: { get_input: secret } }
      requirements: [host: postgres]
    postgres: { type: DBMS, requirements: [host: back] }
    back:
      type: Compute
      capabilities: { host: { properties: { num_cpus: 4, mem_size: 16 GiB } } }
      requirements:
        - local_storage:
            node: disk
            relationship: { type: AttachesTo, properties: { location: /var/lib/postgresql } }
    disk: { type: BlockStorage, properties: { name: disk, size: 1 TB } }
  outputs:
    url: { value: { get_attribute: [front_a, public_address] } }
