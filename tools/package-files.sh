#!/usr/bin/env bash
# Lays out what ships beside the binary, for GoReleaser: package-files.sh DIRECTORY
set -euo pipefail
umask 022

out=${1:?pass the directory to write}
rm -rf "$out/doc" "$out/completions"
mkdir -p "$out/completions"

# ship FILE NAME
ship() {
  mkdir -p "$(dirname "$out/doc/$2")"
  cat "$1" >"$out/doc/$2"
}

# Asking Git keeps out what someone left in the checkout, such as the state of an example.
git ls-files -z -- README.md 'LICENSE*' docs examples ':!*.go' | while IFS= read -r -d '' file; do
  ship "$file" "$file"
done

# The licences of Go and of each library that is in the binary on any system.
libraries='{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{else}}go {{.Root}}{{end}}'
shopt -s nullglob nocaseglob
for system in linux darwin windows; do
  GOOS=$system go list -deps -f "$libraries" ./cmd/firstapply
done | sort -u | while read -r module dir; do
  for file in "$dir"/licen* "$dir"/notice*; do
    ship "$file" "licenses/$module/${file##*/}"
  done
done

# With the release's flag, the release reuses what this compiles.
go build -trimpath -buildvcs=false -o "$out/firstapply" ./cmd/firstapply
for shell in bash fish zsh; do
  "$out/firstapply" completion "$shell" >"$out/completions/$shell"
done
