- hosts: all
  gather_facts: false
  tasks:
    - name: Make the network
      ansible.builtin.command:
        argv: [docker, network, create, "{{ network }}"]
