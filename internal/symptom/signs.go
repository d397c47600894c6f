package symptom

import (
	"strings"
	"sync"
)

// sign is a phrase of an error, with the rules that predict it.
type sign struct {
	phrase string
	rules  []string
}

// signTable has lines of rules, the likeliest first, each above its phrases in lower case. The first phrase that
// an error holds counts, so the plainest come last.
const signTable = `
unknown-for-each
	invalid for_each | "for_each" value depends | "for_each" map includes | "for_each" set includes
unknown-count
	invalid count | "count" value depends
unknown-argument
	invalid import id | invalid enabled | import block 'to' address contains an invalid key
cycle
	error: cycle | cycle: | self-referential | self-referencing | cycle detected | dependency cycle
	unable to find remote state | no stored state was found
undeclared-output
	unsupported attribute | does not have an attribute named
orphaned-provider
	provider configuration not present | provider instance not present | its original provider configuration
premature-read
	did not recognize groupversionkind | no matches for kind | crd may not be installed
	failed to determine groupversionresource | no file exists at
unknown-provider-config orphaned-provider
	connection refused | failed to construct rest client | no client config | kubernetes cluster unreachable
	no configuration has been provided | invalid provider configuration | http://localhost
unknown-count unknown-for-each unknown-argument
	cannot be determined until apply | known only after apply | known after apply
destroy-order unsafe-replacement
	dependencyviolation | has a dependent object | is already being used by | inuse | is currently in use
concurrent-change
	operationinprogress | operation in progress | concurrentmodification | operationaborted
unsafe-replacement conflicting-owners
	already exists | alreadyexists | invalidpermission.duplicate
unsafe-replacement
	instance cannot be destroyed
premature-read
	no matching | query returned no results | couldn't find resource | empty result
missing-dependency
	has not been used in project | service_disabled | failed calling webhook | cannot be assumed | failed to join
missing-dependency premature-read
	notfound | not found | nosuch | does not exist | doesn't exist | error 404
missing-dependency
	accessdenied | access denied | not authorized | permission denied | error 403 | authorizationfailed
`

var signs = sync.OnceValue(func() (all []sign) {
	var rules []string
	for line := range strings.Lines(signTable) {
		if !strings.HasPrefix(line, "\t") {
			rules = strings.Fields(line)
			continue
		}
		for phrase := range strings.SplitSeq(strings.TrimSpace(line), " | ") {
			all = append(all, sign{phrase, rules})
		}
	}
	return all
})
