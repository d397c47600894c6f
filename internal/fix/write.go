package fix

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"firstapply/internal/atomicfile"
	"firstapply/internal/config"
)

// Write changes every file or none. It first puts the new text, and a second name for the old, beside
// each file. From there on it only renames, which needs no space and can be undone. A rename also
// leaves a file's other hard links as they were.
//
// It gives up if ctx is done before the first rename, or if a file no longer has the text that was analysed.
func Write(ctx context.Context, changes []Change) error {
	return (&transaction{rename: os.Rename}).run(ctx, changes)
}

// ReadOnly reports whether a file is protected against writing. A rename would replace it all the same.
func ReadOnly(name string) bool {
	if info, err := os.Stat(name); err == nil && info.Mode().Perm()&0o222 == 0 {
		return true
	}
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err == nil {
		_ = file.Close() // Nothing was written.
	}
	return errors.Is(err, fs.ErrPermission)
}

type transaction struct {
	files []*stagedFile
	// rename is a field so that a test can act between two renames.
	rename func(from, to string) error
}

// stagedFile names the scratch files of a change. Each is "" where it does not exist, or must be kept.
type stagedFile struct {
	Change
	fresh, backup string
}

func (t *transaction) run(ctx context.Context, changes []Change) error {
	defer t.tidy()
	err := t.stage(ctx, changes)
	if err == nil {
		var done int
		if done, err = t.commit(); err != nil {
			if stuck := t.undo(t.files[:done]); stuck != nil {
				return errors.Join(err, stuck)
			}
		}
	}
	if err != nil {
		return fmt.Errorf("%w; no file was changed", err)
	}
	return nil
}

func (t *transaction) stage(ctx context.Context, changes []Change) error {
	for _, change := range changes {
		file := &stagedFile{Change: change}
		t.files = append(t.files, file)
		if err := file.stage(); err != nil {
			return err
		}
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
	}
	return nil
}

func (f *stagedFile) stage() error {
	if err := f.checkUnchanged(); err != nil {
		return err
	}
	info, err := os.Stat(f.Path)
	if err == nil {
		f.fresh, err = atomicfile.Beside(f.Path, f.After, info)
	}
	if err != nil {
		return f.failure(err)
	}
	if backup := f.fresh + ".old"; os.Link(f.Path, backup) == nil {
		f.backup = backup
	} else if f.backup, err = atomicfile.Beside(f.Path, f.Before, info); err != nil { // Not every file system has hard links.
		return f.failure(err)
	}
	return nil
}

// commit returns how many files it has replaced.
func (t *transaction) commit() (done int, err error) {
	for i, file := range t.files {
		if err := file.checkUnchanged(); err != nil {
			return i, err
		}
		if err := t.rename(file.fresh, file.Path); err != nil {
			return i, file.failure(err)
		}
		file.fresh = ""
	}
	return len(t.files), nil
}

func (t *transaction) undo(replaced []*stagedFile) error {
	var stuck []error
	for _, file := range slices.Backward(replaced) {
		if err := t.rename(file.backup, file.Path); err != nil {
			stuck = append(stuck, fmt.Errorf("cannot restore `%s`: %w; its old text is in `%s`", file.Name, cause(err), file.backup))
		}
		file.backup = ""
	}
	return errors.Join(stuck...)
}

func (t *transaction) tidy() {
	for _, file := range t.files {
		for _, name := range []string{file.fresh, file.backup} {
			if name != "" {
				_ = os.Remove(name) // The engines ignore what is left: its name starts with a dot.
			}
		}
	}
}

func (f *stagedFile) checkUnchanged() error {
	text, err := config.Disk{}.ReadFile(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || err == nil && !bytes.Equal(text, f.Before):
		return fmt.Errorf("`%s` changed while it was being analysed, so run `fix` again", f.Name)
	case err != nil:
		return f.failure(err)
	}
	return nil
}

func (f *stagedFile) failure(err error) error {
	return fmt.Errorf("cannot write `%s`: %w", f.Name, cause(err))
}

// cause strips from an error the name of a scratch file, which would mean nothing to the user.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
