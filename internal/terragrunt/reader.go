package terragrunt

import (
	"path"
	"slices"
	"strings"
	"sync"

	"firstapply/internal/config"
	"firstapply/internal/paths"
)

// Reader reads units. It is safe for concurrent use, and reads each unit and each shared file once.
type Reader struct {
	disk        config.FileSystem
	environment []string
	download    Download
	here        func() string
	units       *once[*Unit]
	stacks      *once[*stack]
	documents   *once[*document]
	// fsys is the disk with the members of the stacks in around, the nearest first, in their places.
	fsys   config.FileSystem
	around []*stack
}

// NewReader returns a Reader. The environment, in the form of os.Environ, is for get_env and Terragrunt's settings.
func NewReader(fsys config.FileSystem, environment []string) *Reader {
	return &Reader{
		disk: fsys, fsys: fsys, environment: environment,
		here:  sync.OnceValue(func() string { return paths.Real(fsys, ".") }),
		units: &once[*Unit]{}, stacks: &once[*stack]{}, documents: &once[*document]{},
	}
}

// WithDownload returns a new Reader that fetches remote sources, or with nil one that does not.
func (r *Reader) WithDownload(download Download) *Reader {
	fresh := NewReader(r.disk, r.environment)
	fresh.download = download
	return fresh
}

// Unit returns the unit or stack in a directory, or nil if it is neither. The directory of a stack's unit need not
// exist.
func (r *Reader) Unit(dir string) *Unit {
	dir = r.absolute(dir)
	return r.units.get(dir, func() *Unit {
		view := r.viewFrom(dir)
		switch file := view.markerIn(dir); {
		case path.Base(file) == stackFile:
			return r.stackIn(dir).unit
		case file != "":
			return view.readUnit(file)
		case view.memberIn(dir) != nil:
			return view.outOfReach(dir)
		}
		return nil
	})
}

// isUnit reports whether a directory is a unit or a stack, without reading it.
func (r *Reader) isUnit(dir string) bool {
	view := r.viewFrom(dir)
	return view.memberIn(dir) != nil || view.markerIn(dir) != ""
}

func (r *Reader) markerIn(dir string) string {
	for _, marker := range markers() {
		if name := path.Join(dir, marker); r.isFile(name) {
			return name
		}
	}
	return ""
}

func (r *Reader) isFile(name string) bool {
	info, err := r.fsys.Stat(name)
	return err == nil && !info.IsDir()
}

func (r *Reader) isDir(name string) bool {
	info, err := r.fsys.Stat(name)
	return err == nil && info.IsDir()
}

// absolute follows no link in the name, since Terragrunt looks for parent folders by name.
func (r *Reader) absolute(name string) string { return resolve(r.here(), name) }

func (r *Reader) short(name string) string { return paths.Relative(r.here(), name) }

func resolve(dir, name string) string { return path.Clean(paths.Join(dir, name)) }

func (r *Reader) getenv(name string) (string, bool) {
	for _, entry := range slices.Backward(r.environment) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value, true
		}
	}
	return "", false
}

// mapIn reads an environment variable of the form NAME=VALUE,NAME=VALUE.
func (r *Reader) mapIn(name string) map[string]string {
	text, _ := r.getenv(name)
	entries := map[string]string{}
	for entry := range strings.SplitSeq(text, ",") {
		if key, value, found := strings.Cut(entry, "="); found {
			entries[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
	}
	return entries
}

// once holds results that are each computed by the first caller to want them.
type once[T any] struct {
	mutex   sync.Mutex
	results map[string]func() T
}

func (o *once[T]) get(key string, compute func() T) T {
	o.mutex.Lock()
	if o.results == nil {
		o.results = map[string]func() T{}
	}
	result := o.results[key]
	if result == nil {
		result = sync.OnceValue(compute)
		o.results[key] = result
	}
	o.mutex.Unlock()
	return result()
}
