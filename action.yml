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
    - id: source
      run: bash "$GITHUB_ACTION_PATH/tools/action-build.sh" key >>"$GITHUB_OUTPUT"
      shell: bash
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/firstapply-action
        key: ${{ steps.source.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      run: bash "$GITHUB_ACTION_PATH/tools/action-build.sh" build
      shell: bash
    # actions/cache alone saves only after a job that passes, and a finding fails the job.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/firstapply-action
        key: ${{ steps.source.outputs.key }}
    # The inputs travel in the environment, so that no shell ever reads them as code.
    - run: bash "$GITHUB_ACTION_PATH/tools/action.sh"
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
