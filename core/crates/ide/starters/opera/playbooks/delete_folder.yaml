- hosts: all
  gather_facts: false
  tasks:
    - name: Look for other files in the folder
      ansible.builtin.find:
        paths: "{{ path }}"
        file_type: any
        hidden: true
      register: left

    - name: Remove the folder if it is empty
      ansible.builtin.file:
        path: "{{ path }}"
        state: absent
      when: left.matched == 0 and not left.skipped_paths
