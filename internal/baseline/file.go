package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"firstapply/internal/atomicfile"
	"firstapply/internal/config"
	"firstapply/internal/paths"
)

// formatVersion is the version of both kinds of file.
const formatVersion = 1

// document is the content of a file. It has the version and the list of one command.
type document struct {
	FindingsVersion int     `json:"firstapply_baseline_version,omitempty"`
	Findings        []entry `json:"findings,omitzero"`
	InputsVersion   int     `json:"firstapply_inputs_baseline_version,omitempty"`
	Needs           []need  `json:"needs,omitzero"`
}

// command is the one that a baseline belongs to.
type command string

const checkCommand, inputsCommand command = "check", "inputs"

// versionFor returns the version of a command's baseline, and 0 if the document is no such thing.
func (d document) versionFor(c command) int {
	if c == inputsCommand {
		return d.InputsVersion
	}
	return d.FindingsVersion
}

// file is where a baseline is stored.
type file struct {
	fsys    config.FileSystem
	name    string
	command command
}

// Mode says what a baseline is opened for.
type Mode uint8

// The modes.
const (
	// Compare needs a baseline that exists.
	Compare Mode = iota
	// Update takes a missing or empty file for one without entries. Any other file that is not a baseline
	// is an error, so that a slip of the hand overwrites nothing.
	Update
)

func (f file) read(mode Mode) (document, error) {
	text, err := f.fsys.ReadFile(f.name)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && mode == Compare:
		return document{}, fmt.Errorf("%s: there is no such baseline; `%s --write-baseline` makes one", f.name, f.command)
	case err != nil && !missing:
		return document{}, err
	case len(text) == 0 && mode == Update:
		return document{}, nil
	}
	return f.parse(text)
}

func (f file) parse(text []byte) (stored document, err error) {
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return stored, fmt.Errorf("%s: %w", f.name, err)
	}
	err = json.Unmarshal(text, &stored)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := bytes.Count(text[:syntax.Offset], []byte("\n")) + 1
		return stored, fmt.Errorf("%s:%d: this is not a baseline: %w", f.name, line, err)
	}
	switch version := stored.versionFor(f.command); {
	case version > formatVersion:
		return stored, fmt.Errorf("%s: this baseline has version %d, which needs a newer firstapply", f.name, version)
	case version == 0 && stored.FindingsVersion+stored.InputsVersion > 0:
		return stored, fmt.Errorf("%s: this baseline is another command's; `%s` needs a file of its own", f.name, f.command)
	case err != nil || version != formatVersion:
		return stored, fmt.Errorf("%s: this is not a baseline that `--write-baseline` wrote", f.name)
	}
	return stored, nil
}

// write leaves the file with either all of its old content or all of the new.
func (f file) write(content document) error {
	text, err := json.MarshalIndent(content, "", "  ")
	if err == nil {
		err = atomicfile.Replace(paths.Real(f.fsys, f.name), append(text, '\n'))
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // Its path is that of the temporary file.
	}
	if err != nil {
		return fmt.Errorf("%s: cannot write the baseline: %w", f.name, err)
	}
	return nil
}

func (f file) dir() string { return path.Dir(paths.Real(f.fsys, f.name)) }

// relative names a directory as the file's entries do: from the directory of the file.
func (f file) relative(dir string) string { return paths.Relative(f.dir(), paths.Real(f.fsys, dir)) }

// isGone reports whether the directory that an entry names no longer exists.
func (f file) isGone(dir string) bool {
	_, err := f.fsys.Stat(paths.Join(f.dir(), dir))
	return err != nil
}
