//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"firstapply/internal/testkit"
)

// TestActionBuild runs the action's build script with stand-ins for go and curl, so it downloads nothing.
func TestActionBuild(t *testing.T) {
	testkit.Need(t, "bash", "tar", "gzip")
	repository, err := filepath.Abs("../..")
	testkit.Must(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/action-build",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPOSITORY", repository)
			env.Setenv("PATH", filepath.Join(env.WorkDir, "bin")+string(os.PathListSeparator)+env.Getenv("PATH"))
			return nil
		},
	})
}
