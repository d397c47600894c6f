package install

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hashicorp/hcl/v2/hclwrite"
)

// dataDirName is the engine's data directory in a root of our own.
const dataDirName = ".terraform"

// inScratch is the environment for such a root, whatever the user's says.
var inScratch = []string{"TF_DATA_DIR=" + dataDirName, "TF_WORKSPACE=default"}

// cacheDir returns a directory of the cache, and creates it. The shelf's name holds the version of its layout.
func cacheDir(shelf, name string) (string, error) {
	cache := os.Getenv("FIRSTAPPLY_CACHE_DIR")
	if cache == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("`--get` has nowhere to put its downloads: %w; set FIRSTAPPLY_CACHE_DIR", err)
		}
		cache = filepath.Join(base, "firstapply")
	}
	dir, err := filepath.Abs(filepath.Join(cache, shelf, name))
	if err == nil {
		// Private modules are for this user's eyes only.
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return "", fmt.Errorf("`--get` has nowhere to put its downloads: %w", err)
	}
	return dir, nil
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:8])
}

// scratchRoot makes a root of one file, in a new directory below parent.
func scratchRoot(parent string, file *hclwrite.File) (string, error) {
	dir, err := os.MkdirTemp(parent, "partial-")
	if err != nil {
		return "", err
	}
	return dir, os.WriteFile(filepath.Join(dir, "main.tf"), file.Bytes(), 0o600)
}

// once does a job unless it has been tried in this run, so that many roots wait for one failure. The caller holds
// the mutex.
func (i *Installer) once(key string, job func() error) error {
	if _, tried := i.outcomes[key]; !tried {
		if i.outcomes == nil {
			i.outcomes = map[string]error{}
		}
		i.outcomes[key] = job()
	}
	return i.outcomes[key]
}
