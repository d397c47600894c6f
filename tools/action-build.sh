#!/usr/bin/env bash
# Builds firstapply for the GitHub action, and changes nothing for the job's later steps. That rules out
# actions/setup-go, which exports GOTOOLCHAIN and puts its Go first on the PATH.
#
#   action-build.sh key     prints a step output that names the build in the cache
#   action-build.sh build   writes the binary to $RUNNER_TEMP/firstapply-action
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

cache_key() {
  local hash=(sha256sum) digest
  command -v sha256sum >/dev/null || hash=(shasum -a 256)
  digest=$(find go.mod go.sum cmd docs internal -type f -exec "${hash[@]}" {} + | LC_ALL=C sort | "${hash[@]}")
  echo "key=firstapply-$RUNNER_OS-$RUNNER_ARCH-${digest%% *}"
}

# From 1.21 on, Go fetches the version that go.mod asks for.
has_go() {
  [[ $(GOTOOLCHAIN=local go env GOVERSION 2>/dev/null) =~ ^go1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 21))
}

download_go() {
  local dir=$RUNNER_TEMP/firstapply-go system=linux architecture=amd64 format=tar.gz version
  case $RUNNER_OS in macOS) system=darwin ;; Windows) system=windows format=zip ;; esac
  case $RUNNER_ARCH in ARM64) architecture=arm64 ;; ARM) architecture=armv6l ;; X86) architecture=386 ;; esac
  version=$(sed -n 's/^go \([0-9.]*\).*/\1/p' go.mod)
  mkdir -p "$dir"
  cd "$dir"
  curl --fail --silent --show-error --location --retry 3 --output "go.$format" \
    "https://go.dev/dl/go$version.$system-$architecture.$format"
  if [ "$format" = zip ]; then unzip -q -o go.zip; else tar -xzf go.tar.gz; fi
  PATH=$PWD/go/bin:$PATH
  unset GOROOT
}

build() {
  has_go || download_go
  # The job's own settings are for its own code.
  unset GOFLAGS GOOS GOARCH
  GOTOOLCHAIN=auto GOWORK=off CGO_ENABLED=0 \
    go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/firstapply-action/" ./cmd/firstapply
}

case ${1:-} in
  key) cache_key ;;
  build) build ;;
  *) echo "usage: action-build.sh key|build" >&2 && exit 2 ;;
esac
