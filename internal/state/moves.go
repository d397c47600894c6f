package state

import (
	"slices"
	"strings"

	"firstapply/internal/addr"
	"firstapply/internal/config"
	"firstapply/internal/engine"
)

// move is a moved block, with both ends relative to any instance of the module that holds it.
type move struct {
	within   []string
	from, to addr.Address
}

// moved returns the objects at their new addresses. The originals stay as they are.
func moved(cfg *config.Config, objects []*Object) []*Object {
	moves := movesOf(cfg)
	taken := make(map[string]bool, len(objects))
	for _, object := range objects {
		taken[object.slot(object.Address)] = true
	}
	result, holders := slices.Clone(objects), sourceIndex{}
	for i := 0; len(moves) > 0 && i < len(objects); i++ {
		holders.add(objects[i].Address, i)
	}
	// The engine refuses to move onto an object that exists.
	relocate := func(i int, to addr.Address) bool {
		if taken[result[i].slot(to)] {
			return false
		}
		relocated := *result[i]
		delete(taken, relocated.slot(relocated.Address))
		relocated.Address, taken[relocated.slot(to)], result[i] = to, true, &relocated
		holders.add(to, i)
		return true
	}
	for i, object := range result {
		if to, applies := impliedResourceMove(cfg, object.Address, moves); applies {
			relocate(i, to)
		}
	}
	// Moves chain in any order, and each round completes at least one link.
	for round, changed := 0, true; changed && round <= len(moves); round++ {
		changed = false
		for _, m := range moves {
			for _, i := range holders[m.source()] {
				if to, applies := m.apply(result[i].Address); applies {
					changed = relocate(i, to) || changed
				}
			}
		}
	}
	if cfg.Engine.Has(engine.ImpliedModuleMoves) {
		for i, object := range result {
			if to, applies := impliedCallMove(cfg, objects[i].Address, object.Address); applies {
				relocate(i, to)
			}
		}
	}
	return result
}

// source is the names of the steps that lead to a call or a resource, and the key of the last or "".
type source struct{ names, key string }

// sourceIndex lists the objects that are, or were, at or below each source, so that a move looks only at those.
type sourceIndex map[source][]int

func (index sourceIndex) add(address addr.Address, object int) {
	names := ""
	for _, step := range address.Steps() {
		names += step.Name + "/"
		for _, key := range slices.Compact([]string{"", step.Key}) {
			index[source{names, key}] = append(index[source{names, key}], object)
		}
	}
}

func (m move) source() (s source) {
	for _, name := range m.within {
		s.names += name + "/"
	}
	for _, step := range m.from.Steps() {
		s = source{s.names + step.Name + "/", step.Key}
	}
	return s
}

// slot tells a deposed object from the current one at the same address.
func (o *Object) slot(address addr.Address) string {
	if o.DeposedKey != "" {
		return address.String() + " deposed " + o.DeposedKey
	}
	return address.String()
}

// movedBlocks returns some blocks and module calls, and all the others to which their objects may move.
func movedBlocks(cfg *config.Config, blocks []string) []string {
	// Calls that are moved into themselves would make names without end.
	const most = 10_000
	blocks, moves := slices.Clone(blocks), movesOf(cfg)
	for i := 0; i < len(blocks); i++ {
		for _, m := range moves {
			from, to := m.block(m.from), m.block(m.to)
			switch {
			case isWithin(blocks[i], from) && (isWithin(from, to) || !isWithin(blocks[i], to)):
				to += strings.TrimPrefix(blocks[i], from)
			case !isWithin(from, blocks[i]):
				continue
			}
			if len(blocks) < most && !slices.Contains(blocks, to) {
				blocks = append(blocks, to)
			}
		}
	}
	return blocks
}

// block returns one end of the move as seen from the root, without instance keys.
func (m move) block(end addr.Address) string {
	for _, name := range slices.Backward(m.within) {
		end.Calls = append([]addr.Step{{Name: name}}, end.Calls...)
	}
	return strings.TrimSuffix(end.Block(), ".")
}

