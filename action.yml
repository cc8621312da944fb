name: samedev
description: Proves that the C++, CUDA and Triton ops of a PyTorch extension check their tensors' devices
branding:
  icon: check-circle
  color: green

inputs:
  paths:
    description: The folders or sources to check, one on each line
    default: .
  strict:
    description: "`true` passes --strict"
    default: "false"
  baseline:
    description: The file of findings that are let pass
    default: ""
  args:
    description: More arguments for `samedev check`. Quotes group words, and nothing is expanded.
    default: ""
  wheel:
    description: The path or URL of a built wheel. If empty, a release has its own, and any other copy builds one.
    default: ""
  torch-version:
    description: The PyTorch whose headers to download. If empty, the job must have one.
    default: 2.14.1
  cuda-version:
    description: The CUDA, as MAJOR.MINOR, whose headers to download. If empty, the job must have one.
    default: "13.0"
  upload-sarif:
    description: "`true` sends the findings to code scanning, which needs `security-events: write`"
    default: "false"
  sarif-category:
    description: Tells this upload from others for the same commit
    default: samedev

outputs:
  status:
    description: samedev's exit status. The action fails unless it is 0.
    value: ${{ steps.check.outputs.status }}
  sarif-file:
    description: The path of the report in SARIF
    value: ${{ steps.check.outputs.sarif-file }}

# Inputs reach the scripts through the environment, so none can become code.
runs:
  using: composite
  steps:
    - id: plan
      name: Name the caches
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/plan.sh"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_WHEEL: ${{ inputs.wheel }}
        INPUT_TORCH_VERSION: ${{ inputs.torch-version }}
        INPUT_CUDA_VERSION: ${{ inputs.cuda-version }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}

    - id: built
      name: Fetch a built wheel
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/wheel.sh"
      env:
        WHEEL_FOLDER: ${{ steps.plan.outputs.wheel-folder }}
        INPUT_WHEEL: ${{ inputs.wheel }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
    - id: wheel
      name: Restore samedev's wheel
      if: steps.built.outputs.found != 'true'
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.plan.outputs.wheel-key }}
        path: ${{ steps.plan.outputs.wheel-folder }}
    - name: Build samedev's wheel
      if: steps.wheel.outcome == 'success' && steps.wheel.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/dev" wheel "$WHEEL_FOLDER"
      env:
        WHEEL_FOLDER: ${{ steps.plan.outputs.wheel-folder }}
    - name: Save samedev's wheel
      if: steps.wheel.outcome == 'success' && steps.wheel.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.plan.outputs.wheel-key }}
        path: ${{ steps.plan.outputs.wheel-folder }}

    - id: headers
      name: Restore the headers
      if: inputs.torch-version != '' || inputs.cuda-version != ''
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.plan.outputs.headers-key }}
        path: ${{ steps.plan.outputs.headers-folder }}
    - id: download
      name: Download the headers
      if: steps.headers.outcome == 'success' && steps.headers.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/headers.sh"
      env:
        WHEEL_FOLDER: ${{ steps.plan.outputs.wheel-folder }}
        HEADERS_FOLDER: ${{ steps.plan.outputs.headers-folder }}
        INPUT_TORCH_VERSION: ${{ inputs.torch-version }}
        INPUT_CUDA_VERSION: ${{ inputs.cuda-version }}
    - name: Save the headers
      if: steps.download.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.plan.outputs.headers-key }}
        path: ${{ steps.plan.outputs.headers-folder }}

    - id: cache
      name: Restore samedev's cache
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.plan.outputs.cache-key }}-${{ github.sha }}
        restore-keys: ${{ steps.plan.outputs.cache-key }}-
        path: ${{ steps.plan.outputs.cache-folder }}
    # Findings do not fail this step, so that the next two run.
    - id: check
      name: Run samedev
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/check.sh"
      env:
        WHEEL_FOLDER: ${{ steps.plan.outputs.wheel-folder }}
        HEADERS_FOLDER: ${{ steps.plan.outputs.headers-folder }}
        CACHE_FOLDER: ${{ steps.plan.outputs.cache-folder }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_ARGS: ${{ inputs.args }}
    - name: Save samedev's cache
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.plan.outputs.cache-key }}-${{ github.sha }}
        path: ${{ steps.plan.outputs.cache-folder }}
    # A report that lacks some files would close their alerts.
    - name: Upload the findings
      if: inputs.upload-sarif == 'true' && (steps.check.outputs.status == '0' || steps.check.outputs.status == '1')
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
        category: ${{ inputs.sarif-category }}
    - name: Give the verdict
      shell: bash
      run: exit "$STATUS"
      env:
        STATUS: ${{ steps.check.outputs.status }}
