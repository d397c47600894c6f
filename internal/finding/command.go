package finding

import "strings"

// Command is something for the user to run.
type Command struct {
	// Program holds the program and its subcommands, such as "tofu state rm".
	Program   string
	Arguments []Argument
}

// Argument is a value that comes from the user's files, after a flag such as "-target=" or none.
type Argument struct{ Flag, Value string }

// String spells the command for a POSIX shell.
func (c Command) String() string {
	words := []string{c.Program}
	for _, argument := range c.Arguments {
		words = append(words, argument.String())
	}
	return strings.Join(words, " ")
}

// String quotes the value, where a shell needs that.
func (a Argument) String() string {
	needsQuotes := func(r rune) bool {
		isPlain := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
		return !isPlain && !strings.ContainsRune("._-/", r)
	}
	if !strings.ContainsFunc(a.Value, needsQuotes) {
		return a.Flag + a.Value
	}
	return a.Flag + "'" + strings.ReplaceAll(a.Value, "'", `'\''`) + "'"
}

// Offer records a command, and returns it as a line of help.
func (f *Finding) Offer(c Command) string {
	f.Commands = append(f.Commands, c)
	return "\n  " + c.String()
}