// isWithin reports whether a block is outer, or lies in the module that outer calls.
func isWithin(block, outer string) bool { return block == outer || strings.HasPrefix(block, outer+".") }

func movesOf(cfg *config.Config) []move {
	var moves []move
	for _, module := range cfg.Modules {
		for _, block := range module.Moves {
			m := move{from: block.From.Address, to: block.To.Address}
			for caller := module; caller.Parent != nil; caller = caller.Parent {
				m.within = slices.Insert(m.within, 0, caller.Call.Name)
			}
			moves = append(moves, m)
		}
	}
	return moves
}

func (m move) apply(address addr.Address) (addr.Address, bool) {
	depth, isModule := len(m.within), m.from.IsModule()
	if !isModule && (address.Resource.Name != m.from.Resource.Name || len(address.Calls) != depth+len(m.from.Calls)) ||
		len(address.Calls) < depth+len(m.from.Calls) || isModule != (m.to.IsModule()) {
		return addr.Address{}, false
	}
	steps, from, to := address.Steps(), slices.Clone(m.from.Steps()), slices.Clone(m.to.Steps())
	if len(from) == 0 || len(to) == 0 || !m.standsIn(steps[:depth]) {
		return addr.Address{}, false
	}
	// Where neither end has a key, the whole block moves and each instance keeps its own.
	if source, destination := &from[len(from)-1], &to[len(to)-1]; source.Key == "" && destination.Key == "" {
		source.Key = steps[depth+len(from)-1].Key
		destination.Key = source.Key
	}
	if !slices.Equal(steps[depth:depth+len(from)], from) {
		return addr.Address{}, false
	}
	steps = slices.Concat(steps[:depth], to, steps[depth+len(from):])
	return addr.Address{Calls: steps[:len(steps)-1], Resource: steps[len(steps)-1]}, true
}

// names reports whether either end of the move is a resource, or one of its instances.
func (m move) names(resource addr.Address) bool {
	depth := len(m.within)
	return len(resource.Calls) >= depth && m.standsIn(resource.Calls[:depth]) && slices.ContainsFunc([]addr.Address{m.from, m.to}, func(end addr.Address) bool {
		return end.Resource.Name == resource.Resource.Name && slices.Equal(end.Calls, resource.Calls[depth:])
	})
}

func (m move) standsIn(calls []addr.Step) bool {
	return slices.EqualFunc(calls, m.within, func(step addr.Step, name string) bool { return step.Name == name })
}

// impliedKey returns the key that an instance has after its block has gained or lost count.
func impliedKey(block config.Repetition, key string) string {
	switch {
	case block.Count != nil && key == "":
		return "[0]"
	case block.Count == nil && block.ForEach == nil && key == "[0]":
		return ""
	}
	return key
}

// impliedResourceMove is the one that the engines make by themselves, unless a moved block names the resource.
func impliedResourceMove(cfg *config.Config, address addr.Address, moves []move) (addr.Address, bool) {
	module, _ := cfg.Root.Descend(address.Calls)
	if module == nil || module.Resources.Get(address.Resource.Name) == nil {
		return address, false
	}
	to := address
	to.Resource.Key = impliedKey(module.Resources.Get(address.Resource.Name).Repetition, address.Resource.Key)
	return to, to.Resource != address.Resource && !slices.ContainsFunc(moves, func(m move) bool { return m.names(address) })
}

// impliedCallMove does the same for the calls around an object, as far as they have the names that they had in the state.
func impliedCallMove(cfg *config.Config, stored, address addr.Address) (addr.Address, bool) {
	to, module := addr.Address{Calls: slices.Clone(address.Calls), Resource: address.Resource}, cfg.Root
	for i, step := range address.Calls[:min(len(address.Calls), len(stored.Calls))] {
		if module == nil || step.Name != stored.Calls[i].Name || module.Calls.Get(step.Name) == nil {
			break
		}
		to.Calls[i].Key = impliedKey(module.Calls.Get(step.Name).Repetition, step.Key)
		module = module.Children[step.Name]
	}
	return to, !slices.Equal(to.Calls, address.Calls)
}
