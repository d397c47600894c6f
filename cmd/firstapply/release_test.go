package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"firstapply/internal/testkit"
)

var release = flag.String("release", "", "record the promises anew, from the program at this absolute `path`")

// The project, with its settings and its baseline, is as the users of release e4d228f have theirs.
const (
	releaseProject  = "testdata/release/project"
	releasePromises = "testdata/release/promises.json"
)

// promise is what a program can rely on in one run of a command.
type promise struct {
	Status int `json:"status"`
	// Names lists what the output has: JSON fields with their types, or flags, commands and rules.
	Names []string `json:"names"`
}

// TestWhatTheReleasePromisedHolds runs each command line of the record. Names may be added, but none may go.
func TestWhatTheReleasePromisedHolds(t *testing.T) {
	text, err := os.ReadFile(releasePromises)
	testkit.Must(t, err)
	var promises map[string]promise
	testkit.Must(t, json.Unmarshal(text, &promises))
	if *release != "" {
		recordPromises(t, promises)
	}
	for _, line := range slices.Sorted(maps.Keys(promises)) {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			want := promises[line]
			got, output := observe(t, "firstapply", line)
			lost := slices.DeleteFunc(want.Names, func(name string) bool { return slices.Contains(got.Names, name) })
			if got.Status != want.Status || len(lost) > 0 {
				t.Errorf("exit status %d, want %d; lost %q from:\n%.2000s", got.Status, want.Status, lost, output)
			}
		})
	}
}

func recordPromises(t *testing.T, promises map[string]promise) {
	for line := range promises {
		promises[line], _ = observe(t, *release, line)
	}
	text, err := json.MarshalIndent(promises, "", "  ")
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(releasePromises, append(text, '\n'), 0o600))
}

// observe runs a command line in a fresh copy of the project.
func observe(t *testing.T, program, line string) (seen promise, output string) {
	dir := t.TempDir()
	testkit.Must(t, os.CopyFS(dir, os.DirFS(releaseProject)))
	testkit.Must(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples")))
	var stdout, stderr strings.Builder
	cmd := exec.Command(program, strings.Fields(line)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	if exit, ok := errors.AsType[*exec.ExitError](cmd.Run()); ok {
		seen.Status = exit.ExitCode()
	} else if cmd.ProcessState == nil {
		t.Fatalf("cannot run %s", program)
	}
	seen.Names = namesIn(stdout.String())
	if strings.Contains(line, "--baseline") {
		seen.Names = append(seen.Names, fmt.Sprint("standard error is empty: ", stderr.Len() == 0))
	}
	slices.Sort(seen.Names)
	seen.Names = slices.Compact(seen.Names)
	return seen, stdout.String() + stderr.String()
}

var namePatterns = []*regexp.Regexp{
	// A flag with its short form and its value, a default, a listed command or rule, and a count in a summary.
	regexp.MustCompile(`(?m)^ +((?:-\w, )?--[\w-]+(?: \S+)?)  `),
	regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+) .*( \(default .*\))$`),
	regexp.MustCompile(`(?m)^ *([a-z][a-z-]+)  +\S`),
	regexp.MustCompile(`; (\d+ ignored)`),
	regexp.MustCompile(`; (\d+ in the baseline)`),
	// A finding in the compact format, and in GitHub's.
	regexp.MustCompile(`(?m)^(\S+:\d+:\d+: \w+\[[\w-]+\]): `),
	regexp.MustCompile(`(?m)^(::\w+ file=[^,]+,line=\d+)`),
}

func namesIn(output string) []string {
	if json.Valid([]byte(output)) {
		return fieldsOf("", json.RawMessage(strings.TrimSpace(output)))
	}
	names := []string{}
	for _, pattern := range namePatterns {
		for _, match := range pattern.FindAllStringSubmatch(output, -1) {
			names = append(names, strings.Join(match[1:], ""))
		}
	}
	return names
}

// closedFields are those that hold one of a fixed set of words, which programs compare with.
var closedFields = []string{
	"format_version", "rule", "ruleId", "check_name", "severity", "engine", "kind", "role", "state", "phase",
	"relation", "status",
}

// fieldsOf lists the path and the type of each value in a document, and the value itself of a closed field.
func fieldsOf(path string, value json.RawMessage) (fields []string) {
	var (
		object map[string]json.RawMessage
		list   []json.RawMessage
	)
	switch first := value[0]; {
	case first == '{' && json.Unmarshal(value, &object) == nil:
		for name, member := range object {
			fields = append(fields, fieldsOf(path+"."+name, member)...)
		}
		return fields
	case first == '[' && json.Unmarshal(value, &list) == nil:
		for _, element := range list {
			fields = append(fields, fieldsOf(path+"[]", element)...)
		}
		return append(fields, path+" list")
	case first == '"' && slices.Contains(closedFields, path[strings.LastIndex(path, ".")+1:]):
		return []string{path + " = " + strings.Trim(string(value), `"`)}
	case first == '"':
		return []string{path + " string"}
	case first == 't' || first == 'f':
		return []string{path + " bool"}
	case first == 'n':
		return []string{path + " null"}
	}
	return []string{path + " number"}
}
