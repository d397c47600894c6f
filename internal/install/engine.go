package install

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"firstapply/internal/engine"
)

// findEngine prefers the engine that is being predicted, but either can download.
func findEngine(preferred engine.Kind) (engine.Kind, error) {
	for _, kind := range []engine.Kind{preferred, preferred.Other()} {
		if _, err := exec.LookPath(string(kind)); err == nil {
			return kind, nil
		}
	}
	return "", fmt.Errorf("`--get` needs `%s` or `%s` on the PATH", preferred, preferred.Other())
}

// run runs an engine with the user's own settings and credentials, and returns its standard output.
func run(kind engine.Kind, dir string, environment []string, args ...string) ([]byte, error) {
	// The arguments in these are meant for the user's own commands, and ours would refuse them.
	inherited := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "TF_CLI_ARGS")
	})
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(string(kind), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = slices.Concat(inherited, environment, []string{"TF_INPUT=0", "CHECKPOINT_DISABLE=1"})
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, strings.TrimSpace(stderr.String()))
	}
	return stdout.Bytes(), nil
}
