# It runs the `tosca` on the path. pre-commit could install one only by compiling this repository, which takes Rust.
- id: tosca-check
  name: tosca check
  description: Checks TOSCA templates and packages, and passes over other YAML
  entry: tosca check --only-tosca
  language: system
  files: \.(ya?ml|tosca|csar)$
  # One run reports a fault in a shared library once.
  require_serial: true
