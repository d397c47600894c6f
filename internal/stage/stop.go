package stage

import (
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// A Stop is one reason why a plan fails. A plan that leaves out its blocks, and all that waits for them, gets past it.
type Stop struct {
	// Rule and Subject are those of the finding that reports it.
	Rule    string
	Subject finding.Subject
	Blocks  []*graph.Node
	// Needs holds what an earlier run must apply. It is empty where no run helps.
	Needs []order.Need
	// Doubtful is true where we cannot tell whether the plan fails.
	Doubtful bool
	Reason
}

// Reason says why something must wait.
type Reason struct {
	// Message is a clause that starts in lower case and puts code in backticks.
	Message  string           `json:"message"`
	Location finding.Location `json:"location"`
}
