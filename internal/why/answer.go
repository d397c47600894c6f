package why

import "firstapply/internal/finding"

// State says how much the plan knows of a value. The JSON names and values in this package are a
// public interface: add to them, and never rename one.
type State string

// The states.
const (
	Known State = "known"
	// Supplied is known to the engine during the plan, and not to us.
	Supplied State = "supplied"
	// Unknown is not known until apply.
	Unknown State = "unknown"
	// Undecided is a value that we could not work out.
	Undecided State = "undecided"
	// PartlyUnknown and Absent describe only a whole answer. Absent means that there is no such value.
	PartlyUnknown State = "partly_unknown"
	Absent        State = "absent"
)

// Answer is what the plan knows about the value at an address, over all of its instances.
type Answer struct {
	Address string `json:"address"`
	// Location is the declaration.
	Location finding.Location `json:"location"`
	State    State            `json:"state"`
	// Reason and Trace say why an Absent value is.
	Reason string         `json:"reason"`
	Trace  []finding.Step `json:"trace"`
	// Reads says when a data source or an ephemeral resource is read. Instances may differ.
	Reads []Read `json:"reads"`
	Parts []Part `json:"parts"`
}

// Part is a leaf of a value, or a branch all of whose leaves are known.
type Part struct {
	// Path continues the address, and is "" for the whole. `[*]` stands for any element, and for
	// keys that the configuration does not spell.
	Path  string `json:"path"`
	State State  `json:"state"`
	Extent
	// Facts lists what is still known about an unknown part, such as "it is not null".
	Facts []string `json:"facts"`
	// Source names, in backticks, the value that an unknown part comes from, and Trace leads from there.
	Source string         `json:"source"`
	Trace  []finding.Step `json:"trace"`
	// Reason says what an undecided part hangs on.
	Reason string `json:"reason"`

	// These are true for an attribute that is born unknown at the very address that was asked about.
	created, postponed bool
}

// Extent says where a statement holds, if not everywhere.
type Extent struct {
	// Some is true where it holds for only some instances or elements.
	Some bool `json:"only_some"`
	// When names the values for which it holds. It is "" where it holds for all.
	When string `json:"when"`
}

// Phase is when something is read.
type Phase string

// The phases.
const (
	DuringPlan   Phase = "plan"
	DuringApply  Phase = "apply"
	PhaseUnclear Phase = "undecided"
)

// Read says when a data source is read, and why.
type Read struct {
	Phase Phase `json:"phase"`
	Extent
	Reason string         `json:"reason"`
	Trace  []finding.Step `json:"trace"`
}
