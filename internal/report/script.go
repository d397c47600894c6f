package report

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"firstapply/internal/sequence"
)

const scriptOpening = `#!/bin/sh
# Written by "firstapply order". Run it in the directory in which that was run.
# It stops at the first failure, and can be run again. Its arguments go to each %[1]s.
# At a terminal the engine asks before each step, unless you pass -auto-approve. Elsewhere it does not ask.
set -eu
[ -t 0 ] || set -- -auto-approve -input=false "$@"
unset TF_WORKSPACE
`

// script returns a POSIX shell script that takes the steps one after the other.
func script(s *sequence.Sequence) string {
	var out strings.Builder
	fmt.Fprintf(&out, scriptOpening, s.Verb())
	for i, step := range s.Steps {
		out.WriteString("\n")
		for _, reason := range step.Because {
			fmt.Fprintf(&out, "# because of %s\n", placed(reason))
		}
		title := fmt.Sprintf(
			"== step %d of %d, wave %d: %s",
			i+1,
			len(s.Steps),
			step.Wave,
			Printable(step.String()),
		)
		fmt.Fprintf(&out, "printf '%%s\\n' %s >&2\n(\n", shellWord(title))
		// Another environment may have used the directory in between.
		isShared := slices.ContainsFunc(
			s.Steps,
			func(other sequence.Step) bool { return other.Dir == step.Dir && other.Run != step.Run },
		)
		isFirst := !slices.ContainsFunc(s.Steps[:i], func(other sequence.Step) bool { return other.Run == step.Run })
		for _, line := range stepLines(step, s.Destroy, isFirst || isShared, isShared) {
			out.WriteString("  " + line + "\n")
		}
		out.WriteString(")\n")
	}
	return out.String()
}

func stepLines(step sequence.Step, destroy, prepares, isShared bool) []string {
	dir := step.Dir
	if !path.IsAbs(dir) && dir != "." {
		dir = "./" + dir // Neither CDPATH nor a leading dash can then mislead cd.
	}
	lines := []string{"cd " + shellWord(dir)}
	if prepares {
		lines = append(lines, preparation(step.Run, isShared)...)
	}
	verb := "apply"
	if destroy {
		// With nothing left, the plan could no longer configure the providers or read the other roots.
		verb = "destroy"
		lines = append(lines, fmt.Sprintf(`objects=$(%s state pull)`, step.Program),
			`case $objects in *'"instances"'*) ;; *) exit 0 ;; esac`)
	}
	words := []string{step.Program, verb}
	for _, argument := range step.Command(verb).Arguments {
		words = append(words, shellWord(argument.Flag+argument.Value))
	}
	for _, name := range step.Variables {
		// The value may be a secret, so the script takes it from the environment.
		words = append(words, fmt.Sprintf(`-var %s"$(printenv %s)"`, shellWord(name+"="), shellWord("TF_VAR_"+name)))
		lines = append(lines, fmt.Sprintf(`printenv %s >/dev/null || { printf '%%s\n' %s >&2; exit 1; }`,
			shellWord("TF_VAR_"+name), shellWord("set TF_VAR_"+name+" to the value that was passed with --var")))
	}
	return append(lines, strings.Join(words, " ")+` "$@"`)
}

// preparation initialises a root, and selects its workspace.
func preparation(run *sequence.Run, isShared bool) []string {
	init := run.Program + " init -input=false"
	if len(run.BackendFiles) > 0 {
		init += " -reconfigure"
	}
	for _, file := range run.BackendFiles {
		init += " " + shellWord("-backend-config="+file)
	}
	workspace := run.Program + " workspace"
	if run.Program == "terragrunt" {
		workspace = "terragrunt run -- workspace"
	}
	if run.Workspace == "" && !isShared {
		return []string{init}
	}
	// The workspace that was selected last may not exist in this backend, or be another environment's.
	lines := []string{`rm -f "${TF_DATA_DIR:-.terraform}/environment"`, init}
	if name := shellWord(run.Workspace); run.Workspace != "" {
		lines = append(lines, fmt.Sprintf("%[1]s select %[2]s 2>/dev/null || %[1]s new %[2]s", workspace, name))
	}
	return lines
}

var (
	plainWord = regexp.MustCompile(`^[\w./=-]+$`)
	// These stay text inside single quotes too, but a reader or a linter may doubt that.
	suspicious = regexp.MustCompile("['$`\\\\]")
	curlyQuote = regexp.MustCompile("[‘’]")
)

// shellWord quotes text as one word in which a POSIX shell expands nothing.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + curlyQuote.ReplaceAllString(suspicious.ReplaceAllString(text, `'\$0'`), `'"$0"'`) + "'"
}
