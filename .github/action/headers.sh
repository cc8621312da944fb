#!/usr/bin/env bash
# Downloads the wheels of PyTorch and CUDA, and keeps only their headers.
set -euo pipefail

download=$(mktemp -d "$RUNNER_TEMP/samedev-download.XXXXXX")
trap 'rm -rf "$download"' EXIT
# In the workspace, `python3 -m` would look for pip among the project's files.
cd "$download"

fetch() {
  python3 -m pip download --disable-pip-version-check --progress-bar off --only-binary :all: "$@"
}

mkdir -p "$HEADERS_FOLDER"
if [[ -n $INPUT_TORCH_VERSION ]]; then
  fetch --no-deps "torch==$INPUT_TORCH_VERSION"
  unzip -qo torch-*.whl 'torch/include/*' -d "$HEADERS_FOLDER"
fi

if [[ -n $INPUT_CUDA_VERSION ]]; then
  extra=cuda
  [[ $INPUT_CUDA_VERSION == 12.* ]] && extra=cuda12
  wheels=("$WHEEL_FOLDER"/samedev-*.whl)
  # As a requirement, it would have an older pip try each newer release first.
  echo "cuda-toolkit==$INPUT_CUDA_VERSION.*" >constraints.txt
  fetch --constraint constraints.txt "${wheels[0]}[$extra]"
  for wheel in nvidia_*.whl; do
    # Status 11 is for a wheel that has no headers.
    unzip -qo "$wheel" 'nvidia/*/include/*' -d "$HEADERS_FOLDER" || (($? == 11))
  done
fi
