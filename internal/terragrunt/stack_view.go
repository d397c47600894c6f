package terragrunt

import (
	"io/fs"
	"path"
	"strings"

	"firstapply/internal/paths"
)

// viewFrom returns a Reader for which the stacks above an absolute directory seem to have been generated.
// The stack in the directory itself is left out, so that it can be read through the result.
func (r *Reader) viewFrom(dir string) *Reader {
	view := *r
	view.fsys, view.around = r.disk, nil
	if above := path.Dir(dir); above != dir {
		for outer := range paths.Upward(above) {
			if st := r.stackIn(outer); st != nil {
				view.around, view.fsys = append(view.around, st), generatedFS{&view}
			}
		}
	}
	return &view
}

// memberIn returns the member of a stack that would be generated in a directory, or nil.
func (r *Reader) memberIn(dir string) *member {
	for _, st := range r.around {
		if m := st.members[dir]; m != nil {
			return m
		}
	}
	return nil
}

// knowsAllAround reports whether we know every unit of the stack that would generate a directory.
func (r *Reader) knowsAllAround(dir string) bool {
	owner := dir[:strings.LastIndex(dir, "/"+StackDir+"/")]
	return len(r.around) > 0 && r.around[0].unit.absolute == owner && r.around[0].unit.Bare
}

// origin returns the file or directory that a stack would copy to an absolute name, or else that name.
func (r *Reader) origin(name string) string {
	if len(r.around) == 0 {
		return name
	}
	for dir := range paths.Upward(name) {
		if m := r.memberIn(dir); m != nil && m.home().dir != "" {
			copied := m.home().dir + strings.TrimPrefix(name, dir)
			if _, err := r.disk.Stat(copied); err == nil {
				return copied
			}
			break
		}
	}
	return name
}

// shown is how reports name a file: by what the user can edit.
func (r *Reader) shown(name string) string { return r.short(r.origin(name)) }

// generatedFS is the disk with the members of some stacks in their places.
type generatedFS struct{ reader *Reader }

func (g generatedFS) origin(name string) string { return g.reader.origin(g.reader.absolute(name)) }

func (g generatedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	return g.reader.disk.ReadDir(g.origin(name))
}
func (g generatedFS) ReadFile(name string) ([]byte, error) {
	return g.reader.disk.ReadFile(g.origin(name))
}
func (g generatedFS) Stat(name string) (fs.FileInfo, error) {
	return g.reader.disk.Stat(g.origin(name))
}
func (g generatedFS) Resolve(name string) (string, error) {
	return g.reader.disk.Resolve(g.origin(name))
}
