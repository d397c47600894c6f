package naming

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// FileRead is a call of file() or its kin on a file that the run has yet to write.
type FileRead struct {
	Call   *eval.Origin
	Writer *graph.Node
	// Path is the writer's argument that holds the file's name.
	Path eval.Setting
	// Always is false where it happens for only some values of the unset variables.
	Always bool
}

// InValidation reports whether the call runs before anything is planned, and so in a targeted run too.
func (r FileRead) InValidation() bool { return runsInValidation(r.Call) }

// fileSamples is low because each sample reads every file that a function names.
const fileSamples = 6

// FileReads returns the calls that stop the plan because their file comes later in the run.
func FileReads(a *analysis.Analysis) []FileRead {
	f := finderOf(a)
	if len(f.writers()) == 0 {
		return nil
	}
	var reads []FileRead
	var hits []int
	samples := 0
	f.plan.ExploreUpTo(fileSamples, func() {
		v := newView(f)
		found := v.fileReads()
		if len(found) > 0 || !f.plan.Invented("") {
			samples++
		}
		for _, read := range found {
			i := slices.IndexFunc(reads, func(r FileRead) bool { return r.Call.Range == read.Call.Range })
			if i < 0 {
				i, reads, hits = len(reads), append(reads, read), append(hits, 0)
			}
			hits[i]++
		}
	})
	for i := range reads {
		reads[i].Always = reads[i].Always && hits[i] >= samples
	}
	return reads
}

func (v *view) fileReads() []FileRead {
	// A function does not try a path that we have sampled.
	isReal := func(name string) bool { return !v.plan.HasToken(name) }
	if !slices.ContainsFunc(slices.Collect(maps.Keys(v.writtenFiles())), isReal) {
		return nil
	}
	var reads []FileRead
	seen := map[hcl.Range]bool{}
	for _, module := range v.config.Modules {
		for _, call := range v.plan.MissingFiles(module) {
			// The name of a missing file starts with the root's directory, unless it was given in full.
			name := call.File
			if relative, err := filepath.Rel(v.config.Root.Dir, name); err == nil {
				name = filepath.ToSlash(relative)
			}
			writers := v.writtenFiles()[v.located(name)]
			if len(writers) > 0 && !seen[call.Range] && (writesLate(writers[0]) || runsInValidation(call)) {
				seen[call.Range] = true
				writer := writers[0].instance
				reads = append(reads, FileRead{call, writer.Node, writers[0].setting, writer.Certain()})
			}
		}
	}
	return reads
}

// writesLate reports whether a file is written during the apply, and not by a read in the plan.
func writesLate(writer *mention) bool {
	if writer.instance.Node.IsManaged() {
		return !writer.instance.WasApplied()
	}
	return writer.instance.Reading().When == eval.DuringApply
}

// runsInValidation reports whether a call's path is fixed, so that it runs before any data source is read.
func runsInValidation(call *eval.Origin) bool {
	varies := func(t hcl.Traversal) bool { return t.RootName() != "path" }
	return call.Expr != nil && !slices.ContainsFunc(call.Expr.Variables(), varies)
}

func (f *finder) writers() []*graph.Node {
	var nodes []*graph.Node
	for _, kind := range f.kinds {
		if catalog.FilesOf(kind.mode, kind.typeName).Writes != nil {
			nodes = append(nodes, f.blocks[kind]...)
		}
	}
	return nodes
}

// writtenFiles returns the writers of the files that are not on disk yet.
func (v *view) writtenFiles() map[string][]*mention {
	if v.files != nil {
		return v.files
	}
	v.files = map[string][]*mention{}
	for _, node := range v.writers() {
		argument := catalog.FilesOf(node.Resource.Mode, node.Resource.Type).Writes
		for _, instance := range v.plan.Instances(node) {
			for _, value := range v.values(instance.Body(), argument) {
				name := v.located(value.text)
				if _, err := v.config.FS.Stat(name); errors.Is(err, fs.ErrNotExist) {
					v.files[name] = append(v.files[name], &mention{instance: instance, setting: value.setting})
				}
			}
		}
	}
	return v.files
}

// located returns the absolute name of a file. The engine runs in the root's directory.
func (v *view) located(name string) string {
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return path.Clean(name)
	}
	root, err := v.config.FS.Resolve(v.config.Root.Dir)
	if err != nil {
		root = v.config.Root.Dir
	}
	return path.Join(root, name)
}

// A writerSearch returns the blocks that bring the file or directory of a name into being.
type writerSearch func(v *view, name string) []*mention

func (f *finder) fileQuestions(kind blockKind, add func(string, question)) {
	ask := func(argument catalog.Path, writersOf writerSearch) {
		if argument == nil {
			return
		}
		writers := f.writers()
		for _, user := range f.blocks[kind] {
			if writes(user, argument) && f.mayRace(user, writers) {
				add("", func(v *view) ([]order.Need, bool) { return v.opened(user, argument, writersOf) })
			}
		}
	}
	files := catalog.FilesOf(kind.mode, kind.typeName)
	ask(files.Opens, func(v *view, name string) []*mention { return v.writtenFiles()[name] })
	ask(files.Lists, (*view).writersInside)
}

// writersInside returns the writers that bring a directory into being, if it is not on disk yet.
func (v *view) writersInside(dir string) []*mention {
	if _, err := v.config.FS.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var writers []*mention
	for _, name := range slices.Sorted(maps.Keys(v.writtenFiles())) {
		if strings.HasPrefix(name, dir+"/") {
			writers = append(writers, v.writtenFiles()[name]...)
		}
	}
	return writers
}

// opened returns the needs of a data source that opens a file or a directory.
func (v *view) opened(user *graph.Node, argument catalog.Path, writersOf writerSearch) ([]order.Need, bool) {
	var needs []order.Need
	counts := true
	for _, instance := range v.plan.Instances(user) {
		for _, value := range v.values(instance.Body(), argument) {
			if v.plan.Invented(value.text) {
				counts = false
				continue
			}
			if writers := writersOf(v, v.located(value.text)); v.late(instance, writers) && writesLate(writers[0]) {
				m := &mention{instance: instance, setting: value.setting}
				needs = append(needs, v.need(order.Named, m, writers[0], "no such file or directory"))
			}
		}
	}
	return needs, counts || len(needs) > 0
}
