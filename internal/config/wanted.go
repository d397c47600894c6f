package config

import (
	"slices"
	"strings"

	goversion "github.com/hashicorp/go-version"
)

// WantedProvider is what a configuration asks of one provider.
type WantedProvider struct {
	// Address has the registry's host, if a module names one.
	Address string
	// Constraint is the lock file's version, or else the constraints of all modules. It may be empty.
	Constraint string
}

// Wanted returns what the lock file and the modules ask of a provider.
func (c *Config) Wanted(source ProviderSource) WantedProvider {
	wanted := WantedProvider{Address: string(source)}
	var constraints []string
	for _, module := range c.Modules {
		for _, required := range module.Requirements {
			if required.Source != source {
				continue
			}
			if strings.Count(required.Address, "/") == 2 {
				wanted.Address = strings.ToLower(required.Address)
			}
			if required.Constraint != "" {
				constraints = append(constraints, required.Constraint)
			}
		}
	}
	slices.Sort(constraints)
	if wanted.Constraint = c.ProviderVersions[source]; wanted.Constraint == "" {
		wanted.Constraint = strings.Join(slices.Compact(constraints), ", ")
	}
	return wanted
}

// Accepts reports whether a version meets the constraint.
func (w WantedProvider) Accepts(version string) bool {
	parsed, err := goversion.NewVersion(version)
	return err == nil && parseConstraints(w.Constraint).Check(parsed)
}

// AcceptsMajorOf reports whether the constraint allows some release with the same major version as a given one.
func (w WantedProvider) AcceptsMajorOf(version string) bool {
	major, _, _ := strings.Cut(version, ".")
	// A range that reaches into the major version holds the given release, its first one, or a bound of its own.
	bounds := strings.FieldsFunc(w.Constraint, func(r rune) bool { return strings.ContainsRune(",<>=!~ ", r) })
	return slices.ContainsFunc(append(bounds, version, major), func(candidate string) bool {
		return strings.HasPrefix(candidate+".", major+".") && w.Accepts(candidate)
	})
}
