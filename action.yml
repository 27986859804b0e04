name: juju-check
description: Wait for a Juju model to settle, or say what is wrong with it, in the job's summary
branding: { icon: activity, color: orange }

inputs:
  model:
    description: "[CONTROLLER:][OWNER/]NAME. Without it, the client's current model"
  wait:
    description: How long to wait for the model to settle, such as 20m. Without it, the model is checked once
  fail-fast:
    description: Stop waiting at a fault that waiting cannot mend
    default: 'true'
  applications:
    description: Wait only for these, separated by spaces or lines
  expect:
    description: APPLICATION=STATE for each that should end in another state than active
  files:
    description: Saved files, folders or archives to check in place of a live model, one on each line
  fail-on:
    description: The least severity that fails the step, or never
    default: warning

outputs:
  exit-code:
    description: 0 for no problem, 1 for a problem or a model that did not settle, 2 for one that could not be read
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    - name: Build juju-check
      shell: bash
      working-directory: ${{ github.action_path }}
      run: test -f dist/juju-check.js || { npm ci --include=dev --ignore-scripts --no-audit && npm run build; }
    - name: Run juju-check
      id: check
      shell: bash
      # Inputs go through the environment, so that none is read as part of a command.
      env:
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_WAIT: ${{ inputs.wait }}
        INPUT_FAIL_FAST: ${{ inputs.fail-fast }}
        INPUT_APPLICATIONS: ${{ inputs.applications }}
        INPUT_EXPECT: ${{ inputs.expect }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
