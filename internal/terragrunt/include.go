package terragrunt

import (
	"errors"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/finding"
)

// include is an include block. Its file is empty and its layer nil where they could not be found.
type include struct {
	name, file string
	strategy   string
	expose     bool
	layer      *layer
}

// merged evaluates a file with all that it includes. It returns nil if the file cannot be read.
func (rd *reading) merged(file string, namedAt hcl.Range) *layer {
	doc := rd.open(file, namedAt)
	if doc == nil {
		return nil
	}
	s := rd.newScope(doc, path.Dir(file))
	// Their own paths are evaluated as if there were no includes.
	var includes []*include
	for _, b := range doc.blocks("include") {
		includes = append(includes, s.include(b))
	}
	s.includes = includes
	merged := s.layer()
	for _, inc := range slices.Backward(includes) {
		switch {
		case inc.strategy == "no_merge":
		case inc.layer == nil:
			merged.partial, merged.inputs.open = true, true
		default:
			merged = merged.over(inc.layer, inc.strategy == "deep")
		}
	}
	return merged
}

// withAutoinclude lays what a stack adds to the unit over it.
func (rd *reading) withAutoinclude(own *layer) *layer {
	s := rd.autoinclude(autoincludeFile, own.scopes[0])
	if s == nil {
		return own
	}
	added := s.layer()
	// An input that is replaced need not have a value of its own, and a dependency that is replaced orders nothing.
	for name := range added.inputs.values {
		if replaced := own.inputs.values[name]; replaced != nil && replaced.written {
			rd.unit.Unchecked = slices.DeleteFunc(rd.unit.Unchecked, func(entry finding.Unchecked) bool {
				return entry.Location.File == replaced.at().Filename &&
					replaced.at().ContainsOffset(entry.Location.Byte)
			})
			rd.replaced = append(rd.replaced, replaced.at())
		}
	}
	merged := added.over(own, false)
	merged.partial, merged.displaced, merged.inherited = own.partial, own.displaced, own.inherited
	return merged
}

func (s *scope) include(b *hclsyntax.Block) *include {
	settings := s.settings(b.Body)
	inc := &include{name: labelOf(b), expose: !settings["expose"].is(false, false)}
	if strategy := settings["merge_strategy"]; strategy.isSet() {
		var known bool
		if inc.strategy, known = strategy.text(); known && !slices.Contains([]string{"", "shallow", "deep", "no_merge"}, inc.strategy) {
			s.fail(strategy.at(), "there is no such `merge_strategy`", `write "shallow", "deep" or "no_merge"`)
		}
	}
	given := settings["path"]
	if !given.isSet() {
		s.fail(b.DefRange(), "this `include` block has no `path`", "set it to the file to include")
		return inc
	}
	name, known := given.text()
	if !known {
		s.setAdrift(given.at(), "the file that it includes cannot be found from here")
		return inc
	}
	if inc.file = resolve(s.dir, name); s.isDir(inc.file) {
		inc.file = path.Join(inc.file, unitFile)
	}
	if s.doc.absolute == inc.file {
		s.fail(given.at(), "this file includes itself", "name a file that several units share, such as `root.hcl`")
		return inc
	}
	if !s.isFile(inc.file) {
		s.depend(inc.file)
		s.missingAt(inc.file, given.at(), "the included file", "a relative `path` starts from the including file")
		return inc
	}
	s.readIncluded(inc, given.at())
	return inc
}

func (s *scope) readIncluded(inc *include, at hcl.Range) {
	doc := s.open(inc.file, at)
	if doc == nil {
		return
	}
	s.unit.Includes = append(s.unit.Includes, doc.Name)
	if nested := doc.blocks("include"); len(nested) > 0 {
		s.fail(nested[0].DefRange(), "an included file cannot include another", "Terragrunt allows one level, so include both from `"+s.doc.Name+"`")
		return
	}
	parent := s.newScope(doc, s.dir)
	parent.via = inc
	inc.layer = parent.layer()
	for name, value := range inc.layer.features {
		s.features[name] = value
	}
}

// exposed returns the value of `include`. A lone block without a label is not under a name.
func (s *scope) exposed() cty.Value {
	values := map[string]cty.Value{}
	for _, inc := range s.includes {
		switch {
		case inc.expose && inc.layer == nil:
			values[inc.name] = cty.DynamicVal
		case inc.expose:
			values[inc.name] = inc.layer.value()
			s.steps += len(inc.layer.inputs.values)
		}
	}
	if bare, found := values[""]; found && len(s.includes) == 1 {
		return bare
	}
	return cty.ObjectVal(values)
}

// configFile returns the file that an argument of read_terragrunt_config names.
func (s *scope) configFile(name string) string {
	if name = resolve(s.dir, name); s.isDir(name) {
		return path.Join(name, unitFile)
	}
	return name
}

// readConfig is read_terragrunt_config.
func (s *scope) readConfig(args []cty.Value) (cty.Value, error) {
	if len(args) < 1 || len(args) > 2 {
		return cty.NilVal, errArguments
	}
	name, known := textOf(args[0])
	if !known {
		return cty.DynamicVal, nil
	}
	if name = s.configFile(name); !s.isFile(name) {
		if s.depend(name); len(args) > 1 {
			return args[1], nil
		}
		return cty.NilVal, errors.New("the file does not exist")
	}
	if config.IsGitCrypted(s.documents.get(name, func() *document { return s.parse(name) }).Bytes) {
		s.depend(name)
		s.skipFor(finding.FileEncrypted, s.current,
			"the file is encrypted with git-crypt, so its values count as not given", config.GitCryptHelp)
		return cty.DynamicVal, nil
	}
	value, started := s.exported[name]
	switch {
	case started && value == cty.NilVal:
		s.fail(s.current, "files read each other in a loop", "`read_terragrunt_config` leads back to `"+s.short(name)+"`")
		return cty.DynamicVal, nil
	case started:
		return value, nil
	}
	s.exported[name], value = cty.NilVal, cty.DynamicVal
	if merged := s.merged(name, s.current); merged != nil && path.Base(name) != stackFile {
		value, s.read[name] = merged.value(), merged
	}
	s.exported[name] = value
	return value, nil
}
