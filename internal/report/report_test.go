package report

import (
	"encoding/json"
	"errors"
	"net/url"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/rivo/uniseg"

	"firstapply/internal/check"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
)

// marked takes the two marks « and » out of a text, and returns it with the range between them.
func marked(file, text string) (check.Source, finding.Location) {
	start := strings.Index(text, "«")
	text = strings.Replace(text, "«", "", 1)
	end := strings.Index(text, "»")
	text = strings.Replace(text, "»", "", 1)
	at := func(offset int) hcl.Pos {
		lines := strings.Split(strings.TrimPrefix(text[:offset], "\ufeff"), "\n")
		return hcl.Pos{Line: len(lines), Column: uniseg.GraphemeClusterCount(lines[len(lines)-1]) + 1, Byte: offset}
	}
	return check.Source{Name: file, Text: []byte(text)}, finding.At(hcl.Range{Filename: file, Start: at(start), End: at(end)})
}

// rootWith returns a root with one finding on the marked text.
func rootWith(file, text string) *check.Result {
	source, at := marked(file, text)
	return &check.Result{
		Path: ".", Engine: engine.Engine{Kind: engine.Terraform, Version: engine.Version{Major: 1, Minor: 5}},
		Findings: []finding.Finding{{Rule: "cycle", Severity: finding.Error, Message: "it fails", Label: "here", Location: at}},
		Sources:  map[string]check.Source{file: source},
	}
}

