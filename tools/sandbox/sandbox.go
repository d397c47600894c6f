//go:build devtools

// Package sandbox runs an engine in a network namespace that holds only loopback, with none of the
// caller's environment. Providers dial clouds and metadata services unasked.
package sandbox

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"firstapply/internal/config"
)

// Sandbox is an engine, its providers, and a scratch folder that serves as its home.
type Sandbox struct {
	Engine, Dir string
	Plugins     map[config.ProviderSource]Plugin
}

// Plugin is the folder that holds one provider's program.
type Plugin struct{ Dir, Version string }

const runTimeout = 20 * time.Minute

// New prepares dir for an engine. The providers lie in pluginDir as HOST/NAMESPACE/NAME/VERSION/PLATFORM.
func New(engine, pluginDir, dir string) (*Sandbox, error) {
	plugins, err := findPlugins(pluginDir)
	if err != nil {
		return nil, err
	}
	return With(engine, plugins, dir)
}

// With prepares dir for an engine that has just the given providers.
func With(engine string, plugins map[config.ProviderSource]Plugin, dir string) (*Sandbox, error) {
	engine, err := exec.LookPath(engine)
	if err != nil {
		return nil, err
	}
	s := &Sandbox{Dir: dir, Plugins: plugins}
	if s.Engine, err = filepath.Abs(engine); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	// Overrides spare `init`, which would want a registry.
	var overrides strings.Builder
	for source, p := range s.Plugins {
		fmt.Fprintf(&overrides, "%q = %q\n", source, p.Dir)
	}
	if err := s.standInForBeta(&overrides); err != nil {
		return nil, err
	}
	return s, s.Write("cli.tfrc", "provider_installation {\ndev_overrides {\n"+overrides.String()+"}\n}\n")
}

func findPlugins(dir string) (map[config.ProviderSource]Plugin, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	folders, err := filepath.Glob(filepath.Join(absolute, "*", "*", "*", "*", "linux_*"))
	if err != nil || len(folders) == 0 {
		return nil, fmt.Errorf("%q holds no HOST/NAMESPACE/NAME/VERSION/linux_ARCH; see -help", dir)
	}
	plugins := map[config.ProviderSource]Plugin{}
	for _, folder := range folders {
		parts := strings.Split(folder, string(filepath.Separator))
		parts = parts[len(parts)-4:]
		source := config.ProviderSource(parts[0] + "/" + parts[1])
		if source == "hashicorp/postgresql" { // conda-forge files it under its former owner
			source = "cyrilgdn/postgresql"
		}
		plugins[source] = Plugin{Dir: folder, Version: parts[2]}
	}
	return plugins, nil
}

// standInForBeta offers google under the name of google-beta, which conda-forge lacks.
func (s *Sandbox) standInForBeta(overrides *strings.Builder) error {
	const beta = "hashicorp/google-beta"
	google, found := s.Plugins["hashicorp/google"]
	if _, installed := s.Plugins[beta]; installed || !found {
		return nil
	}
	programs, err := filepath.Glob(filepath.Join(google.Dir, "terraform-provider-*"))
	if err != nil || len(programs) == 0 {
		return fmt.Errorf("%q holds no provider", google.Dir)
	}
	dir, err := os.MkdirTemp(s.Dir, "google-beta")
	if err != nil {
		return err
	}
	fmt.Fprintf(overrides, "%q = %q\n", beta, dir)
	return os.Symlink(programs[0], filepath.Join(dir, "terraform-provider-google-beta"))
}

// Write puts a file in the scratch folder.
func (s *Sandbox) Write(name, text string) error {
	return os.WriteFile(filepath.Join(s.Dir, name), []byte(text), 0o644)
}

// Command returns a command that runs a program in dir, cut off from the network.
func (s *Sandbox) Command(ctx context.Context, dir, program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "unshare", append([]string{"--map-root-user", "--net", "--", program}, arguments...)...)
	command.Dir = dir
	command.WaitDelay = time.Second
	command.Env = Environment(s.Dir)
	return command
}

// Environment returns what an engine needs to use the providers of the sandbox in dir.
func Environment(dir string) []string {
	return []string{
		"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "TF_CLI_CONFIG_FILE=" + filepath.Join(dir, "cli.tfrc"),
		"TF_INPUT=0", "CHECKPOINT_DISABLE=1", "AWS_EC2_METADATA_DISABLED=true",
		// Clients retry a failed name lookup, but give up at once on a proxy that is not there.
		"HTTP_PROXY=http://127.0.0.1:9", "HTTPS_PROXY=http://127.0.0.1:9",
	}
}

// Run runs the engine in the scratch folder. It returns its standard output, even beside an error.
func (s *Sandbox) Run(arguments ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), runTimeout)
	defer cancel()
	command := s.Command(ctx, s.Dir, s.Engine, arguments...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w: %s", filepath.Base(s.Engine), arguments[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return output, err
}
