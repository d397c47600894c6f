name: firstapply
description: Check that Terraform or OpenTofu roots will apply in one go, and annotate the pull request.
branding:
  icon: check-circle
  color: purple

inputs:
  path:
    description: The directory to search for roots.
    default: .
  base:
    description: A commit to take as deployed, such as a pull request's base. Only what changes since then is checked.
    default: ""
  args:
    description: More flags for `firstapply check`, separated by spaces or lines, such as `--get --fail-on error`.
    default: ""
  sarif-file:
    description: A file to write SARIF to, in place of the annotations.
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    # The inputs travel in the environment, so that no shell ever reads them as code.
    - run: bash "$GITHUB_ACTION_PATH/tools/action.sh"
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
