package state

import (
	"fmt"
	"slices"

	"firstapply/internal/addr"
	"firstapply/internal/config"
)

// Deployment is what exists before a run, at the addresses that the configuration gives it.
type Deployment struct {
	// Snapshot is nil where no state was given. Everything is then taken to exist as it is configured.
	Snapshot *Snapshot
	// Objects holds the snapshot's objects after the configuration's moves.
	Objects []*Object
	// Replacing lists what the run is told to replace.
	Replacing []addr.Address

	byAddress map[string]*Object
	byBlock   map[string][]*Object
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
	if d.Objects = snapshot.Objects; snapshot.Plan == nil {
		d.Objects = moved(cfg, snapshot.Objects)
	}
	for _, object := range d.Objects {
		d.byAddress[object.Address.String()] = object
		block := object.Address.Block()
		d.byBlock[block] = append(d.byBlock[block], object)
	}
	for _, address := range replace {
		if blocks := d.byBlock[address.Block()]; !slices.ContainsFunc(blocks, func(o *Object) bool { return address.Covers(o.Address) }) {
			return nil, fmt.Errorf("cannot replace `%s`: %s holds no such instance", address, snapshot.Name)
		}
	}
	return d, nil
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

// Object returns the object at an instance's address, or nil.
func (d *Deployment) Object(address string) *Object { return d.byAddress[address] }

// InBlock returns the objects of a block, which is named without instance keys.
func (d *Deployment) InBlock(block string) []*Object { return d.byBlock[block] }

// Replaces reports whether the run is told to replace an instance.
func (d *Deployment) Replaces(instance addr.Address) bool {
	return slices.ContainsFunc(d.Replacing, func(address addr.Address) bool { return address.Covers(instance) })
}

// Moved returns both the old and the new address of each object that the run moves.
func (d *Deployment) Moved() []addr.Address {
	var addresses []addr.Address
	for i, object := range d.Objects {
		if stored := d.Snapshot.Objects[i]; stored != object {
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
