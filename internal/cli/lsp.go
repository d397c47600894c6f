package cli

import (
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"firstapply/internal/lsp"
)

// statusNoShutdown is what the protocol prescribes for an exit that no shutdown came before.
const statusNoShutdown exitStatus = 1

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor: findings as you type, fixes, and why on hover",
		Long: `Speak the Language Server Protocol on standard input and output. An editor starts this command.

It checks the roots that the open files are part of, unsaved text included. Variable files and other
settings come from .firstapply.hcl.

Exit status: 0 after a shutdown, 1 if the editor leaves without one, 2 if the input is not the protocol.`,
		Args: takes(0, 0, "no argument"),
	}
	options := a.addAnalysisFlags(cmd)
	cmd.Flags().Bool("stdio", true, "use standard input and output, as it always does; some editors pass this")
	cmd.Flags().Int("clientProcessId", 0, "the editor's process `id`, which some editors pass; the server ends with its input")
	refuseFlags(cmd, "`lsp` serves many roots, downloads nothing and takes variable files from `.firstapply.hcl`",
		"var", "var-file", "get", "state", "plan", "base", "replace")
	cmd.RunE = func(*cobra.Command, []string) error {
		if file, ok := a.stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
			a.say("waiting for an editor; `firstapply check` is the command for a terminal, and Ctrl-C ends this one")
		}
		err := lsp.Serve(a.stdin, a.stdout, lsp.Options{
			Disk: a.fsys, Check: *options, Version: version(), Patience: 750 * time.Millisecond, Watch: 2 * time.Second,
		})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return statusNoShutdown
		}
		return err
	}
	return cmd
}
