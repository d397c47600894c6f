# Builds the archives and packages. docs/ci.md has the command.
version: 2
project_name: firstapply

env:
  - CGO_ENABLED=0

before:
  hooks:
    - bash tools/package-files.sh .package

snapshot:
  version_template: '{{ trimprefix (envOrDefault "VERSION" "0.0.0-devel") "v" }}'

# There are two builds only so that a test can skip the second.
builds:
  - &build
    id: linux-amd64
    targets: [linux_amd64]
    main: ./cmd/firstapply
    flags: [-trimpath, -buildvcs=false]
    ldflags: ["-s -w -X firstapply/internal/cli.release={{ .Version }}"]
    mod_timestamp: "946684800" # 2000-01-01
  - <<: *build
    id: others
    targets: [linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    skip: '{{ isEnvSet "ONLY_LINUX_AMD64" }}'

archives:
  - name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    # With a fixed owner and time, one commit always gives the same archives.
    builds_info: { owner: root, group: root, mode: 0755, mtime: "2000-01-01T00:00:00Z" }
    files:
      - src: .package/doc
        dst: .
        info: { owner: root, group: root, mode: 0644, mtime: "2000-01-01T00:00:00Z" }

nfpms:
  - formats: [deb, rpm]
    file_name_template: "{{ .PackageName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    description: Check that a Terraform or OpenTofu configuration will apply in one go
    maintainer: firstapply
    section: devel
    mtime: "2000-01-01T00:00:00Z"
    contents:
      - { src: .package/doc, dst: /usr/share/doc/firstapply, type: tree }
      - { src: .package/completions/bash, dst: /usr/share/bash-completion/completions/firstapply }
      - { src: .package/completions/fish, dst: /usr/share/fish/vendor_completions.d/firstapply.fish }
      - { src: .package/completions/zsh, dst: /usr/share/zsh/vendor-completions/_firstapply, packager: deb }
      - { src: .package/completions/zsh, dst: /usr/share/zsh/site-functions/_firstapply, packager: rpm }

checksum:
  name_template: "{{ .ProjectName }}_{{ .Version }}_SHA256SUMS"

# The project has no host to publish to.
release:
  disable: true
changelog:
  disable: true
