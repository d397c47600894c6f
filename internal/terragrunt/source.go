package terragrunt

import (
	"cmp"
	"crypto/sha1"
	"encoding/base64"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
)

// source is a `source` taken apart. Terragrunt copies all of its location, and runs in its subdirectory.
type source struct{ location, subdirectory, query string }

func parseSource(text string) source {
	var s source
	text, s.query, _ = strings.Cut(text, "?")
	start := 0
	if i := strings.Index(text, "://"); i >= 0 {
		start = i + len("://")
	}
	if s.location = text; strings.Contains(text[start:], "//") {
		before, after, _ := strings.Cut(text[start:], "//")
		s.location, s.subdirectory = text[:start]+before, after
	}
	return s
}

// isRemote recognises a scheme, a forced getter, an SSH address, and a host without either.
func (s source) isRemote() bool {
	if filepath.IsAbs(s.location) || strings.HasPrefix(s.location, ".") || strings.HasPrefix(s.location, "file://") {
		return false
	}
	first, _, _ := strings.Cut(s.location, "/")
	return strings.ContainsAny(first, ":@.")
}

func (rd *reading) readSource(merged *layer) {
	unit, given := rd.unit, merged.terraform["source"]
	cache := path.Join(unit.absolute, CacheDir)
	if dir, _ := merged.settings["download_dir"].text(); dir != "" {
		cache = resolve(unit.absolute, dir)
	}
	if dir, _ := rd.getenv("TG_DOWNLOAD_DIR"); dir != "" {
		cache = rd.absolute(dir)
	}
	cache = path.Join(cache, digest(unit.absolute))

	text, known := given.text()
	if local, _ := rd.getenv("TG_SOURCE"); local != "" && given.isSet() {
		text, known = rd.overridden(local, parseSource(text)), true
	}
	switch {
	case given.isSet() && !known:
		help := strings.TrimPrefix(given.whatWouldTell()+"; `TG_SOURCE` can name a local copy of the module", "; ")
		rd.skipFor(finding.SourceUnknown, given.at(), "the unit's `source` is not known, so its module is not checked",
			help)
		return
	case text != "":
		unit.Source = given.at()
	case merged.partial && !rd.hasConfigFiles(unit.absolute):
		return // The source is in the file that could not be included.
	}
	from, base := rd.mapped(parseSource(text)), unit.absolute
	if merged.terraform["update_source_with_cas"].is(true, false) {
		base = rd.origin(base)
	}
	// A copy of the repository at hand may be older than its working tree.
	found := rd.withoutDownload().find(from, base)
	if found.local == "" {
		if whole := rd.cached(cache, from); whole != "" {
			rd.useModule(place{dir: path.Join(whole, from.subdirectory), whole: whole})
			unit.workDir = unit.Module
			return
		}
		found = rd.find(from, base)
	}
	rd.explain(found, unit.Source, "the unit's module", "terragrunt init")
	rd.useModule(found)
	copied := path.Join(cache, digest("file://"+resolve(base, strings.TrimPrefix(from.location, "file://"))))
	if _, cloned := from.localRepository(); cloned {
		copied = cmp.Or(rd.cached(cache, from), copied)
	}
	if dir := path.Join(copied, from.subdirectory); rd.isDir(dir) {
		unit.workDir = rd.short(dir)
	}
}

func (r *Reader) withoutDownload() *Reader {
	plain := *r
	plain.download = nil
	return &plain
}

// overridden returns what TG_SOURCE stands for: the module, or for many units the checkout that holds their modules.
func (rd *reading) overridden(local string, own source) string {
	if own.subdirectory != "" && rd.isDir(path.Join(resolve(rd.unit.absolute, local), own.subdirectory)) {
		return local + "//" + own.subdirectory
	}
	return local
}

func (rd *reading) useModule(found place) {
	if found.dir == "" {
		return
	}
	unit := rd.unit
	unit.Module = rd.short(found.dir)
	// The module may have come with the unit, in a catalog that a stack has downloaded.
	for m := rd.member; m != nil && found.whole == ""; m = m.stack.member {
		if whole := m.home().whole; whole != "" && paths.Within(whole, found.dir) {
			found.whole, unit.Source = whole, m.source.at()
		}
	}
	if found.whole != "" {
		unit.Package, unit.Downloaded = rd.short(found.whole), true
	}
}

// cached returns the download in Terragrunt's cache that a source asks for, or "". Terragrunt names a download
// after the address as its getters expand it, so where the written one is absent, a lone match has to do.
func (rd *reading) cached(cache string, from source) string {
	query, _ := url.ParseQuery(from.query)
	entries, _ := rd.fsys.ReadDir(cache)
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		version, _ := rd.fsys.ReadFile(path.Join(cache, entry.Name(), ".terragrunt-source-version"))
		return string(version) != digest(query.Encode()) || !rd.hasConfigFiles(path.Join(cache, entry.Name(), from.subdirectory))
	})
	i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == digest(from.location) })
	if i < 0 && len(entries) != 1 {
		return ""
	}
	return path.Join(cache, entries[max(i, 0)].Name())
}

// digest is how Terragrunt names the directories of its cache.
func digest(text string) string {
	sum := sha1.Sum([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:])
}

func (r *Reader) hasConfigFiles(dir string) bool {
	entries, _ := r.fsys.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() && config.IsConfigFile(entry.Name()) })
}

// isBare reports whether the unit has no module, and generates no more than a provider or a backend.
func (rd *reading) isBare() bool {
	if rd.unit.Module != rd.unit.Home || rd.hasConfigFiles(rd.unit.absolute) {
		return false
	}
	declares := regexp.MustCompile(`(?m)^\s*"?(resource|module|output)\b`)
	return !rd.unit.incomplete && !slices.ContainsFunc(rd.unit.Generated, func(g *Generated) bool { return declares.Match(g.text) })
}
