package report

import (
	"io"

	"firstapply/internal/check"
	"firstapply/internal/finding"
)

// gitlabIssue is one entry of a Code Quality report.
type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	// GitLab merges entries with one fingerprint, and compares fingerprints across branches.
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

func (r *Report) writeGitLab(w io.Writer) error {
	issues, seen := []gitlabIssue{}, identities{}
	add := func(root *check.Result, name, severity, text, fingerprint string, at finding.Location) {
		issue := gitlabIssue{
			Description: Printable(text), CheckName: name, Severity: severity,
			Fingerprint: seen.next(r.InRepository(root.Path), fingerprint),
		}
		issue.Location.Path = r.InRepository(at.File)
		issue.Location.Lines.Begin, issue.Location.Lines.End = max(1, at.Line), max(1, at.EndLine)
		issues = append(issues, issue)
	}
	severities := map[finding.Severity]string{finding.Error: "critical", finding.Warning: "major", finding.Note: "info"}
	for _, f := range r.distinctFindings() {
		add(f.root, f.Rule, severities[f.Severity], f.Message, f.root.Fingerprint(f.Finding), f.anchor())
	}
	for _, root := range r.Roots {
		for _, problem := range check.Problems(root.Err) {
			add(root, couldNotCheck, "blocker", problem.Message, problem.Message, anchor(root, problem.Location))
		}
	}
	for _, entry := range r.distinctUnchecked() {
		add(entry.root, "unchecked", "info", entry.text(), entry.Reason, entry.anchor())
	}
	return encode(w, issues)
}
