package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	goversion "github.com/hashicorp/go-version"
	tfaddr "github.com/hashicorp/terraform-registry-address"

	"firstapply/internal/finding"
	"firstapply/internal/prose"
)

// manifest is the engine's list of installed modules.
type manifest struct {
	records map[string]record
	// damaged means that the file exists and cannot be used.
	damaged bool
}

type record struct{ Key, Source, Version, Dir string }

func (ld *load) readManifest() manifest {
	text, err := ld.fs.ReadFile(path.Join(ld.dataDir(), "modules", "modules.json"))
	if err != nil || len(bytes.TrimSpace(text)) == 0 {
		return manifest{damaged: err != nil && !errors.Is(err, fs.ErrNotExist)}
	}
	var file struct{ Modules []record }
	if json.Unmarshal(text, &file) != nil {
		return manifest{damaged: true}
	}
	m := manifest{records: make(map[string]record, len(file.Modules))}
	for _, entry := range file.Modules {
		m.records[entry.Key] = entry
	}
	return m
}

// findInstalled locates a module through the manifest. Where the source is not known, it trusts the
// record, which the engine wrote when it did know.
func (ld *load) findInstalled(child *node, source string, known bool) bool {
	entry, recorded := ld.manifest().records[child.key]
	var reason string
	switch {
	case ld.manifest().damaged:
		reason = "cannot be found, since `modules.json` is unreadable"
	case !recorded && !known:
		reason = "has a `source` that could not be evaluated, and is not installed"
	case !recorded:
		reason = "is not installed"
	case known && !sameSource(source, entry.Source):
		reason = "was installed from another `source`"
	case !ld.versionFits(child, entry.Version):
		reason = "is installed in a version that `version` does not allow"
	case !ld.open(child, ld.fromRoot(entry.Dir)):
		reason = "is missing from the directory where it was installed"
	default:
		child.Downloaded = child.Downloaded || !isLocalSource(entry.Source)
		return true
	}
	help := fmt.Sprintf("run `%s get`", ld.config.Engine.Kind)
	if ld.config.Terragrunt {
		help = "run `terragrunt init`"
	}
	if unset := ld.unsetBehind(child.parent, child.Call.Source.Expr); len(unset) > 0 {
		help = "set " + prose.Codes(unset) + " with `--var` or `--var-file`, or " + help
	}
	cause := finding.ModuleNotInstalled
	if !known {
		cause = finding.SourceUnknown
	}
	ld.skipFor(cause, "", sourceRange(child.Call), fmt.Sprintf("`%s` %s", child.Path, reason), help)
	return false
}

// open starts to read an installed module, and reports whether it has any files.
func (ld *load) open(child *node, dir string) bool {
	entries, err := ld.fs.ReadDir(dir)
	if err != nil || len(memberNames(entries, ld.config.Engine)) == 0 {
		return false
	}
	child.Dir = dir
	if child.real, err = ld.resolve(dir); err == nil {
		child.wait, err = ld.startReading(dir)
	}
	return err == nil
}

func (ld *load) versionFits(child *node, installed string) bool {
	if child.Call.Version == nil || installed == "" {
		return true
	}
	text, known := ld.staticString(child.parent, child.Call.Version)
	constraint, badConstraint := goversion.NewConstraint(text)
	version, badVersion := goversion.NewVersion(installed)
	return !known || badConstraint != nil || badVersion != nil || constraint.Check(version)
}

// sameSource compares a source as written with the normalised one in the manifest.
func sameSource(written, recorded string) bool {
	return written == recorded || canonicalSource(written) == canonicalSource(recorded)
}

// canonicalSource strips from a source all that the engines add when they expand a shorthand. The
// result serves only for comparing.
func canonicalSource(source string) string {
	if address, err := tfaddr.ParseModuleSource(source); err == nil {
		if address.Package.Host == "registry.opentofu.org" {
			address.Package.Host = tfaddr.DefaultModuleRegistryHost
		}
		return strings.ToLower(address.Package.String()) + path.Clean("/"+address.Subdir)
	}
	location, query, _ := strings.Cut(source, "?")
	for _, separator := range []string{"::", "://"} {
		if _, after, found := strings.Cut(location, separator); found {
			location = after
		}
	}
	parts := strings.FieldsFunc(location, func(r rune) bool { return r == '/' || r == ':' })
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(part, ".git")
	}
	if len(parts) > 0 {
		parts = append(bucketFirst(parts[0]), parts[1:]...)
	}
	parameters := strings.Split(query, "&")
	for i, parameter := range parameters {
		parameters[i] = withoutEscapes(parameter)
	}
	slices.Sort(parameters)
	return withoutEscapes(path.Join(parts...)) + "?" + strings.Join(parameters, "&")
}

// withoutEscapes undoes the escapes that the engines add to a URL, such as %40 for the @ in a tag.
func withoutEscapes(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}

// bucketFirst reduces an S3 host to its bucket, if it names one, since the engines move the bucket
// from the host into the path.
func bucketFirst(host string) []string {
	if !strings.HasSuffix(host, ".amazonaws.com") {
		return []string{host}
	}
	if bucket, _, found := strings.Cut(host, ".s3"); found {
		return []string{bucket}
	}
	return nil
}
