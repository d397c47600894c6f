package finding

import (
	"fmt"
	"slices"
	"strings"
)

// Clause is a part of a message, with the words for it where a headline has no room.
type Clause struct {
	// Text is the clause as it stands in the message, with the punctuation that joins it to the one before.
	Text string
	// Apart says the same as a sentence of its own, and Short is what then stays in the headline.
	// A clause without Apart always stays.
	Short, Apart string
	// GoesLast marks a clause, such as a name, that is shortened only once all others have left the headline.
	GoesLast bool
}

// Words returns a clause that stays in the headline.
func Words(format string, args ...any) Clause { return Clause{Text: fmt.Sprintf(format, args...)} }

// Detail returns a sentence that follows a joint such as ", so ", and can be told apart without it.
func Detail(joint, sentence string) Clause { return Clause{Text: joint + sentence, Apart: sentence} }

// Say sets the message.
func (f *Finding) Say(clauses ...Clause) {
	f.Clauses, f.Message = clauses, spell(clauses)
}

// Prepend puts a condition before the message, and before those of the members.
func (f *Finding) Prepend(clause Clause) {
	f.Say(slices.Concat([]Clause{clause}, f.clauses())...)
	f.Members = slices.Clone(f.Members)
	for i := range f.Members {
		f.Members[i].Prepend(clause)
	}
}

// Append adds to the end of the message, and to those of the members.
func (f *Finding) Append(clause Clause) {
	f.Say(slices.Concat(f.clauses(), []Clause{clause})...)
	f.Members = slices.Clone(f.Members)
	for i := range f.Members {
		f.Members[i].Append(clause)
	}
}

// Headline takes clauses out of the message, the last first, until it fits or none can go. It also returns
// the sentences that tell them.
func (f *Finding) Headline(fits func(string) bool) (headline string, details []string) {
	clauses := slices.Clone(f.clauses())
	for _, last := range []bool{false, true} {
		var moved []string
		for i, clause := range slices.Backward(clauses) {
			if clause.Apart != "" && clause.GoesLast == last && !fits(spell(clauses)) {
				clauses[i].Text, moved = clause.Short, slices.Insert(moved, 0, clause.Apart)
			}
		}
		details = append(details, moved...)
	}
	return spell(clauses), details
}

// clauses returns the parts of the message. One that was set as a whole is one clause.
func (f *Finding) clauses() []Clause {
	if spell(f.Clauses) != f.Message {
		return []Clause{{Text: f.Message}}
	}
	return f.Clauses
}

func spell(clauses []Clause) string {
	var text strings.Builder
	for _, clause := range clauses {
		text.WriteString(clause.Text)
	}
	return text.String()
}
