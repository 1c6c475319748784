- hosts: all
  gather_facts: false
  tasks:
    - name: Remove the network
      ansible.builtin.command:
        argv: [docker, network, rm, "{{ network }}"]
