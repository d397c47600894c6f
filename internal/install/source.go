package install

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/engine"
)

// callName is that of the module block through which the engine is made to download a source.
const callName = "source"

// Source downloads what a module block with that source and version would, once. It returns the directory that
// the source names, and that of all that came with it.
func (i *Installer) Source(source, version string) (dir, whole string, err error) {
	entry, err := cacheDir("sources-v1", digest(source+"\n"+version))
	if err != nil {
		return "", "", err
	}
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if dir = downloadedIn(entry); dir == "" {
		if err = i.once(entry, func() error { return i.download(entry, source, version) }); err != nil {
			return "", "", err
		}
		dir = downloadedIn(entry)
	}
	return filepath.ToSlash(dir), filepath.ToSlash(filepath.Join(entry, dataDirName, "modules", callName)), nil
}

// download works beside the cache's entry, so that a run which is cut short leaves nothing to be taken for a source.
func (i *Installer) download(entry, source, version string) error {
	kind, err := findEngine(engine.OpenTofu)
	if err != nil {
		return err
	}
	file := hclwrite.NewFile()
	call := file.Body().AppendNewBlock("module", []string{callName}).Body()
	if call.SetAttributeValue("source", cty.StringVal(source)); version != "" {
		call.SetAttributeValue("version", cty.StringVal(version))
	}
	scratch, err := scratchRoot(filepath.Dir(entry), file)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	// A source may hold credentials, or come from the environment, so it is not named.
	i.Say("running `%s get` for a Terragrunt `source`", kind)
	// The engine also refuses what is fine in a root but not in a called module. It records a download even so.
	if _, err := run(kind, scratch, inScratch, "get", "-no-color"); downloadedIn(scratch) == "" {
		return fmt.Errorf("`%s get` failed: %w", kind, cmp.Or(err, errors.New("it recorded no download")))
	}
	if downloadedIn(entry) != "" {
		return nil // Another process was quicker.
	}
	return errors.Join(os.RemoveAll(entry), os.Rename(scratch, entry))
}

// downloadedIn returns the directory of the source that the engine has recorded in a root of ours, or "".
func downloadedIn(root string) string {
	var manifest struct{ Modules []struct{ Key, Dir string } }
	text, _ := os.ReadFile(filepath.Join(root, dataDirName, "modules", "modules.json"))
	_ = json.Unmarshal(text, &manifest) // What cannot be read is downloaded again.
	for _, module := range manifest.Modules {
		dir := filepath.Join(root, module.Dir)
		if _, err := os.Stat(dir); module.Key == callName && err == nil {
			return dir
		}
	}
	return ""
}
