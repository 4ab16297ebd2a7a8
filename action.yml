name: hetcheck
description: Finds races, bad copies and missing waits in heterogeneous programs
inputs:
  args:
    description: Paths and options for hetcheck, quoted as in a shell but not expanded
    default: .
  format:
    description: Format of the report; github annotates the lines of a pull request
    default: github
  wheel:
    description: >-
      Path or URL of a hetcheck wheel. Without one the action uses the hetcheck on PATH, or else
      builds itself, which needs a Debian 12 container or LLVM 22.
    default: ""
runs:
  using: composite
  steps:
    - id: plan
      shell: bash
      env:
        INPUT_WHEEL: ${{ inputs.wheel }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" plan'
    - if: steps.plan.outputs.key != ''
      uses: actions/cache/restore@v4
      id: restore
      with:
        path: ${{ steps.plan.outputs.prefix }}
        key: ${{ steps.plan.outputs.key }}
    - shell: bash
      env:
        INPUT_WHEEL: ${{ inputs.wheel }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" install'
    # Saved before the check, because findings fail the job and a failed job saves nothing.
    - if: steps.plan.outputs.key != '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.plan.outputs.prefix }}
        key: ${{ steps.plan.outputs.key }}
    - shell: bash
      env:
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_FORMAT: ${{ inputs.format }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" check'
