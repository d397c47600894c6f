package report

import (
	"strings"
	"testing"

	"firstapply/internal/finding"
)

func expectText(t *testing.T, text string, present, absent []string) {
	t.Helper()
	for _, part := range present {
		if strings.Count(text, part) != 1 {
			t.Errorf("want %q once in:\n%s", part, text)
		}
	}
	for _, part := range absent {
		if strings.Contains(text, part) {
			t.Errorf("want no %q in:\n%s", part, text)
		}
	}
}

func TestAHeadlineFitsTwoLinesAndLosesNothing(t *testing.T) {
	long := strings.Repeat("x", 150)
	name := func(module string) finding.Clause {
		return finding.Clause{Text: module + ".a", Short: "a", Apart: "a is in " + module, GoesLast: true}
	}
	for title, test := range map[string]struct {
		clauses  []finding.Clause
		headline string
		details  []string
	}{
		"all fits":        {[]finding.Clause{name("m"), finding.Detail(", so ", "it fails")}, "m.a, so it fails", nil},
		"the last goes":   {[]finding.Clause{name("m"), finding.Detail("; ", "b"), finding.Detail("; ", long)}, "m.a; b", []string{long}},
		"names go last":   {[]finding.Clause{finding.Detail("", long), name("m")}, "m.a", []string{long}},
		"a long name":     {[]finding.Clause{name(long), finding.Detail("; ", "b")}, "a", []string{"b", "a is in " + long}},
		"wide letters":    {[]finding.Clause{name("m"), finding.Detail("; ", strings.Repeat("語", 75))}, "m.a", []string{strings.Repeat("語", 75)}},
		"one long clause": {[]finding.Clause{{Text: long}}, "an ignore comment covers no finding", []string{long}},
	} {
		t.Run(title, func(t *testing.T) {
			root := rootWith("main.tf", "a = «b»\n")
			f := &root.Findings[0]
			f.Rule = "unused-ignore"
			f.Say(test.clauses...)
			lines := strings.Split(render(t, Text, root), "\n")
			var details []string
			for _, line := range lines {
				if detail, isDetail := strings.CutPrefix(line, "    = "); isDetail {
					details = append(details, detail)
				}
			}
			equal(t, lines[0], "error[unused-ignore]: "+test.headline)
			equal(t, details, test.details)
			equal(t, decode[jsonReport](t, render(t, JSON, root)).Roots[0].Findings[0].Message, f.Message)
		})
	}
}

func TestALongStepShowsItsFocus(t *testing.T) {
	filler := strings.Repeat("var.x && ", 30)
	root := rootWith("main.tf", "«count» = "+filler+"var.at_fault && "+filler+"true\n")
	f := &root.Findings[0]
	_, focus := marked("main.tf", "count = "+filler+"«var.at_fault»")
	f.Trace = []finding.Step{{Message: "decides", Location: f.Location, Focus: focus}}
	expectText(t, render(t, Text, root), []string{"var.at_fault"}, nil)
}

func TestOnlyTheTextCountsTheRestOfAList(t *testing.T) {
	for length, test := range map[int]struct{ present, absent []string }{
		4: {[]string{"breaks d", "5. main.tf:1  ends"}, []string{"more argument"}},
		8: {[]string{"breaks c", "... and 5 more arguments", "4. main.tf:1  ends"}, []string{"breaks d"}},
	} {
		root := rootWith("main.tf", "a = «b»\n")
		f := &root.Findings[0]
		for _, letter := range "abcdefgh"[:length] {
			f.Trace = append(f.Trace, finding.Step{Message: "breaks " + string(letter), Location: f.Location, OneOf: "argument"})
		}
		f.Trace = append(f.Trace, finding.Step{Message: "ends", Location: f.Location})
		expectText(t, render(t, Text, root), test.present, test.absent)
		equal(t, len(decode[jsonReport](t, render(t, JSON, root)).Roots[0].Findings[0].Trace), length+1)
	}
}
