// Package cli holds the commands, their flags and the exit status. Each command has a file of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/report"
)

// exitStatus is an error that ends the program with a status, after all has been printed.
type exitStatus int

const (
	statusFindings exitStatus = 1
	statusFailure  exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// app is what every command works with. Reports go to stdout, and all else to stderr.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	fsys           config.FileSystem
	colour         colourMode
}

// Main runs the command line and returns the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, fsys: config.Disk{}, colour: colourAuto}
	return a.run(args)
}

func (a *app) run(args []string) int {
	err := check.Guard(func() error {
		root := a.rootCommand()
		root.SetArgs(withTwoDashes(root, args))
		return root.Execute()
	})
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		a.printErrors(err)
		return int(statusFailure)
	}
	return 0
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "firstapply",
		Short: "Predict whether a Terraform or OpenTofu configuration will apply in one go",
		Long: `Predict whether a Terraform or OpenTofu configuration will apply in one go, and if not, why and
what to change. It needs no credentials, network, state, engine or provider.

Exit status: 0 for no findings, 1 for findings, 2 if it could not run.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetVersionTemplate("firstapply {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	a.addColourFlags(root)
	root.AddCommand(
		a.checkCommand(),
		a.fixCommand(),
		a.orderCommand(),
		a.splitCommand(),
		a.whyCommand(),
		a.inputsCommand(),
		a.graphCommand(),
		a.explainCommand(),
		a.lspCommand(),
		versionCommand(),
	)
	refuseUnknownTopics(root)
	return root
}

// holdSignals makes a signal cancel the context, where it would end the program with files half written.
func holdSignals() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
}

// printErrors prints every problem in the errors, once each, to standard error.
func (a *app) printErrors(errs ...error) {
	var problems []check.Problem
	for _, err := range errs {
		problems = append(problems, check.Problems(err)...)
	}
	report.WriteProblems(a.stderr, problems, a.coloured(a.stderr))
}

// say prints one line of progress or advice to standard error.
func (a *app) say(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, report.Printable(fmt.Sprintf(format, args...)))
}
