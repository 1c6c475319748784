tosca_definitions_version: tosca_simple_yaml_1_3

description: A web shop and its order database, each on a machine of its own.

topology_template:
  inputs:
    db_secret:
      type: string
      description: The database administrator's password.

  node_templates:
    balancer:
      type: tosca.nodes.LoadBalancer
      requirements:
        - application: shop

    shop:
      type: tosca.nodes.WebApplication
      properties:
        context_root: /shop
      requirements:
        - host: nginx
        - dependency: orders

    nginx:
      type: tosca.nodes.WebServer
      requirements:
        - host: web_vm

    web_vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 2
            mem_size: 4 GB

    orders:
      type: tosca.nodes.Database
      properties:
        name: orders  # billing reads this too
      requirements:
        - host: postgres

    postgres:
      type: tosca.nodes.DBMS
      properties:
        port: 5432
        root_password: { get_input: db_secret }
      requirements:
        - host: db_vm

    db_vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 4
            mem_size: 16 GB
      requirements:
        - local_storage:
            node: db_disk
            relationship: data_mount

    db_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: orders-data
        size: 200 GB

  relationship_templates:
    data_mount:
      type: tosca.relationships.AttachesTo
      properties:
        location: /var/lib/postgresql

  outputs:
    address:
      value: { get_attribute: [web_vm, public_address] }
