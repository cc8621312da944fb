#!/usr/bin/env bash
# Vets the action's inputs, and gives each of its three caches a key and a folder.
set -euo pipefail

require() {
  local name=$1 value=$2 pattern=$3 wanted=$4
  [[ $value =~ ^($pattern)$ ]] && return
  echo "::error::samedev: the input '$name' must be $wanted"
  exit 2
}

digest() { sha256sum | cut -c 1-16; }

[[ $RUNNER_OS == Linux ]] || {
  echo "::error::samedev runs on Linux only"
  exit 2
}
require strict "$INPUT_STRICT" 'true|false' 'true or false'
require upload-sarif "$INPUT_UPLOAD_SARIF" 'true|false' 'true or false'
# pip would take anything else for the name of a package, or for sources to build.
require wheel "$INPUT_WHEEL" '((.*/)?samedev-[^/]*\.whl(#sha256=[0-9a-f]{64})?)?' \
  'empty, or a path or URL that ends like samedev-*.whl'
require torch-version "$INPUT_TORCH_VERSION" '([0-9][0-9a-z.+]*)?' 'empty, or like 2.14.1'
require cuda-version "$INPUT_CUDA_VERSION" '(1[23]\.[0-9]+)?' "empty, or like '12.8' or '13.0'"

# hashFiles() sees only the workspace, and an action's checkout has no .git. A wheel serves the
# distribution that built it.
wheel=$(
  cd "$GITHUB_ACTION_PATH"
  {
    find CMakeLists.txt pyproject.toml checks cmake docs/rules python release runtime tool -type f \
      -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
    grep -E '^(ID|VERSION_ID)=' /etc/os-release
    uname -m
    echo "$INPUT_WHEEL"
  } | digest
)
headers=$(printf '%s\0' "$INPUT_TORCH_VERSION" "$INPUT_CUDA_VERSION" "$(uname -m)" | digest)
cache=$(printf '%s\0' "$wheel" "$headers" "$GITHUB_JOB" "$INPUT_PATHS" "$INPUT_STRICT" \
  "$INPUT_ARGS" | digest)

for name in "wheel-$wheel" "headers-$headers" "cache-$cache"; do
  echo "${name%-*}-key=samedev-$name"
  echo "${name%-*}-folder=$RUNNER_TEMP/samedev/$name"
done >>"$GITHUB_OUTPUT"
