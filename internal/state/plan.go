package state

import (
	"encoding/json"
	"fmt"
	"io"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
)

// Action is what a run does to one instance.
type Action uint8

// The actions.
const (
	Keep Action = iota
	Create
	Update
	Replace
	Destroy
	// Read is that of a data source that waits for the apply.
	Read
)

// SavedPlan is what a plan has decided.
type SavedPlan struct {
	// Changes is keyed by instance address.
	Changes map[string]*PlannedChange
	// Partial is true where the plan leaves out part of the configuration, as one made with -target does.
	Partial   bool
	variables map[string]json.RawMessage
}

// PlannedChange is the plan for one instance.
type PlannedChange struct {
	Action    Action
	Importing bool
	// After holds the attributes that are known. Unknown names the others, and is true for one of
	// which nothing at all is known.
	After   Values
	Unknown map[string]bool
}

// Variable returns the value that the plan was made with.
func (p *SavedPlan) Variable(name string) (cty.Value, bool) {
	encoded, ok := p.variables[name]
	if !ok {
		return cty.NilVal, false
	}
	return decodeUntyped(encoded)
}

// ReadPlan reads the output of `show -json` on a saved plan. Size is a hint, or 0.
func ReadPlan(name string, from io.Reader, size int64) (*Snapshot, error) {
	text, err := readAll(name, from, size)
	if err != nil {
		return nil, err
	}
	doc, err := parse(name, text)
	switch {
	case err != nil:
		return nil, err
	case !bool(doc.PlannedValues) && (doc.Version != nil || doc.FormatVersion != "") && !bool(doc.ProviderSchemas):
		return nil, fmt.Errorf("%s: this is a state, not a plan; pass it with `--state`", name)
	case !bool(doc.PlannedValues):
		return nil, fmt.Errorf("%s: this is not a plan; give the output of `terraform show -json PLANFILE`", name)
	}
	var outline struct {
		// The parts of tfjson.Plan that we use. Its `configuration` is large, and the source says more.
		Variables map[string]struct {
			Value json.RawMessage `json:"value"`
		} `json:"variables"`
		Changes []*tfjson.ResourceChange `json:"resource_changes"`
		Drift   []*tfjson.ResourceChange `json:"resource_drift"`
		Prior   document                 `json:"prior_state"`
		Errored bool                     `json:"errored"`
		// Only Terraform writes this, since 1.8.
		Complete *bool `json:"complete"`
	}
	if err := json.Unmarshal(text, &outline); err != nil {
		return nil, malformed(name, text, err)
	}
	if outline.Errored {
		return nil, fmt.Errorf("%s: the plan failed, so it is incomplete; pass the state with `--state` to learn why", name)
	}
	snapshot, err := readShown(name, &outline.Prior)
	if err != nil {
		return nil, err
	}
	snapshot.Plan = &SavedPlan{Changes: map[string]*PlannedChange{}, variables: map[string]json.RawMessage{}}
	snapshot.Plan.Partial = outline.Complete != nil && !*outline.Complete
	for variable, given := range outline.Variables {
		snapshot.Plan.variables[variable] = given.Value
	}
	if err := snapshot.addChanges(outline.Changes, outline.Drift); err != nil {
		return nil, err
	}
	return snapshot, nil
}

func (s *Snapshot) addChanges(changes, drift []*tfjson.ResourceChange) error {
	for position, change := range append(changes, drift...) {
		if change == nil || change.Change == nil || change.DeposedKey != "" {
			continue
		}
		address, err := addr.Parse(change.Address)
		if err != nil {
			if change.Mode != tfjson.ManagedResourceMode && change.Mode != tfjson.DataResourceMode {
				continue
			}
			return fmt.Errorf("%s: change number %d has an address that is not valid", s.Name, position+1)
		}
		switch {
		case position < len(changes):
			s.Plan.Changes[address.String()] = plannedChange(change.Change)
		case change.Change.Actions.Delete():
			// The refresh took it for deleted. A provider that has lost its server says that of live objects.
			s.Objects = append(s.Objects, &Object{Address: address, Provider: providerCalled(change.ProviderName)})
		}
	}
	return nil
}

func plannedChange(change *tfjson.Change) *PlannedChange {
	planned := &PlannedChange{Importing: change.Importing != nil, Unknown: map[string]bool{}}
	switch actions := change.Actions; {
	case actions.Create():
		planned.Action = Create
	case actions.Update():
		planned.Action = Update
	case actions.Delete():
		planned.Action = Destroy
	case actions.Read():
		planned.Action = Read
	case len(actions) > 1:
		planned.Action = Replace
	}
	// Both values were decoded from JSON a moment ago, so they encode.
	planned.After.encoded, _ = json.Marshal(change.After)
	flags, _ := json.Marshal(change.AfterUnknown)
	for name, flag := range (Values{encoded: flags}).Open().byName {
		if value, ok := decodeUntyped(flag); !ok || holdsTrue(value) {
			planned.Unknown[name] = string(flag) == "true"
		}
	}
	return planned
}

func holdsTrue(flags cty.Value) bool {
	for _, part := range cty.DeepValues(flags) {
		if part.RawEquals(cty.True) {
			return true
		}
	}
	return false
}
