package split

import (
	"path"
	"slices"
	"strings"

	"firstapply/internal/catalog"
	"firstapply/internal/graph"
	"firstapply/internal/paths"
)

// A writtenFile is one that a block writes inside the root, such as a kubeconfig. It ends up in that
// block's stage, where a relative path in a later stage would miss it.
type writtenFile struct {
	writer *graph.Node
	// name is absolute, and where the old root has the file.
	name string
	// readers holds the later stages whose paths now lead to it.
	readers []int
}

func (b *builder) findWrittenFiles() {
	for _, n := range b.Graph.Resources() {
		argument := catalog.WrittenPath(n.Resource.Type)
		if argument == "" {
			continue
		}
		var names []string
		b.Plan.Explore(func() {
			for _, instance := range b.Plan.Instances(n) {
				for _, setting := range instance.Body().Settings(argument) {
					if text, ok := b.Plan.Text(setting.Value); ok && !strings.HasPrefix(text, "~") {
						names = appendNew(names, paths.Join(b.root, text))
					}
				}
			}
		})
		for _, name := range names {
			if paths.Within(b.root, name) {
				b.written = append(b.written, &writtenFile{writer: n, name: name})
			}
		}
	}
}

// matches takes name for the file's directory if there is a prefix, which an interpolation completes.
func (f *writtenFile) matches(name, prefix string) bool {
	if prefix == "" {
		return f.name == name
	}
	return path.Dir(f.name) == name && strings.HasPrefix(path.Base(f.name), prefix)
}

// writtenEarlier returns where an earlier stage has what name stands for, if that is a file which it writes.
func (p part) writtenEarlier(name, prefix string) (string, bool) {
	// The path may be the one at which this stage writes a file of its own.
	if slices.ContainsFunc(p.written, func(file *writtenFile) bool { return file.matches(name, prefix) && p.has(file.writer, p.stage) }) {
		return "", false
	}
	for _, file := range p.written {
		stage := p.stages[p.unit(file.writer)][0]
		if !file.matches(name, prefix) || stage > p.stage {
			continue
		}
		if p.options.Wiring == Terragrunt && p.err == nil {
			p.err = refusal(file.writer.Range, "a later stage names the file of `%s` by its path, and Terragrunt runs each stage in a copy of its directory; "+
				"refer to `%s` there, or use another wiring", file.writer.Declaration(), writtenPathOf(file.writer))
		}
		file.readers = appendNew(file.readers, p.stage)
		return p.relocateWritten(name, file.writer, stage), true
	}
	return "", false
}

// relocateWritten follows a module whose part was given another directory.
func (b *builder) relocateWritten(name string, writer *graph.Node, stage int) string {
	origin := b.origin(writer.Module)
	if dir, own := b.dirs[placeKey{writer.Module, stage}]; own && paths.Within(origin, name) {
		return path.Join(dir, paths.Relative(origin, name))
	}
	return b.relocate(name, stage)
}

func writtenPathOf(writer *graph.Node) string {
	return writer.Declaration() + "." + catalog.WrittenPath(writer.Resource.Type)
}

// noteAwaitedFiles covers a block that waits for a written file, but whose path to it was not found.
func (b *builder) noteAwaitedFiles() {
	for _, file := range b.written {
		for _, n := range b.Graph.Nodes {
			stage := b.stages[b.unit(n)][0]
			awaits := slices.ContainsFunc(n.Edges, func(edge graph.Edge) bool { return edge.Kind == graph.DependsOn && edge.To == file.writer })
			if awaits && !b.has(file.writer, stage) && !slices.Contains(file.readers, stage) {
				b.note("`%s` waits for `%s`, whose file is now in `%s`; if it reads that file, mend its path",
					n.Declaration(), file.writer.Declaration(), b.cut.Stages[b.stages[b.unit(file.writer)][0]].Dir)
			}
		}
	}
}
