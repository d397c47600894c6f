#!/usr/bin/env bash
# The body of the GitHub action: runs the binary that action-build.sh has built, or the cache has restored.
set -euo pipefail

binary=$RUNNER_TEMP/firstapply-action/firstapply

# With no delimiter to find, read takes every line and then reports the end of its input.
read -r -d '' -a flags <<<"--recursive $INPUT_ARGS" || true

if [ -n "${INPUT_BASE:-}" ]; then
  # A checkout is shallow by default. If the fetch fails too, firstapply says what is missing.
  if ! git rev-parse --quiet --verify --end-of-options "$INPUT_BASE^{commit}" >/dev/null &&
    git fetch --quiet --no-tags --depth=1 --end-of-options origin "${INPUT_BASE#origin/}"; then
    INPUT_BASE=$(git rev-parse FETCH_HEAD)
  fi
  flags+=(--base "$INPUT_BASE")
fi

if [ -n "$INPUT_SARIF_FILE" ]; then
  exec "$binary" check "${flags[@]}" --format sarif -- "$INPUT_PATH" >"$INPUT_SARIF_FILE"
fi
exec "$binary" check --format github "${flags[@]}" -- "$INPUT_PATH"
