package symptom

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"firstapply/internal/finding"
	"firstapply/internal/rules"
)

const framed = "\x1b[31m╷\x1b[0m\n│ \x1b[1mWarning: \x1b[0mconnection refused\n╵\n" +
	"╷\n│ \x1b[1m\x1b[31mError: \x1b[0m\x1b[1mInvalid count\r\n│ argument\n│ \n│   on m/main.tf line 7, in resource \"terraform_data\" \"b\":\n╵\n" +
	"a later line says: not found\n"

func TestRead(t *testing.T) {
	for log, want := range map[string]string{
		"Invalid for_each argument": "unknown-for-each :0",
		`Get "http://localhost/api/v1/namespaces/a": dial tcp [::1]:80: connect: connection refused`: "unknown-provider-config :0",
		"Error: Cycle: local.a (expand), local.b (expand)\nError: out of paper":                      "cycle :0; :0",
		framed: "unknown-count m/main.tf:7",
		`{"@level":"error","@message":"Error: Invalid for_each argument","diagnostic":{"range":{"filename":"a.tf","start":{"line":3}}}}` +
			"\n" + `{"@level":"info","@message":"not found"}`: "unknown-for-each a.tf:3",
		" \n": "",
	} {
		var got []string
		for _, e := range Read(log) {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s:%d", strings.Join(e.Rules[:min(1, len(e.Rules))], ""), e.File, e.Line)))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q", log, got)
		}
	}
}

func TestAnErrorWithAPlaceSelectsOneFinding(t *testing.T) {
	e := Read(framed)[0]
	at := func(line int) finding.Finding {
		return finding.Finding{Rule: "unknown-count", Trace: []finding.Step{{Location: finding.Location{File: "root/m/main.tf", Line: line, EndLine: line}}}}
	}
	if !e.Predicts(at(7), "root") || e.Predicts(at(8), "root") || !Read("Invalid count argument")[0].Predicts(at(8), "root") {
		t.Error("the wrong finding is selected")
	}
}

func TestEachErrorRuleHasASign(t *testing.T) {
	for _, r := range rules.All() {
		if r.Severity == finding.Error && !slices.ContainsFunc(signs(), func(s sign) bool { return slices.Contains(s.rules, r.Name) }) {
			t.Errorf("no error leads to %s", r.Name)
		}
	}
}

func TestEachSignNamesARule(t *testing.T) {
	for _, s := range signs() {
		if slices.ContainsFunc(s.rules, func(name string) bool { return rules.Named(name).InRoot == nil }) {
			t.Errorf("%q leads to %v", s.phrase, s.rules)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(framed)
	f.Fuzz(func(t *testing.T, log string) {
		for _, e := range Read(log) {
			if e.Predicts(finding.Finding{Rule: "none"}, ".") || (e.Phrase == "") != (len(e.Rules) == 0) {
				t.Errorf("got %+v", e)
			}
		}
	})
}
