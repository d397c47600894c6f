package rule

import (
	"firstapply/internal/eval"
	"firstapply/internal/finding"
)

// Outlook says how sure it is that a plan stops.
type Outlook struct {
	Certain bool
	// Assumption names the values for which it does, where we can.
	Assumption string
}

// OutlookOf sums up the verdict on something that stops a plan.
func OutlookOf[T any](verdict eval.Verdict[T]) Outlook {
	return Outlook{Certain: verdict.Outcome == eval.Fails, Assumption: verdict.Assumption}
}

// Severity is an error only for a certain failure.
func (o Outlook) Severity() finding.Severity {
	if o.Certain {
		return finding.Error
	}
	return finding.Warning
}

// String returns the words that open a message.
func (o Outlook) String() string {
	switch {
	case o.Certain:
		return "the plan will stop"
	case o.Assumption != "":
		return "the plan will stop when " + o.Assumption
	}
	return "the plan may stop"
}