func render(t *testing.T, format Format, roots ...*check.Result) string {
	t.Helper()
	var out strings.Builder
	r := &Report{Roots: roots, Version: "1.0.0", InRepository: func(file string) string { return file }}
	if err := r.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func decode[T any](t *testing.T, text string) (document T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	return document
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCaretsStandUnderTheRange(t *testing.T) {
	long := strings.Repeat
	for name, test := range map[string]struct{ text, want string }{
		"plain":            {"a = «bc»\n", " 1 | a = bc\n   |     ^^ here\n"},
		"no final newline": {"a = «bc»", " 1 | a = bc\n   |     ^^ here\n"},
		"BOM and CRLF":     {"\ufeffa = «bc»\r\n", " 1 | a = bc\n   |     ^^ here\n"},
		"tabs":             {"\ta =\t«b»\n", " 1 |     a =    b\n   |            ^ here\n"},
		"wide":             {"日本 = «語»\n", " 1 | 日本 = 語\n   |        ^^ here\n"},
		"combining":        {"e\u0301 = «b»\n", " 1 | e\u0301 = b\n   |     ^ here\n"},
		"control":          {"\x1b = «b»\n", " 1 | \\x1b = b\n   |        ^ here\n"},
		"empty range":      {"a = «»\n", " 1 | a =\n   |     ^ here\n"},
		"whole line":       {"«a = b\n»c = d\n", " 1 | a = b\n   | ^^^^^ here\n"},
		"two lines":        {"a = «[1,\n  2]» # c\n", " 1 | a = [1,\n   |     ^^^\n 2 |   2] # c\n   |   ^^ here\n"},
		"many lines":       {"a = «[\n1,\n]»\n", " 1 | a = [\n   |     ^\n...\n 3 | ]\n   | ^ here\n"},
		"long line": {
			long("x", 500) + "«y»" + long("z", 500),
			" 1 | ..." + long("x", 40) + "y" + long("z", 99) + "...\n   | " + long(" ", 43) + "^ here\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			parts := strings.Split(render(t, Text, rootWith("main.tf", test.text)), "\n   |\n")
			equal(t, parts[1]+"\n", test.want)
		})
	}
}

// downloaded returns a root whose finding has a step in a downloaded module, a fix and an unchecked part.
func downloaded() *check.Result {
	root := rootWith("main.tf", "module \"eks\" {\n  😀 = «a.b.id»\n}\n")
	const file = ".terraform/modules/eks/nodes.tf"
	source, at := marked(file, "\n\n  count = «var.n»\n")
	_, call := marked("main.tf", "«module \"eks\"»")
	source.Name, source.Downloaded, source.Call = "(eks) nodes.tf", true, call
	root.Sources[file] = source
	f := &root.Findings[0]
	f.Trace = []finding.Step{{Message: "enters", Location: f.Location}, {Message: "decides", Location: at}}
	f.Help = "apply it first:\n  tofu apply -target=a.b"
	f.Fixes = []finding.Fix{
		{Title: "edit theirs", Safe: true, Edits: []finding.Edit{{Location: at, Text: "1"}}},
		{Title: "edit ours", Edits: []finding.Edit{{Location: f.Location, Text: "2"}}},
	}
	root.Unchecked = []finding.Unchecked{{Reason: "too odd", Help: "simplify it", Location: at}}
	return root
}

func TestText(t *testing.T) {
	equal(t, render(t, Text, downloaded()), `error[cycle]: it fails
  --> main.tf:2:7
   |
 2 |   😀 = a.b.id
   |        ^^^^^^ here
   |
   1. main.tf:2         enters
      | 😀 = a.b.id
   2. (eks) nodes.tf:3  decides
      | count = var.n

  help: apply it first:
          tofu apply -target=a.b

unchecked: too odd (at (eks) nodes.tf:3:11); simplify it

1 error in 1 root (Terraform 1.5); 1 part unchecked
`+"`firstapply fix --unsafe` can mend 1 finding\n")
}

func TestGitHubStaysInTheRepository(t *testing.T) {
	equal(t, render(t, GitHub, downloaded()),
		"::error file=main.tf,line=2,endLine=2,col=7,endColumn=13,title=firstapply cycle::it fails%0A1. main.tf:2: enters"+
			"%0A2. (eks) nodes.tf:3: decides%0Ahelp: apply it first:%0A  tofu apply -target=a.b\n"+
			"::notice file=main.tf,line=1,endLine=1,col=1,endColumn=13,title=firstapply unchecked::too odd; simplify it\n")
}

func TestSARIFCountsUTF16AndStaysInTheRepository(t *testing.T) {
	run := decode[sarifLog](t, render(t, SARIF, downloaded())).Runs[0]
	result, region := run.Results[0], sarifRegion{2, 8, 2, 14}
	equal(t, result.Locations[0].Physical, sarifPhysicalLocation{sarifArtifactLocation{"main.tf"}, region})
	equal(t, result.CodeFlows[0].ThreadFlows[0].Locations[1].Location, sarifLocation{
		sarifPhysicalLocation{sarifArtifactLocation{"main.tf"}, sarifRegion{1, 1, 1, 13}}, sarifMessage{Text: "(eks) nodes.tf:3: decides"},
	})
	equal(t, result.Fixes, []sarifFix{{
		sarifMessage{Text: "edit ours"},
		[]sarifArtifactChange{{sarifArtifactLocation{"main.tf"}, []sarifReplacement{{region, sarifArtifactContent{"2"}}}}},
		map[string]bool{"safe": false},
	}})
	equal(t, run.Invocations[0].Notifications[0].Message.Text, "unchecked: too odd; simplify it")
}

func TestSummaryIsCleanOnlyWhenAllWasChecked(t *testing.T) {
	clean := &check.Result{Engine: engine.Engine{Kind: engine.OpenTofu, Version: engine.Version{Major: 1, Minor: 9}}}
	partial := &check.Result{Engine: clean.Engine, Unchecked: []finding.Unchecked{{Reason: "odd"}}}
	broken := &check.Result{Err: errors.New("no")}
	equal(t, render(t, Text, clean), "no findings in 1 root (OpenTofu 1.9)\n")
	equal(t, render(t, Text, partial), "unchecked: odd\n\nno findings in what could be checked of 1 root (OpenTofu 1.9); 1 part unchecked\n")
	equal(t, render(t, Text, clean, broken), "no findings in what could be checked of 1 root (OpenTofu 1.9); 1 root could not be checked\n")
	equal(t, render(t, Text, broken), "")
}

func TestJSONListsAreNeverNull(t *testing.T) {
	root := rootWith("main.tf", "«a»")
	root.Findings = append(root.Findings, finding.Finding{Fixes: []finding.Fix{{}}})
	for _, roots := range [][]*check.Result{nil, {{}}, {root}, {{Err: errors.New("no")}}} {
		for _, format := range []Format{JSON, GitLab, SARIF} {
			if text := render(t, format, roots...); strings.Contains(text, ": null") || strings.HasPrefix(text, "null") {
				t.Errorf("%s holds a null:\n%s", format, text)
			}
		}
	}
}

func TestGitLabFingerprintsAreUniqueAndOutliveMoves(t *testing.T) {
	twice, moved := rootWith("main.tf", "a = «b»"), rootWith("other.tf", "\n\na   = «b»")
	twice.Findings = append(twice.Findings, twice.Findings[0])
	before, after := decode[[]gitlabIssue](t, render(t, GitLab, twice)), decode[[]gitlabIssue](t, render(t, GitLab, moved))
	equal(t, after[0].Fingerprint, before[0].Fingerprint)
	equal(t, after[0].Location.Lines.Begin, 3)
	if before[0].Fingerprint == before[1].Fingerprint {
		t.Error("GitLab would merge the two findings")
	}
}

const awkward = "::a,b\n::error::100%0A\r\x1b[31m\u009b\u202e ##[error] [x](y) {0}"

// awkwardRoot has awkward text wherever a configuration's text can reach.
func awkwardRoot() *check.Result {
	file := awkward + ".tf"
	root := rootWith(file, "a = «b» # "+strings.ReplaceAll(awkward, "\n", ""))
	f := &root.Findings[0]
	f.Message, f.Label, f.Address, f.Help = awkward, awkward, awkward, awkward
	f.Trace = []finding.Step{{Message: awkward, Location: f.Location}}
	root.Unchecked = []finding.Unchecked{{Reason: awkward, Help: awkward, Location: f.Location}}
	return root
}

func TestTextFromAConfigurationStaysText(t *testing.T) {
	var problems strings.Builder
	WriteProblems(&problems, []check.Problem{{Message: awkward, Location: awkwardRoot().Findings[0].Location}}, false)
	outputs := map[Format]string{"problems": problems.String()}
	for _, format := range Formats() {
		outputs[format] = render(t, format, awkwardRoot())
	}
	for format, text := range outputs {
		if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Errorf("%s holds a control character:\n%q", format, text)
		}
		if strings.Contains(text, "##[") {
			t.Errorf("%s holds a command for a CI runner:\n%s", format, text)
		}
		for line := range strings.Lines(text) {
			if format != GitHub && strings.HasPrefix(strings.TrimSpace(line), "::") {
				t.Errorf("%s holds a workflow command: %s", format, line)
			}
		}
	}
	equal(t, strings.Count(outputs[Compact], "\n"), 1)
	equal(t, decode[jsonReport](t, outputs[JSON]).Roots[0].Findings[0].Message, awkward)
	equal(t, decode[[]gitlabIssue](t, outputs[GitLab])[0].Location.Path, awkward+".tf")

	annotations := strings.Split(strings.TrimSpace(outputs[GitHub]), "\n")
	equal(t, len(annotations), 2)
	properties, message, _ := strings.Cut(strings.TrimPrefix(annotations[0], "::error "), "::")
	equal(t, strings.Split(properties, ",")[:2], []string{`file=%3A%3Aa%2Cb%0A%3A%3Aerror%3A%3A100%250A%0D\x1b[31m\u009b\u202e ##\[error] [x](y) {0}.tf`, "line=1"})
	equal(t, strings.Split(message, "%0A")[0], `::a,b\n::error::100%250A\r\x1b[31m\u009b\u202e ##\[error] [x](y) {0}`)

	result := decode[sarifLog](t, outputs[SARIF]).Runs[0].Results[0]
	if uri, err := url.Parse(result.Locations[0].Physical.Artifact.URI); err != nil || *uri != (url.URL{Path: awkward + ".tf", RawPath: uri.RawPath}) {
		t.Errorf("the URI reads back as %#v (%v)", uri, err)
	}
	if text := result.Message.Text; !strings.Contains(text, `\[x\](y) {{0}}`) {
		t.Errorf("a link or a placeholder is left in %q", text)
	}
}

func TestHiddenTextIsMasked(t *testing.T) {
	const text = "default = «[\"hunter2\",\n\"hunter3\"]» # note\n"
	root := rootWith("main.tf", text)
	source, f := root.Sources["main.tf"], &root.Findings[0]
	source.Hidden = []finding.Location{f.Location}
	root.Sources["main.tf"], f.Trace = source, []finding.Step{{Location: f.Location}}
	if got := render(t, Text, root); strings.Contains(got, "hunter") || !strings.Contains(got, " 1 | default = (sensitive)\n   |           ^^^^^^^^^^^\n") {
		t.Errorf("got:\n%s", got)
	}
}
