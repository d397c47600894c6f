// Package revision reads a Git revision beside the working tree. It goes through the user's `git`, and
// changes neither the checkout nor the index.
//
// Only the files that differ come from Git. All others come from the disk, and with them what Git does
// not track: installed modules and private variable files.
package revision

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"sync"

	"firstapply/internal/config"
	"firstapply/internal/paths"
)

// Revision is a commit, and how the working tree differs from it. Its files go by their real names.
// It is safe for concurrent use.
type Revision struct {
	// Name is the revision as the user wrote it, and Top the top of the working tree.
	Name, Top string

	git git
	// former holds the revision's version of each file that differs, and nil for one that it lacks.
	former map[string]*formerFile
	// renamed holds the revision's name for each file that has another now.
	renamed map[string]string
}

// formerFile is a file as the revision has it.
type formerFile struct {
	mode string
	text func() ([]byte, error)
}

// The modes that Git gives to what is not a regular file.
const (
	absent    = "000000"
	symlink   = "120000"
	submodule = "160000"
)

// Open compares a revision with the working tree that holds dir.
func Open(dir, ref string) (*Revision, error) {
	top, err := git{dir: dir}.line("rev-parse", "--show-toplevel")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("`--base` needs `git` on the PATH")
	case err != nil:
		return nil, fmt.Errorf("`--base` needs a Git checkout, and Git refuses `%s`: %w", dir, err)
	}
	r := &Revision{
		Name: ref, Top: paths.Real(config.Disk{}, top), git: git{dir: top},
		former: map[string]*formerFile{}, renamed: map[string]string{},
	}
	commit, err := r.git.commit(ref)
	if err != nil {
		return nil, r.git.unknownRevision(ref)
	}
	if err := r.compare(commit); err != nil {
		return nil, fmt.Errorf("cannot compare `%s` with the working tree: %w", ref, err)
	}
	return r, nil
}

func (r *Revision) compare(commit string) (err error) {
	scratch, err := os.MkdirTemp("", "firstapply")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	g, err := r.git.withCopiedIndex(scratch)
	if err != nil {
		return err
	}
	records, err := g.fields("-c", "diff.autoRefreshIndex=true", "diff", "--raw", "-z", "--no-abbrev", "--find-renames",
		"--no-ext-diff", "--ignore-submodules=dirty", commit, "--")
	if err != nil {
		return err
	}
	if err := r.addRecords(records); err != nil {
		return err
	}
	untracked, err := g.fields("ls-files", "-z", "--others", "--exclude-standard")
	r.addUntracked(untracked)
	return err
}

// addRecords reads the output of `git diff --raw -z`: ":MODE MODE ID ID STATUS", a name, and for a rename a second.
func (r *Revision) addRecords(records []string) error {
	for len(records) > 0 {
		header := strings.Fields(strings.TrimPrefix(records[0], ":"))
		size := 2
		if len(header) == 5 && header[4][0] == 'R' {
			size = 3
		}
		if len(header) != 5 || len(records) < size {
			return errors.New("`git diff` printed a record that we cannot read")
		}
		name := path.Join(r.Top, records[1])
		if r.former[name] = nil; header[0] != absent {
			r.former[name] = r.formerFile(header[0], header[2], records[1])
		}
		if size == 3 {
			now := path.Join(r.Top, records[2])
			r.former[now], r.renamed[now] = nil, name
		}
		records = records[size:]
	}
	return nil
}

func (r *Revision) formerFile(mode, id, name string) *formerFile {
	return &formerFile{mode, sync.OnceValues(func() ([]byte, error) {
		if mode == symlink {
			return r.git.run("cat-file", "blob", id)
		}
		// The filters give it the line endings, and the decryption, that a checkout would.
		return r.git.run("cat-file", "--filters", "--path="+name, id)
	})}
}

// addUntracked counts the files that Git has not been told of as new. Hidden ones and variable files
// are taken to have been there all along, since `init` and CI jobs write them anew for each run.
func (r *Revision) addUntracked(names []string) {
	deleted := map[string][]string{}
	for _, name := range r.Changed() {
		if _, err := os.Lstat(name); err != nil && r.former[name] != nil && config.IsConfigFile(name) {
			deleted[path.Base(name)] = append(deleted[path.Base(name)], name)
		}
	}
	for _, relative := range names {
		name := path.Join(r.Top, relative)
		if _, known := r.former[name]; known || strings.Contains("/"+relative, "/.") || isVariableFile(name) {
			continue
		}
		r.former[name] = nil
		// Git sees no rename to a file that has not been added.
		for _, candidate := range deleted[path.Base(name)] {
			before, _ := r.former[candidate].text()
			if now, err := (config.Disk{}).ReadFile(name); err == nil && bytes.Equal(before, now) {
				r.renamed[name] = candidate
			}
		}
	}
}

func isVariableFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}

// Changed returns the files that are new, changed or deleted, in name order. A renamed one is there twice.
func (r *Revision) Changed() []string { return slices.Sorted(maps.Keys(r.former)) }

// FormerDir returns the directory from which most of a directory's configuration files were moved here,
// if none is left there. Otherwise it returns "".
func (r *Revision) FormerDir(dir string) string {
	dir = paths.Real(config.Disk{}, dir)
	votes, best := map[string]int{}, ""
	for _, name := range slices.Sorted(maps.Keys(r.renamed)) {
		from := path.Dir(r.renamed[name])
		if path.Dir(name) != dir || !config.IsConfigFile(name) && path.Ext(name) != ".hcl" || holdsConfiguration(from) {
			continue
		}
		if votes[from]++; votes[from] > votes[best] {
			best = from
		}
	}
	return best
}

func holdsConfiguration(dir string) bool {
	entries, _ := os.ReadDir(dir) // A directory that is gone holds nothing.
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return config.IsConfigFile(entry.Name()) })
}

// OnceTracked reports whether Git's history has a file or directory of a name. It is false wherever Git cannot say.
func OnceTracked(name string) bool {
	dir := NearestDirectory(name)
	commit, _ := git{dir: dir}.line("rev-list", "-1", "HEAD", "--", paths.Relative(dir, name))
	return commit != ""
}

// NearestDirectory returns name if it is a directory, and else the nearest one above it that exists.
func NearestDirectory(name string) string {
	for {
		if info, err := os.Stat(name); err == nil && info.IsDir() || path.Dir(name) == name {
			return name
		}
		name = path.Dir(name)
	}
}
