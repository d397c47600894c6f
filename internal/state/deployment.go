package state

import (
	"cmp"
	"fmt"
	"slices"

	"firstapply/internal/addr"
	"firstapply/internal/config"
)

// Deployment is what exists before a run, at the addresses that the configuration gives it.
type Deployment struct {
	// Snapshot is nil where no state was given. Everything is then taken to exist as it is configured.
	Snapshot *Snapshot
	// Objects holds the snapshot's objects after the configuration's moves, but for those that are
	// deposed or uncertain.
	Objects []*Object
	// Deposed holds the deposed objects, which the run destroys.
	Deposed []*Object
	// Replacing lists what the run is told to replace.
	Replacing []addr.Address

	byAddress map[string]*Object
	byBlock   map[string][]*Object
	// stored holds the snapshot's own object for each that the run moves.
	stored   map[*Object]*Object
	unlisted []string
}

// Deploy lays a snapshot, which may be nil, over a configuration. Replace lists what the run is told to replace.
func Deploy(cfg *config.Config, snapshot *Snapshot, replace []addr.Address) (*Deployment, error) {
	for _, address := range replace {
		if err := checkReplaceable(cfg, address); err != nil {
			return nil, err
		}
	}
	d := &Deployment{Snapshot: snapshot, Replacing: replace, byAddress: map[string]*Object{}, byBlock: map[string][]*Object{}}
	if snapshot == nil {
		return d, nil
	}
	// The state inside a plan has been moved already.
	objects := snapshot.Objects
	if snapshot.Plan == nil {
		objects, d.unlisted = moved(cfg, objects), movedBlocks(cfg, snapshot.Unlisted)
	}
	d.stored = map[*Object]*Object{}
	for i, object := range objects {
		if stored := snapshot.Objects[i]; stored != object {
			d.stored[object] = stored
		}
		d.add(object)
	}
	for _, address := range replace {
		covered := func(o *Object) bool { return address.Covers(o.Address) }
		if !slices.ContainsFunc(d.byBlock[address.Block()], covered) && !d.Unlisted(address.Block()) {
			return nil, fmt.Errorf("cannot replace `%s`: %s holds no such instance", address, snapshot.Name)
		}
	}
	return d, nil
}

func (d *Deployment) add(object *Object) {
	if object.DeposedKey != "" {
		d.Deposed = append(d.Deposed, object)
		return
	}
	d.byAddress[object.Address.String()] = object
	if !object.Uncertain {
		block := object.Address.Block()
		d.Objects, d.byBlock[block] = append(d.Objects, object), append(d.byBlock[block], object)
	}
}

func checkReplaceable(cfg *config.Config, address addr.Address) error {
	module, nearest := cfg.Root.Descend(address.Calls)
	if module == nil {
		return fmt.Errorf("cannot replace `%s`: `%s` is not declared, or is not installed", address, nearest.Address("module."+address.Calls[nearest.Depth()].Name))
	}
	switch resource := module.Resources.Get(address.Resource.Name); {
	case resource == nil:
		return fmt.Errorf("cannot replace `%s`: the configuration has no such resource", address)
	case resource.Mode != config.Managed:
		return fmt.Errorf("cannot replace `%s`: only a managed resource can be replaced", address)
	}
	return nil
}

// Object returns the object at an instance's address, or nil. It may be an uncertain one.
func (d *Deployment) Object(address string) *Object { return d.byAddress[address] }

// InBlock returns the objects of a block, which is named without instance keys.
func (d *Deployment) InBlock(block string) []*Object { return d.byBlock[block] }

// Unlisted reports whether a block may have objects that InBlock lacks.
func (d *Deployment) Unlisted(block string) bool {
	return slices.ContainsFunc(d.unlisted, func(outer string) bool { return isWithin(block, outer) })
}

// FormerAddress returns the address that an object has before the run moves it.
func (d *Deployment) FormerAddress(object *Object) addr.Address {
	return cmp.Or(d.stored[object], object).Address
}

// HasState reports whether the deployment was read from a state or a plan, which lists every object.
func (d *Deployment) HasState() bool { return d != nil && d.Snapshot != nil && !d.Snapshot.Declared }

// Replaces reports whether the run is told to replace an instance.
func (d *Deployment) Replaces(instance addr.Address) bool {
	return slices.ContainsFunc(d.Replacing, func(address addr.Address) bool { return address.Covers(instance) })
}

// Moved returns both the old and the new address of each object that the run moves.
func (d *Deployment) Moved() []addr.Address {
	var addresses []addr.Address
	for _, object := range d.Objects {
		if stored := d.stored[object]; stored != nil {
			addresses = append(addresses, stored.Address, object.Address)
		}
	}
	return addresses
}

// Plan returns the saved plan that the deployment was read from, or nil.
func (d *Deployment) Plan() *SavedPlan {
	if d == nil || d.Snapshot == nil {
		return nil
	}
	return d.Snapshot.Plan
}

// Forgotten reports whether a removed block lets go of an object without destroying it.
func Forgotten(cfg *config.Config, address addr.Address) bool {
	_, module := cfg.Root.Descend(address.Calls)
	for ; module != nil; module = module.Parent {
		for _, removed := range module.Removed {
			from, below := removed.From, addr.Address{Calls: address.Calls[module.Depth():], Resource: address.Resource}
			if from.IsModule() && len(from.Calls) <= len(below.Calls) {
				below = addr.Address{Calls: below.Calls[:len(from.Calls)]}
			}
			if !removed.Destroy && from.Covers(below) {
				return true
			}
		}
	}
	return false
}
