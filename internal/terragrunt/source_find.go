package terragrunt

import (
	"net/url"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/config"
	"firstapply/internal/finding"
)

// Download fetches a source, written as in a module block. It returns the absolute directory that the source
// names, and that of all that came with it.
type Download func(source, version string) (dir, whole string, err error)

// place is where a source leads. Its names are absolute.
type place struct {
	// dir is empty where the source is out of reach. whole is set for a download: all that came with dir.
	dir, whole string
	// local is the path that a source on this machine names, whether or not it exists.
	local string
	// standsIn means that dir is a working tree, and we cannot tell whether it is at the revision that is asked for.
	standsIn bool
	// err is that of a download.
	err error
}

// find follows a source from a directory, and downloads it if the Reader may.
func (r *Reader) find(from source, base string) place {
	repository, cloned := from.localRepository()
	if !cloned && (!from.isRemote() || r.hasDirectory(base, from.location)) {
		return r.findLocal(resolve(base, strings.TrimPrefix(from.location, "file://")), from.subdirectory)
	}
	if cloned {
		repository = resolve(base, repository)
		head, err := r.headOf(repository)
		query, _ := url.ParseQuery(from.query)
		// The branch that is checked out will hold the working tree once that is committed.
		ref := query.Get("ref")
		isCheckedOut := ref == "" || ref == "HEAD" || head == ref || head == "ref: refs/heads/"+ref
		if isCheckedOut || err != nil {
			if found := r.findLocal(repository, from.subdirectory); found.dir != "" {
				found.standsIn = err != nil && ref != ""
				return found
			}
		}
		from.location = "git::file://" + path.Join("/", repository)
	}
	var found place
	if r.download != nil {
		found.dir, found.whole, found.err = r.download(from.forEngine())
	}
	return found
}

// hasDirectory reports whether what looks like an address, such as modules.d/app, is a directory after all.
func (r *Reader) hasDirectory(base, location string) bool {
	return !strings.Contains(location, ":") && r.isDir(resolve(base, location))
}

func (r *Reader) findLocal(location, subdirectory string) place {
	found := place{local: path.Join(location, subdirectory)}
	if _, missing := config.MissingSubmodule(r.fsys, found.local); !missing && r.isDir(found.local) {
		found.dir = r.origin(found.local)
	} else if r.isFile(location) {
		found.local = location
	}
	return found
}

// headOf returns the text of a Git repository's HEAD. In a linked work tree or a submodule, .git names the
// directory with it.
func (r *Reader) headOf(repository string) (string, error) {
	dir := path.Join(repository, ".git")
	if link, err := r.disk.ReadFile(dir); err == nil {
		dir = resolve(repository, strings.TrimSpace(strings.TrimPrefix(string(link), "gitdir:")))
	}
	head, err := r.disk.ReadFile(path.Join(dir, "HEAD"))
	return strings.TrimSpace(string(head)), err
}

// explain says what keeps a source from being checked as it is. The subject is what the source holds.
func (rd *reading) explain(found place, at hcl.Range, subject, command string) {
	switch {
	case found.standsIn:
		rd.skip(at, subject+" is checked as it is on disk, and not at its `ref`, since its Git repository is not here",
			"")
	case found.dir != "":
	case found.err != nil:
		rd.fail(at, "cannot download the `source`", found.err.Error())
	case found.local == "":
		rd.skipFor(finding.SourceNotDownloaded, at, subject+" is not downloaded", "pass `--get`, or run `"+command+"`")
	case rd.isFile(found.local):
		rd.skip(at, "the `source` is an archive, so "+subject+" is not checked", "")
	default:
		rd.missingAt(found.local, at, "the unit's `source`",
			"the directory does not exist; a relative path starts from `"+rd.short(rd.sourceBase())+"`")
	}
}

// sourceBase is the directory from which the source that is being followed starts.
func (rd *reading) sourceBase() string {
	if rd.member != nil && rd.member.home().dir == "" {
		return rd.member.stack.unit.absolute
	}
	return rd.unit.absolute
}

// localRepository returns the path of a Git repository on this machine that the source is cloned from.
func (s source) localRepository() (string, bool) {
	location, forced := strings.CutPrefix(s.location, "git::")
	location = strings.TrimPrefix(location, "file://")
	return location, forced && !source{location: location}.isRemote()
}

// forEngine returns the source and version of a module block that downloads the same.
func (s source) forEngine() (text, version string) {
	text, inRegistry := strings.CutPrefix(s.location, "tfr://")
	if s.subdirectory != "" {
		text += "//" + s.subdirectory
	}
	if inRegistry {
		query, _ := url.ParseQuery(s.query)
		return strings.TrimPrefix(text, "/"), query.Get("version")
	}
	return strings.TrimSuffix(text+"?"+s.query, "?"), ""
}

// mapped applies TG_SOURCE_MAP, which puts local checkouts in the place of repositories.
func (r *Reader) mapped(from source) source {
	location, found := r.mapIn("TG_SOURCE_MAP")[from.location]
	if !found {
		return from
	}
	if from.subdirectory == "" {
		from.subdirectory = strings.TrimSuffix(path.Base(from.location), ".git")
	}
	to := parseSource(location)
	to.subdirectory = path.Join(to.subdirectory, from.subdirectory)
	return to
}
