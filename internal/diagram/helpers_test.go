package diagram

import (
	"encoding/json"
	"strings"
	"testing"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/why"
)

// files maps the names of a root's files to their text.
type files map[string]string

// checked returns the result of a root that exists only in memory.
func checked(t *testing.T, root files) *check.Result {
	t.Helper()
	overlay := config.Overlay{Files: map[string][]byte{}}
	for name, text := range root {
		overlay.Files[name] = []byte(text)
	}
	return checkedIn(t, overlay, ".")
}

func example(t *testing.T, name string) *check.Result {
	t.Helper()
	return checkedIn(t, config.Disk{}, "../../examples/"+name)
}

func checkedIn(t *testing.T, fsys config.FileSystem, dir string) *check.Result {
	t.Helper()
	result := check.New(fsys, check.Options{}).Root(dir)
	if result.Err != nil {
		t.Fatal(result.Err)
	}
	return result
}

func whole(result *check.Result) *Diagram { return New(result, Options{Depth: Unfolded}) }

func focused(t *testing.T, result *check.Result, focus string) *Diagram {
	t.Helper()
	address, err := why.Lookup(result.Analysis, focus)
	if err != nil {
		t.Fatal(err)
	}
	return New(result, Options{Focus: address.Nodes(result.Analysis.Graph), FocusName: focus, Depth: Unfolded})
}

func written(t *testing.T, d *Diagram, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := d.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func decoded[T any](t *testing.T, text string) T {
	t.Helper()
	var document T
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return document
}

func asJSON(t *testing.T, d *Diagram) jsonGraph {
	t.Helper()
	return decoded[jsonGraph](t, written(t, d, JSON))
}

// element returns what follows an opening tag, as far as a browser would read: to the first "</".
func element(document, opening string) string {
	_, rest, _ := strings.Cut(document, opening)
	text, _, _ := strings.Cut(rest, "</")
	return text
}

func asPage(t *testing.T, d *Diagram) pageData {
	t.Helper()
	return decoded[pageData](t, element(written(t, d, HTML), `<script id="data" type="application/json">`))
}

// quotedLines returns the source lines that a page holds, with the marked part of each in «».
func quotedLines(data pageData) []string {
	var lines []string
	for _, q := range data.Quotes {
		if q.Marked != "" {
			lines = append(lines, q.Before+"«"+q.Marked+"»"+q.After)
		}
	}
	return lines
}
