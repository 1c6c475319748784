- hosts: all
  gather_facts: false
  tasks:
    - name: Make the folder
      ansible.builtin.file:
        path: "{{ path }}"
        state: directory
      register: folder

    - name: Set the node's attribute
      ansible.builtin.set_stats:
        data:
          location: "{{ folder.path }}"
