package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"firstapply/internal/config"
)

// GetForCopy is Get for a configuration that is not on the disk, such as that of another revision.
// The engine runs on a temporary copy of its own files.
func (i *Installer) GetForCopy(cfg *config.Config) (dataDir string, err error) {
	scratch, err := os.MkdirTemp("", "firstapply")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	copyOf := func(dir string) (string, error) {
		resolved, err := cfg.FS.Resolve(dir)
		if err != nil {
			return "", err
		}
		copied := filepath.Join(scratch, strings.TrimPrefix(resolved, filepath.VolumeName(resolved)))
		return copied, os.MkdirAll(copied, 0o700)
	}
	for _, module := range cfg.Modules {
		if module.Downloaded {
			continue
		}
		dir, err := copyOf(module.Dir)
		for _, name := range module.FileNames {
			if err == nil {
				err = os.WriteFile(filepath.Join(dir, filepath.Base(name)), cfg.Files[name].Bytes, 0o600)
			}
		}
		if err != nil {
			return "", fmt.Errorf("cannot copy `%s` for `--get`: %w", module.Dir, err)
		}
	}
	root, err := copyOf(cfg.Root.Dir)
	if err != nil {
		return "", err
	}
	return i.get(cfg, root, "base-v1")
}
