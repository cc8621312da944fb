#!/usr/bin/env bash
# Unpacks the wheel, runs `samedev check`, and makes its exit status an output of the step.
set -euo pipefail

# A wheel's program needs no installing, so the job's Python environment is left alone.
program=$WHEEL_FOLDER-unpacked/samedev/bin/samedev
unzip -qo "$WHEEL_FOLDER"/samedev-*.whl -d "$WHEEL_FOLDER-unpacked"

sarif=$(mktemp -d "$RUNNER_TEMP/samedev-report.XXXXXX")/samedev.sarif
mkdir -p "$CACHE_FOLDER"
arguments=(--format github --sarif-file "$sarif" --cache-dir "$CACHE_FOLDER")
[[ -d $HEADERS_FOLDER/torch ]] && arguments+=(--torch-root "$HEADERS_FOLDER/torch")
[[ -d $HEADERS_FOLDER/nvidia ]] && arguments+=(--cuda-root "$HEADERS_FOLDER/nvidia")
[[ $INPUT_STRICT == true ]] && arguments+=(--strict)
[[ -n $INPUT_BASELINE ]] && arguments+=("--baseline=$INPUT_BASELINE")

while read -r path; do
  [[ $path == -* ]] && path=./$path
  [[ -n $path ]] && arguments+=("$path")
done <<<"$INPUT_PATHS"

# xargs honours quotes, and expands nothing. These words go last, since they may have `--`.
xargs -r printf '%s\0' <<<"$INPUT_ARGS" >"$sarif.words"
mapfile -d '' -t words <"$sarif.words"
rm "$sarif.words"

status=0
"$program" check "${arguments[@]}" "${words[@]}" || status=$?
printf '%s\n' "status=$status" "sarif-file=$sarif" >>"$GITHUB_OUTPUT"
