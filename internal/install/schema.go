package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	goversion "github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/atomicfile"
	"firstapply/internal/config"
	"firstapply/internal/engine"
)

// Schema returns a file with the output of `providers schema -json` for a provider, in a version that a
// configuration accepts. Where that cannot be had it says why and returns "", and the check goes on without.
func (i *Installer) Schema(cfg *config.Config, source config.ProviderSource) string {
	wanted := cfg.Wanted(source)
	i.mutex.Lock()
	defer i.mutex.Unlock()
	var file string
	dir, err := cacheDir("schemas-v1", digest(wanted.Address))
	if err == nil {
		file = newestIn(dir, wanted)
	}
	if file == "" {
		_ = i.once(fmt.Sprint(wanted), func() error {
			if err == nil {
				err = i.readSchema(cfg.Engine.Kind, wanted, dir)
			}
			if err != nil {
				i.Say("going on without the schema of `%s`: %v", source, err)
			}
			return err
		})
		file = newestIn(dir, wanted)
	}
	return file
}

// newestIn returns the cached file of the newest version that will do, or "".
func newestIn(dir string, wanted config.WantedProvider) string {
	var newest *goversion.Version
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name, isSchema := strings.CutSuffix(entry.Name(), ".json")
		version, err := goversion.NewVersion(name)
		if isSchema && err == nil && wanted.Accepts(name) && (newest == nil || version.GreaterThan(newest)) {
			newest = version
		}
	}
	if newest == nil {
		return ""
	}
	return filepath.Join(dir, newest.Original()+".json")
}

// readSchema installs one provider in a root of our own, which has no backend and configures nothing. Only the
// schema is kept.
func (i *Installer) readSchema(preferred engine.Kind, wanted config.WantedProvider, dir string) error {
	kind, err := findEngine(preferred)
	if err != nil {
		return err
	}
	entry := map[string]cty.Value{"source": cty.StringVal(wanted.Address)}
	if wanted.Constraint != "" {
		entry["version"] = cty.StringVal(wanted.Constraint)
	}
	file := hclwrite.NewFile()
	file.Body().AppendNewBlock("terraform", nil).Body().AppendNewBlock("required_providers", nil).Body().
		SetAttributeValue("wanted", cty.ObjectVal(entry))
	scratch, err := scratchRoot(dir, file)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	i.Say("running `%s init` and `%[1]s providers schema` for `%s`", kind, wanted.Address)
	if _, err := run(kind, scratch, inScratch, "init", "-no-color"); err != nil {
		return fmt.Errorf("`%s init` failed: %w", kind, err)
	}
	version, err := selectedVersion(kind, scratch)
	if err != nil {
		return err
	}
	schema, err := run(kind, scratch, inScratch, "providers", "schema", "-json", "-no-color")
	if err != nil {
		return fmt.Errorf("`%s providers schema` failed: %w", kind, err)
	}
	return atomicfile.Replace(filepath.Join(dir, version+".json"), schema)
}

// selectedVersion returns the version of the one provider that is installed in a root.
func selectedVersion(kind engine.Kind, root string) (string, error) {
	var answer struct {
		Selections map[string]string `json:"provider_selections"`
	}
	output, err := run(kind, root, inScratch, "version", "-json")
	if err = errors.Join(err, json.Unmarshal(output, &answer)); err != nil {
		return "", fmt.Errorf("`%s version` failed: %w", kind, err)
	}
	for _, text := range answer.Selections {
		if version, err := goversion.NewVersion(text); err == nil {
			return version.String(), nil
		}
	}
	return "", fmt.Errorf("`%s version` names no version of it", kind)
}
