package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"firstapply/internal/addr"
	"firstapply/internal/check"
	"firstapply/internal/state"
)

type snapshotReader func(name string, from io.Reader, size int64) (*state.Snapshot, error)

// addDeploymentFlags adds the flags that say what exists before the run. The file is read once all
// flags are parsed, so that its errors are not taken for mistakes of usage.
func (a *app) addDeploymentFlags(cmd *cobra.Command, options *check.Options) {
	var stateFile, planFile, base string
	flags := cmd.Flags()
	flags.Func("state", "start from the state in a `file`, from \"state pull\" or \"show -json\"; - is standard input",
		fileFlag(func(name string) { stateFile = name }))
	flags.Func("plan", "check the saved plan in a `file`, from \"show -json\"; - is standard input",
		fileFlag(func(name string) { planFile = name }))
	flags.Func("base", "take a Git `revision` as deployed, and the working tree as the change", func(ref string) error {
		if base = ref; ref == "" {
			return errors.New("it needs a revision, such as `origin/main`")
		}
		return nil
	})
	flags.Func("replace", "ask what happens if the resource at an `address` is replaced (repeatable)", func(text string) error {
		address, err := addr.Parse(text)
		options.Replace = append(options.Replace, address)
		return err
	})
	cmd.PreRunE = func(_ *cobra.Command, args []string) (err error) {
		switch {
		case base != "" && (stateFile != "" || planFile != ""):
			return errors.New("`--base` stands in for a state; pass it without `--state` and `--plan`")
		case base != "":
			err = a.openBase(base, args, options)
		case planFile != "" && (stateFile != "" || len(options.Replace) > 0):
			return errors.New("a saved plan holds its own state and actions; pass `--plan` without `--state` and `--replace`")
		case planFile != "":
			options.Snapshot, err = a.readSnapshot(planFile, state.ReadPlan)
		case stateFile != "":
			options.Snapshot, err = a.readSnapshot(stateFile, state.ReadState)
		}
		return err
	}
}

// readSnapshot also takes a pipe, so that a state need never touch the disk.
func (a *app) readSnapshot(name string, read snapshotReader) (*state.Snapshot, error) {
	if name == "-" {
		return read("standard input", a.stdin, 0)
	}
	file, err := os.Open(name)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read `%s`: %w", name, failure.Err)
	}
	defer func() { _ = file.Close() }()
	var size int64
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	return read(name, file, size)
}
