package provider

import (
	"encoding/pem"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
	"firstapply/internal/eval"
)

// passesTests reports whether the catalog's tests surely hold for a provider and a block that uses
// it. A value that we could not work out passes no test.
func (c providerCheck) passesTests(tests []catalog.Condition, provider *eval.ProviderInstance, user *eval.Instance) bool {
	for _, test := range tests {
		var settings []eval.Setting
		for _, path := range test.Arguments {
			if inProvider := path.InProvider(); inProvider != nil {
				settings = append(settings, provider.Body().Settings(inProvider.String())...)
			} else {
				settings = append(settings, user.Body().Settings(path.String())...)
			}
		}
		if !c.satisfy(settings, test) {
			return false
		}
	}
	return true
}

func (c providerCheck) satisfy(settings []eval.Setting, test catalog.Condition) bool {
	some := func(passes func(eval.Setting) bool) bool { return slices.ContainsFunc(settings, passes) }
	isSet := func(s eval.Setting) bool { return !s.Value.RawEquals(cty.StringVal("")) }
	matches := func(patterns []string) bool {
		return slices.Contains(patterns, "") && !some(isSet) || some(func(s eval.Setting) bool {
			text, isText := c.Plan.Text(s.Value)
			fits := isText && catalog.GlobAny(patterns, text) || slices.Contains(patterns, "*")
			return s.Value.IsKnown() && isSet(s) && fits
		})
	}
	switch {
	case test.Holds == catalog.UnknownValue:
		return some(func(s eval.Setting) bool { return certainOrigin(s) != nil })
	case test.Holds == catalog.Certificate:
		return some(c.isPEM)
	case test.IsNot != nil:
		return !matches(test.IsNot) && !some(func(s eval.Setting) bool {
			text, _ := c.Plan.Text(s.Value)
			return !s.Value.IsKnown() || c.Plan.HasToken(text)
		})
	}
	return matches(test.Is)
}

// isPEM takes a value that is sampled to be what the setting calls for.
func (c providerCheck) isPEM(setting eval.Setting) bool {
	if !setting.Value.IsKnown() {
		return false
	}
	text, _ := c.Plan.Text(setting.Value)
	block, _ := pem.Decode([]byte(text))
	return block != nil || c.Plan.HasToken(text)
}

// versionOutcome says what becomes of a failure that a provider has from one version on. The lock
// file decides. Without one, the constraints may admit versions on both sides.
func (c providerCheck) versionOutcome(since string) eval.Outcome {
	if since == "" {
		return eval.Fails
	}
	switch before, after := c.Config.AdmitsAround(c.node.Provider.Source, since); {
	case before && after:
		return eval.MayFail
	case after:
		return eval.Fails
	}
	return eval.Passes
}
