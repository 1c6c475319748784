name: TOSCA check
description: Checks TOSCA templates and packages, and shows each problem beside the code
branding: { icon: check-circle, color: blue }

inputs:
  paths:
    description: The files and folders to check, one on a line
    default: .
  strict:
    description: With `true`, warnings fail too
    default: "false"
  orchestrator:
    description: Whose rules hold, in place of the one in `tosca.toml`
    default: ""
  baseline:
    description: A file of known problems, which are not reported
    default: ""
  fetch:
    description: With `true`, the libraries that the templates import by URL are fetched first
    default: "false"
  command:
    description: A `tosca` that the job has installed. Without it, this version's release is downloaded.
    default: ""

# Each input reaches the scripts as a variable, so that the shell never reads it as code.
runs:
  using: composite
  steps:
    - if: inputs.command == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/install"
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/check"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_ORCHESTRATOR: ${{ inputs.orchestrator }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FETCH: ${{ inputs.fetch }}
        INPUT_COMMAND: ${{ inputs.command }}
