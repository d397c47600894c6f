package inputs

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"firstapply/internal/analysis"
	"firstapply/internal/check"
	"firstapply/internal/config"
)

// analyse loads the files, by name, as a root.
func analyse(t *testing.T, files map[string]string) *analysis.Analysis {
	t.Helper()
	fsys := config.Overlay{Files: map[string][]byte{}}
	for name, text := range files {
		fsys.Files[name] = []byte(text)
	}
	a, err := check.New(fsys, check.Options{}).Analyze(".")
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// expectLines compares lines with a text in which ' stands for a backtick and | ends a line.
func expectLines(t *testing.T, subject string, got []string, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.Split(strings.ReplaceAll(want, "'", "`"), " | "), got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", subject, diff)
	}
}
