package catalog

import (
	"slices"
	"strings"

	"firstapply/internal/config"
)

// Connection says what a provider does when its settings are not known during the plan.
type Connection struct {
	Fact
	// Local is true for a provider that talks to no server.
	Local bool `json:"local"`
	// IgnoredSettings choose neither a server nor an identity. DecisiveSettings, if there are any, are
	// the only ones without which no call succeeds.
	IgnoredSettings  []string `json:"ignored" fact:"setting"`
	DecisiveSettings []string `json:"decisive" fact:"setting"`
	// OfflineTypes lists patterns for the types that work without the settings.
	OfflineTypes []string `json:"offline" fact:"type"`
	// ReadsFail is true where we know that a read through such settings stops the plan. Other
	// providers fall back on the caller's credentials, or have not been looked into.
	ReadsFail bool `json:"reads_fail"`
	// ReadError is what the engine says then, or "".
	ReadError string `json:"read_error"`
	// RefreshPasses is true where a refresh fails silently all the same, and takes the object for deleted.
	RefreshPasses bool `json:"refresh_passes"`
	// Effects says, by path, what happens to a plan that lacks a setting. UsualEffect serves the rest.
	Effects     map[string]string `json:"effects" fact:"keys,setting"`
	UsualEffect string            `json:"effect"`

	// Refusals are the settings that the provider rejects as soon as it is configured.
	Refusals []Trigger `json:"-"`
	calls    []Call
}

// Trigger is a circumstance in which a provider needs its settings during the plan.
type Trigger struct {
	Fact
	When []Condition `json:"when" fact:"other"`
	// Since is the first version of the provider that behaves so, or "".
	Since string `json:"since" fact:"version"`
	// Does completes a sentence whose subject is the block or the provider.
	Does string `json:"does" fact:"required"`
	// Error is what the engine says, and Advice the cheapest way out. Either may be "".
	Error  string `json:"error"`
	Advice string `json:"advice"`
}

// Call says that planning a type calls the server.
type Call struct {
	Type string `json:"type" fact:"label,other_type"`
	Trigger
}

// Connection returns what is known about a provider's use of its settings. It is never nil.
func (c *Catalog) Connection(source config.ProviderSource) *Connection {
	facts := OfProvider(source)
	connection := orZero(facts.Connection)
	connection.Refusals, connection.calls = facts.Refuses, facts.Calls
	return &connection
}

// Ignores reports whether the setting at a dotted path chooses neither a server nor an identity.
func (c *Connection) Ignores(path string) bool {
	return slices.ContainsFunc(c.IgnoredSettings, func(ignored string) bool { return liesUnder(path, ignored) })
}

// Decisive reports whether no call to the server succeeds without the setting at a dotted path.
func (c *Connection) Decisive(path string) bool {
	return c.DecisiveSettings == nil || slices.ContainsFunc(c.DecisiveSettings, func(decisive string) bool {
		return liesUnder(path, decisive) || liesUnder(decisive, path)
	})
}

// Offline reports whether a type works without the settings, unless one of its Calls applies.
func (c *Connection) Offline(mode config.Mode, typeName string) bool {
	return GlobAny(c.OfflineTypes, Key{mode, typeName}.String())
}

// Calls returns the circumstances in which planning a type calls the server.
func (c *Connection) Calls(mode config.Mode, typeName string) (triggers []Trigger) {
	for _, call := range c.calls {
		if ParseKey(call.Type) == (Key{mode, typeName}) {
			triggers = append(triggers, call.Trigger)
		}
	}
	return triggers
}

// Effect says, in a clause, what happens to a plan that lacks the setting at a dotted path. It is
// "" where we do not know.
func (c *Connection) Effect(path string) string {
	for ; path != ""; path = path[:max(0, strings.LastIndexByte(path, '.'))] {
		if effect := c.Effects[path]; effect != "" {
			return effect
		}
	}
	return c.UsualEffect
}

func liesUnder(path, outer string) bool { return path == outer || strings.HasPrefix(path, outer+".") }
