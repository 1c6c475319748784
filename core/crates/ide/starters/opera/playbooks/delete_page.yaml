- hosts: all
  gather_facts: false
  tasks:
    - name: Remove the page
      ansible.builtin.file:
        path: "{{ folder }}/{{ file_name }}"
        state: absent
