package terragrunt

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/paths"
)

// member is a unit or stack block.
type member struct {
	stack *stack
	block *hclsyntax.Block
	// doc has the block, and scope evaluates it. Once the stack is read, it is only ever copied.
	doc   *document
	scope *scope
	// dir is where Terragrunt would put it.
	dir    string
	source *setting
	// help says what would tell a source that is not known.
	help string
	// values is cty.NilVal where the block gives none.
	values cty.Value
	// home finds the source, on first use.
	home func() place
}

func (m *member) isStack() bool { return m.block.Type == "stack" }

// placeMember works out where a member would be generated, and reports whether it is.
func (rd *reading) placeMember(m *member, st *stack) bool {
	subject := fmt.Sprintf("`%s.%s`", m.block.Type, labelOf(m.block))
	if slices.ContainsFunc(m.block.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == "expansion" }) {
		rd.skip(m.block.DefRange(), subject+" is not checked, since `expansion` is not supported", "")
		return false
	}
	if m.argument("enabled").is(false, true) {
		return false
	}
	given, beside, base := m.argument("path"), m.argument("no_dot_terragrunt_stack"), rd.unit.absolute
	if m.source = m.argument("source"); !m.source.isSet() || !given.isSet() {
		rd.fail(m.block.DefRange(), subject+" needs a `source` and a `path`", "")
		return false
	}
	if beside.is(false, false) {
		base = path.Join(base, StackDir)
	}
	name, known := given.text()
	m.stack, m.dir = st, path.Join(base, name)
	switch {
	case !known || !beside.is(false, false) && !beside.is(true, false):
		rd.skip(given.at(), "the place of "+subject+" is not known, so it is not checked", given.whatWouldTell())
	case filepath.IsAbs(name) || !paths.Within(base, m.dir):
		rd.fail(given.at(), "the `path` of "+subject+" leads out of the stack", "write a relative path without `..`")
	case m.dir == rd.unit.absolute:
		rd.skip(given.at(), subject+" is generated over the stack's own directory, so it is not checked", "")
	case st.members[m.dir] != nil:
		rd.fail(given.at(), "two blocks of the stack have this `path`", "give each its own")
	default:
		st.members[m.dir] = m
		return true
	}
	return false
}

// argument evaluates one argument of the block, or returns nil.
func (m *member) argument(name string) *setting {
	if attribute := m.block.Body.Attributes[name]; attribute != nil {
		return m.scope.setting(attribute.Expr)
	}
	return nil
}

func (rd *reading) describeMember(m *member) {
	if values := m.argument("values"); values.isSet() {
		m.values = values.value
	}
	text, known := m.source.text()
	if !known {
		m.help, m.home = m.source.whatWouldTell(), func() place { return place{} }
		return
	}
	reader, dir, from := rd.Reader, rd.unit.absolute, rd.mapped(parseSource(text))
	fromCatalog := m.argument("update_source_with_cas").is(true, false)
	m.home = sync.OnceValue(func() place {
		// In a nested stack, releases differ on whether a relative source starts from the copy or from the catalog.
		if !fromCatalog {
			if found := reader.find(from, dir); found.dir != "" {
				return found
			}
		}
		return reader.find(from, reader.origin(dir))
	})
}

// autoinclude returns the scope of what a stack adds to the unit or stack that is being read, or nil. That is the
// member's autoinclude block, or else the file that Terragrunt has generated from one.
func (rd *reading) autoinclude(file string, own *scope) *scope {
	if m := rd.member; m != nil {
		for _, b := range m.block.Body.Blocks {
			if b.Type != "autoinclude" {
				continue
			}
			doc := &document{File: m.doc.File, absolute: m.scope.doc.absolute, body: b.Body}
			if locals := doc.blocks("locals"); len(locals) > 0 {
				rd.fail(locals[0].DefRange(), "an `autoinclude` cannot have `locals`",
					"move them to the top of the stack's file")
				return nil
			}
			s := rd.newScope(doc, m.scope.dir)
			s.locals, s.localValues, s.given = m.scope.locals, maps.Clone(m.scope.localValues), m.scope.given
			return s
		}
	}
	if file = path.Join(own.dir, file); rd.isFile(file) {
		if doc := rd.open(file, hcl.Range{}); doc != nil {
			return rd.newScope(doc, own.dir)
		}
	}
	return nil
}
