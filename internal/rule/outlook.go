package rule

import (
	"firstapply/internal/eval"
	"firstapply/internal/finding"
)

// Inferred opens the message of a finding that rests on what is usual, and on no fact about its provider.
const Inferred = "inferred: "

// Outlook says how sure it is that a plan stops.
type Outlook struct {
	Certain bool
	// Assumption names the values for which it does, where we can.
	Assumption string
	Inferred   bool
}

// OutlookOf sums up the verdict on something that stops a plan.
func OutlookOf[T any](verdict eval.Verdict[T]) Outlook {
	return Outlook{Certain: verdict.Outcome == eval.Fails, Assumption: verdict.Assumption, Inferred: verdict.Inferred}
}

// Severity is an error only for a certain failure.
func (o Outlook) Severity() finding.Severity {
	if o.Certain {
		return finding.Error
	}
	return finding.Warning
}

// Clause returns the words that open a message. A headline can leave out the assumption.
func (o Outlook) Clause() finding.Clause {
	clause := finding.Clause{Text: o.String()}
	if !o.Certain && !o.Inferred && o.Assumption != "" {
		clause.Short, clause.Apart = Outlook{}.String(), o.String()
	}
	return clause
}

// String returns the words that open a message.
func (o Outlook) String() string {
	switch {
	case o.Certain:
		return "the plan will stop"
	case o.Inferred:
		return Inferred + "the plan may stop"
	case o.Assumption != "":
		return "the plan will stop when " + o.Assumption
	}
	return "the plan may stop"
}

// Condition returns a clause to put before a message, such as "when `var.size` is 0".
func Condition(words string) finding.Clause {
	return finding.Clause{Text: words + ", ", Short: "in some runs, ", Apart: "this holds " + words}
}
