package sequence_test

import (
	"fmt"
	"strings"
	"testing"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/discover"
	"firstapply/internal/report"
	"firstapply/internal/sequence"
	"firstapply/internal/testkit"
)

type files = map[string]string

// sequenceOf returns the sequence of all the roots below the working directory.
func sequenceOf(t *testing.T, options check.Options, destroy bool) *sequence.Sequence {
	t.Helper()
	checker := check.New(config.Disk{}, options)
	dirs := (&discover.Finder{FS: config.Disk{}, Settings: checker.Settings, Units: checker.Units()}).Below(".")
	estate, err := sequence.Load(checker, dirs, true)
	testkit.Must(t, err)
	steps, err := sequence.Of(estate, destroy)
	testkit.Must(t, err)
	return steps
}

// outline spells each step as its wave, its root and its flags, or else gives the obstacles.
func outline(s *sequence.Sequence) string {
	var lines []string
	for _, step := range s.Steps {
		lines = append(lines, strings.Join(append(append([]string{fmt.Sprint(step.Wave), step.String()}, step.Targets...), step.Replace...), " "))
	}
	for _, obstacle := range s.Obstacles {
		lines = append(lines, "none: "+obstacle.Message)
	}
	return strings.Join(lines, "; ")
}

func writeScript(t *testing.T, name string, s *sequence.Sequence) {
	t.Helper()
	var text strings.Builder
	testkit.Must(t, report.WriteSequence(&text, s, report.Shell, false))
	testkit.Write(t, name, text.String())
}
