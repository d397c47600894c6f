//go:build devtools && linux

package main

import (
	_ "embed"
	"fmt"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsimple"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
)

//go:embed providers.hcl
var manifestText []byte

// provider is one block of providers.hcl, whose head describes the arguments.
type provider struct {
	Source     string     `hcl:"source,label"`
	Repository string     `hcl:"repository"`
	Licence    string     `hcl:"licence"`
	Releases   []*release `hcl:"release,block"`

	Settings    cty.Value           `hcl:"settings,optional"`
	Environment map[string]string   `hcl:"environment,optional"`
	Values      map[string][]string `hcl:"values,optional"`
	Skip        []string            `hcl:"skip,optional"`
}

type release struct {
	Version string `hcl:"version,label"`
	From    origin `hcl:"from"`
	Of      string `hcl:"of,optional"`
	Commit  string `hcl:"commit,optional"`
	Via     string `hcl:"via,optional"`
}

// origin is what a release's schemas are read from.
type origin string

const (
	fromProgram   origin = "program"
	fromEngine    origin = "engine"
	fromDocs      origin = "docs"
	fromSDKSchema origin = "sdk-schema"
	fromSchema    origin = "schema"
	fromGoSource  origin = "go-source"
)

func (p *provider) source() config.ProviderSource { return config.ProviderSource(p.Source) }

func readManifest(text []byte) ([]*provider, error) {
	var manifest struct {
		Providers []*provider `hcl:"provider,block"`
	}
	if err := hclsimple.Decode("providers.hcl", text, nil, &manifest); err != nil {
		return nil, err
	}
	for _, p := range manifest.Providers {
		if len(p.Releases) == 0 {
			return nil, fmt.Errorf("providers.hcl: %s has no release", p.Source)
		}
		for _, r := range p.Releases {
			if !slices.Contains([]origin{fromProgram, fromEngine, fromDocs, fromSDKSchema, fromSchema, fromGoSource}, r.From) {
				return nil, fmt.Errorf("providers.hcl: %s %s cannot be read from %q", p.Source, r.Version, r.From)
			}
		}
		for name, values := range p.Values {
			if len(values) != 1 && len(values) != 2 {
				return nil, fmt.Errorf("providers.hcl: %s needs one or two values for %s", p.Source, name)
			}
		}
	}
	return manifest.Providers, nil
}

// choose returns the providers with the given names, such as aws or hashicorp/aws, or all for none.
func choose(all []*provider, names []string) ([]*provider, error) {
	if len(names) == 0 {
		return all, nil
	}
	var chosen []*provider
	for _, name := range names {
		i := slices.IndexFunc(all, func(p *provider) bool { return p.Source == name || path.Base(p.Source) == name })
		if i < 0 {
			return nil, fmt.Errorf("providers.hcl has no provider %q", name)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}
