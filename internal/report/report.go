// Package report prints the results of a check, for people and for other programs.
//
// Names, keys and file names come from the configuration, so each format escapes what its reader
// would otherwise obey.
package report

import (
	"bufio"
	"fmt"
	"io"

	"firstapply/internal/check"
)

// Format is a way to print a report.
type Format string

// The formats.
const (
	Text    Format = "text"
	JSON    Format = "json"
	Compact Format = "compact"
	SARIF   Format = "sarif"
	GitHub  Format = "github"
	GitLab  Format = "gitlab"
)

// Formats lists every format, the default first.
func Formats() []Format { return []Format{Text, JSON, Compact, SARIF, GitHub, GitLab} }

// Report is the results of one run.
type Report struct {
	Roots []*check.Result
	// Version is that of this program.
	Version string
	Colour  bool
	// ListUnchecked makes the text list every unchecked part, in place of a line for each cause.
	ListUnchecked bool
	// InRepository returns a file's name from the top of its repository, for the formats that CI services read.
	InRepository func(file string) string
}

// Write prints the report in a format.
func (r *Report) Write(w io.Writer, format Format) error {
	// A bufio.Writer keeps its first error, so the printers need not check each write.
	out := &printer{Writer: bufio.NewWriter(w), colour: r.Colour}
	var err error
	switch format {
	case Text:
		r.writeText(out)
	case JSON:
		err = r.writeJSON(out)
	case Compact:
		r.writeCompact(out)
	case SARIF:
		err = r.writeSARIF(out)
	case GitHub:
		r.writeGitHub(out)
	case GitLab:
		err = r.writeGitLab(out)
	default:
		err = fmt.Errorf("there is no format `%s`", format)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
