package eval

import (
	"slices"
	"strconv"

	"firstapply/internal/addr"
	"firstapply/internal/config"
	"firstapply/internal/graph"
)

type importBlock struct {
	module *config.Module
	index  int
}

// adoptions holds the addresses of the instances that are imported.
type adoptions struct {
	addresses map[string]bool
	// incomplete is true where some address could not be worked out.
	incomplete bool
}

// indexImports groups the import blocks by the resource block that they target.
func (p *Plan) indexImports() map[*graph.Node][]importBlock {
	index := map[*graph.Node][]importBlock{}
	for _, module := range p.config.Modules {
		for i, block := range module.Imports {
			if node := p.graph.Block(module, block.Target.Address); node != nil {
				index[node] = append(index[node], importBlock{module, i})
			}
		}
	}
	return index
}

// Imported reports whether an import block adopts the instance, or may do so.
func (i *Instance) Imported() bool {
	surely, possibly := i.adoption()
	return surely || possibly
}

// importMayChange reports whether the run may do more to the instance than import it. An import is written to
// match its object, so we take it to change nothing, unless an argument is not known.
func (i *Instance) importMayChange() bool {
	surely, possibly := i.adoption()
	if !surely {
		return possibly
	}
	return slices.ContainsFunc(i.Body().names(), func(name string) bool {
		return slices.ContainsFunc(OriginsIn(i.written(name)), func(o *Origin) bool { return !o.KnownToEngine() })
	})
}

func (i *Instance) adoption() (surely, possibly bool) {
	p := i.Module.plan
	targeting := p.imports[i.Node]
	if targeting == nil {
		return false, false
	}
	circular := func() adoptions { return adoptions{incomplete: true} }
	adopted := memoIn(p.adopted, i.Node).get(p, circular, func() adoptions {
		all := adoptions{addresses: map[string]bool{}}
		for _, block := range targeting {
			for _, module := range p.ModuleInstances(block.module) {
				all.add(module.importBlock(block.index), block.module.Imports[block.index].Target)
			}
		}
		return all
	})
	return adopted.addresses[i.address()], adopted.incomplete || !i.Certain()
}

func (m *ModuleInstance) importBlock(index int) *repeatedBlock {
	name := "import." + strconv.Itoa(index)
	if m.blocks[name] == nil {
		block := m.Module.Imports[index]
		m.blocks[name] = m.newBlock(name, block.Span, config.Repetition{ForEach: block.ForEach}, nil)
		m.blocks[name].takesSequence = true
	}
	return m.blocks[name]
}

func (a *adoptions) add(block *repeatedBlock, target addr.Written) {
	expansion := block.expansion()
	a.incomplete = a.incomplete || expansion.doubt != nil
	for _, key := range expansion.keys {
		address := target.WithKeys(func(position int) string {
			if target.Keys[position] == nil {
				return ""
			}
			value, _ := block.scope(key).attempt(target.Keys[position])
			spelled, ok := keyFrom(value)
			a.incomplete = a.incomplete || !ok
			return spelled.String()
		})
		a.addresses[block.module.address(address.String())] = true
	}
}
