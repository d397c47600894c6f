package revision

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// git runs the user's Git in one directory.
type git struct {
	dir string
	// index, if set, takes the place of the repository's own.
	index string
}

// refusal is what Git says when it fails.
type refusal struct{ complaint string }

func (r refusal) Error() string { return r.complaint }

func (g git) run(arguments ...string) ([]byte, error) {
	// Neither a file monitor nor a split index may leave anything in the repository.
	settings := []string{"-C", g.dir, "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false"}
	cmd := exec.Command("git", append(settings, arguments...)...)
	cmd.Env = append(cmd.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "GIT_LFS_SKIP_SMUDGE=1", "LC_ALL=C")
	if g.index != "" {
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+g.index)
	}
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		return nil, refusal{strings.TrimPrefix(strings.TrimSpace(complaints.String()), "fatal: ")}
	}
	return output, err
}

func (g git) line(arguments ...string) (string, error) {
	output, err := g.run(arguments...)
	return strings.TrimRight(string(output), "\r\n"), err
}

// fields runs a command whose output is separated by NUL.
func (g git) fields(arguments ...string) ([]string, error) {
	output, err := g.run(arguments...)
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 }), err
}

func (g git) commit(ref string) (string, error) {
	return g.line("rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
}

// withCopiedIndex returns a git that works on a copy of the index in dir, since `git diff` refreshes it.
func (g git) withCopiedIndex(dir string) (git, error) {
	name, err := g.line("rev-parse", "--git-path", "index")
	if err != nil {
		return g, err
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(g.dir, name)
	}
	g.index = filepath.Join(dir, "index")
	info, err := os.Stat(name)
	if errors.Is(err, os.ErrNotExist) {
		return g, nil
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return g, err
	}
	// Git compares the index's time with those of the files, to tell which of them it must read again.
	return g, errors.Join(os.WriteFile(g.index, text, 0o600), os.Chtimes(g.index, info.ModTime(), info.ModTime()))
}

// unknownRevision says what to fetch.
func (g git) unknownRevision(ref string) error {
	if _, err := g.commit("origin/" + ref); err == nil && !strings.HasPrefix(ref, "HEAD") {
		return fmt.Errorf("the repository has no `%s`, but it has `origin/%[1]s`; pass that to `--base`", ref)
	}
	shallow, _ := g.line("rev-parse", "--is-shallow-repository")
	start := ref[:strings.IndexAny(ref+"~", "~^")]
	_, err := g.commit(start)
	switch hasStart := err == nil; {
	case hasStart && shallow == "true":
		return fmt.Errorf("this clone is shallow, and does not reach back to `%s`; run `git fetch --unshallow`, "+
			"or check out with a greater depth (`fetch-depth` on GitHub, `GIT_DEPTH` on GitLab)", ref)
	case hasStart || start == "HEAD":
		return fmt.Errorf("the history does not reach back to `%s`; pass an existing commit to `--base`", ref)
	case shallow == "true":
		return fmt.Errorf("this clone is shallow, and lacks `%s`; run `git fetch --depth=1 origin %s`", ref, refspec(start))
	}
	return fmt.Errorf("the repository has no revision `%s`; correct the name, or run `git fetch origin %s`", ref,
		refspec(start))
}

// refspec returns what makes `git fetch` bring a revision under the name that the user gave it.
func refspec(ref string) string {
	if branch, isRemote := strings.CutPrefix(ref, "origin/"); isRemote {
		return branch + ":refs/remotes/" + ref
	}
	const shortestID = 7
	if len(ref) >= shortestID && strings.Trim(ref, "0123456789abcdef") == "" {
		return ref
	}
	return ref + ":" + ref
}
