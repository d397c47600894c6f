package cycle

import (
	"fmt"
	"testing"

	"firstapply/internal/ruletest"
)

// Both engines were run on each of these.
func TestLoopsAmongReplacements(t *testing.T) {
	block := func(name string, version int, input string, createsFirst bool) string {
		return fmt.Sprintf("resource \"terraform_data\" %q {\ntriggers_replace = %d\ninput = %s\nlifecycle { create_before_destroy = %t }\n}\n",
			name, version, input, createsFirst)
	}
	const a, b, none = "terraform_data.a.id", "terraform_data.b.id", "null"
	for name, test := range map[string]struct {
		before, after string
		loops         bool
	}{
		"both replaced": {
			block("a", 1, none, false) + block("b", 1, a, false), block("a", 2, none, false) + block("b", 2, a, false), false,
		},
		"the reference turns round": {
			block("a", 1, none, false) + block("b", 1, a, false), block("a", 2, b, false) + block("b", 2, none, false), true,
		},
		"it turns round in an update": {
			block("a", 1, none, false) + block("b", 1, a, false), block("a", 1, b, false) + block("b", 1, none, false), false,
		},
		"created first, and lets go": {
			block("a", 1, none, false) + block("b", 1, a, true), block("a", 2, none, false) + block("b", 2, none, true), true,
		},
		"created first, and holds on": {
			block("a", 1, none, false) + block("b", 1, a, true), block("a", 2, none, false) + block("b", 2, a, true), false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var wants []string
			if test.loops {
				wants = []string{"error: although no references form a loop"}
			}
			ruletest.Expect(t, Rule.InRoot(ruletest.AnalyzeChange(t, test.before, test.after, nil)).Findings, wants...)
		})
	}
}
