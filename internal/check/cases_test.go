package check

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"firstapply/internal/engine"
	"firstapply/internal/finding"
)

// want is one `# want` comment. testdata/cases/README.md describes them.
type want struct {
	rule     string
	severity finding.Severity
	file     string
	// line and last differ for a want on the header of a block, which is met anywhere in that block.
	line, last int
}

func (w want) metBy(f finding.Finding) bool {
	const widest = 25
	covers := func(at finding.Location) bool {
		return at.File == w.file && at.Line <= w.last && w.line <= at.EndLine && at.EndLine-at.Line < widest
	}
	return f.Rule == w.rule && f.Severity == w.severity &&
		(covers(f.Location) || slices.ContainsFunc(f.Trace, func(step finding.Step) bool { return covers(step.Location) }))
}

// takeWants removes the comments from the files, and returns those that apply to an engine.
func takeWants(files map[string][]byte, kind engine.Kind) []want {
	comment := regexp.MustCompile(`[ \t]*# want(?:\((\w+)\))?: ([\w-]+) (\w+)`)
	var wants []want
	for name, text := range files {
		lines := strings.Split(string(text), "\n")
		for i, line := range lines {
			last := i + 1
			if strings.HasPrefix(line, "resource ") || strings.HasPrefix(line, "data ") {
				last += max(slices.Index(lines[i:], "}"), 0)
			}
			for _, match := range comment.FindAllStringSubmatch(line, -1) {
				if match[1] == "" || match[1] == string(kind) {
					wants = append(wants, want{match[2], finding.Severity(match[3]), name, i + 1, last})
				}
			}
		}
		files[name] = comment.ReplaceAll(text, nil)
	}
	return wants
}

func caseDirs(t testing.TB) (dirs []string) {
	verdicts, err := filepath.Glob("../../testdata/cases/*/*/verdict.json")
	if err != nil || len(verdicts) == 0 {
		t.Fatal("no cases", err)
	}
	for _, verdict := range verdicts {
		dirs = append(dirs, filepath.Dir(verdict))
	}
	return dirs
}

func TestCases(t *testing.T) {
	for _, dir := range caseDirs(t) {
		for _, kind := range engines() {
			t.Run(filepath.Base(filepath.Dir(dir))+"/"+filepath.Base(dir)+"/"+string(kind), func(t *testing.T) {
				t.Parallel()
				checkCase(t, dir, kind)
			})
		}
	}
}

func checkCase(t *testing.T, dir string, kind engine.Kind) {
	files := readTree(t, dir)
	delete(files, "verdict.json")
	delete(files, "witness.tfvars")
	wants := takeWants(files, kind)
	findings := checkFiles(t, kind, files).Findings
	for _, w := range wants {
		if !slices.ContainsFunc(findings, w.metBy) {
			t.Errorf("%s:%d: missed %s %s", w.file, w.line, w.rule, w.severity)
		}
	}
	for _, f := range findings {
		if f.Severity != finding.Note && !slices.ContainsFunc(wants, func(w want) bool { return w.metBy(f) }) {
			t.Errorf("%s:%d: false %s %s: %s", f.Location.File, f.Location.Line, f.Rule, f.Severity, f.Message)
		}
	}
}
