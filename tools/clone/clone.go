//go:build devtools

// Package clone reads files from a git clone, which may be bare, without a checkout.
package clone

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// Clone is one commit of a repository on disk.
type Clone struct {
	Dir string
	// Revision names the commit, as git spells it.
	Revision string
}

// File is a regular file, or a symbolic link whose Text is its target.
type File struct {
	Name, Text string
	Link       bool
}

// Head returns the commit that the clone in dir has checked out.
func Head(dir string) Clone { return Clone{Dir: dir, Revision: "HEAD"} }

func (c Clone) git(input string, arguments ...string) ([]byte, error) {
	command := exec.Command("git", append([]string{"-C", c.Dir}, arguments...)...)
	var stderr bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s in %s: %w: %s", arguments[0], c.Dir, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return output, nil
}

// Files returns the files below a directory whose names match a pattern, in order. Finding none is an error.
func (c Clone) Files(directory, pattern string) ([]File, error) {
	files, absent, err := c.Present(directory, pattern)
	switch {
	case err != nil:
		return nil, err
	case len(absent) > 0:
		return nil, fmt.Errorf("%s lacks the content of %s", c.Dir, absent[0])
	case len(files) == 0:
		return nil, fmt.Errorf("%s has no files like %s in %s", c.Dir, pattern, directory)
	}
	return files, nil
}

// Present is like Files, but it names the files whose content a partial clone lacks, and returns the rest.
func (c Clone) Present(directory, pattern string) (files []File, absent []string, err error) {
	listing, err := c.git("", "ls-tree", "-rz", "--end-of-options", c.Revision, directory)
	if err != nil {
		return nil, nil, err
	}
	wanted := regexp.MustCompile(pattern)
	var listed []File
	var request strings.Builder
	for line := range strings.SplitSeq(string(listing), "\x00") {
		head, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); len(fields) == 3 && fields[1] == "blob" && wanted.MatchString(name) {
			listed = append(listed, File{Name: name, Link: fields[0] == "120000"})
			request.WriteString(fields[2] + "\n")
		}
	}
	batch, err := c.git(request.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, nil, err
	}
	for _, file := range listed {
		var header []byte
		header, batch, _ = bytes.Cut(batch, []byte("\n"))
		size, err := strconv.Atoi(string(header))
		if err != nil || size >= len(batch) {
			absent = append(absent, file.Name)
			continue
		}
		file.Text, batch = string(batch[:size]), batch[size+1:]
		files = append(files, file)
	}
	return files, absent, nil
}

// Credit names the repository, its licence and the commit, for the head of a table that is mined from it.
func (c Clone) Credit(name, licence string) (string, error) {
	commit, err := c.git("", "rev-parse", "--verify", "--end-of-options", c.Revision)
	return fmt.Sprintf("%s (%s) at %s", name, licence, bytes.TrimSpace(commit)), err
}
