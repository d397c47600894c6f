package config

import (
	"path"
	"slices"
	"strconv"

	goversion "github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/engine"
)

// versionRequirements is what a module says about the engines that may run it.
type versionRequirements struct {
	// always binds every engine that reads it. legacy is required_version in a .tf file, which newer OpenTofu ignores.
	always, legacy goversion.Constraints
	// language means that there is a language block.
	language bool
}

func (d decoder) requiredVersion(block *hclsyntax.Block, override bool) {
	constraints := parseConstraints(constantString(argument(block, "required_version")))
	if constraints != nil && override {
		d.versions.always, d.versions.legacy = nil, nil
	}
	if file, _ := splitFileName(path.Base(block.TypeRange.Filename)); file.tofu {
		d.versions.always = append(d.versions.always, constraints...)
	} else {
		d.versions.legacy = append(d.versions.legacy, constraints...)
	}
}

func (d decoder) language(block *hclsyntax.Block) {
	d.versions.language = true
	d.supportsBlock(engine.LanguageBlock, block)
	for _, compatible := range blocksOf(block, "compatible_with") {
		d.versions = d.versions.with(constantString(argument(compatible, "opentofu")))
	}
}

// parseConstraints returns nil for a text that is no constraint. The engine will say so.
func parseConstraints(text string) goversion.Constraints {
	constraints, _ := goversion.NewConstraint(text)
	return constraints
}

// with adds a constraint, which may be empty.
func (r versionRequirements) with(constraint string) versionRequirements {
	r.always = slices.Concat(r.always, parseConstraints(constraint))
	return r
}

// allow reports whether some release in an engine's line meets the requirements.
func (r versionRequirements) allow(e engine.Engine) bool {
	if r.language && e.Kind == engine.OpenTofu && !e.Has(engine.LanguageBlock) {
		return false
	}
	constraints := r.always
	if !e.Has(engine.IgnoresTerraformVersion) {
		constraints = slices.Concat(constraints, r.legacy)
	}
	if len(constraints) == 0 {
		return true
	}
	const lastPatch = 31 // Terraform 0.12.31
	for patch := 0; patch <= lastPatch; patch++ {
		if constraints.Check(goversion.Must(goversion.NewVersion(e.Version.String() + "." + strconv.Itoa(patch)))) {
			return true
		}
	}
	return false
}
