#!/usr/bin/env bash
# Fetches a built wheel: the one that the input names, or else that of the action's own release.
set -euo pipefail

# pip refuses a wheel for another system, and checks a URL's `#sha256=`.
fetch() {
  rm -rf "$WHEEL_FOLDER"
  # In the workspace, `python3 -m` would look for pip among the project's files.
  (cd "$RUNNER_TEMP" && python3 -m pip download --disable-pip-version-check --progress-bar off \
    --no-deps --dest "$WHEEL_FOLDER" "$1") && echo found=true >>"$GITHUB_OUTPUT"
}

refuse() {
  echo "::error::samedev: $1"
  exit 2
}

if [[ -n $INPUT_WHEEL ]]; then
  wheel=$INPUT_WHEEL
  if [[ $wheel != *://* ]]; then
    mapfile -t matches < <(compgen -G "$wheel")
    [[ -f $wheel ]] && matches=("$wheel")
    ((${#matches[@]} == 1)) || refuse "the input 'wheel' must match one file, not ${#matches[@]}"
    wheel=$(realpath --no-symlinks -- "${matches[0]}")
  fi
  fetch "$wheel" || refuse "cannot use the wheel that the input 'wheel' names"
  exit
fi

# Only at a release's tag are the action's sources known to be those of a wheel.
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$GITHUB_ACTION_PATH/pyproject.toml")
if [[ $ACTION_REF == "v$version" ]]; then
  name=samedev-$version-py3-none-manylinux_2_28_$(uname -m).whl
  fetch "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/$name" ||
    echo "::notice::samedev: cannot use $name from the release, so samedev is built from source"
fi
