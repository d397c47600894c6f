//go:build devtools

package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
)

// A mutation is one change to a sound root. Only the engine says whether it is a fault.
type mutation struct {
	// operator names the way of changing, and site says where.
	operator, site string
	edits          []edit
	// probes are further edits that only the engine sees, and targets narrow its plan.
	probes  []edit
	targets []string
	// named, if set, is a block that a finding has to name.
	named string
	// user, if set, is the block that is to lose its order after it.
	user string
	// isFault reads the engine's answer to the command of the mutation's family.
	isFault func(answer) bool
}

// An edit replaces a range of a file. One with only a file name adds that file.
type edit struct {
	at   hcl.Range
	text string
}

// A family is the mutations that aim at one kind of rule.
type family struct {
	name  string
	rules []string
	// command settles a mutation, and together is how many can share a run without hiding each other.
	command  string
	together int
	mutate   func(*analysis.Analysis) []mutation
}

var families = []family{
	{"missing dependency", []string{"missing-dependency"}, "graph", 1, nameMutations},
	{"read", []string{"premature-read"}, "plan", 3, readMutations},
	{"provider", []string{"unknown-provider-config"}, "plan", 3, providerMutations},
	{"cycle", []string{"cycle"}, "validate", 1, cycleMutations},
	{"unknown value", []string{"unknown-count", "unknown-for-each"}, "plan", 1, valueMutations},
}

// uniqueName returns a name for what a mutation adds, so that several can stand in one root.
func uniqueName(site ...string) string {
	return fmt.Sprintf("injected_%08x", crc32.ChecksumIEEE(fmt.Append(nil, site)))
}

func newFile(module *config.Module, name, text string) edit {
	return edit{hcl.Range{Filename: path.Join(module.Dir, name+".tf")}, text}
}

func siteOf(module *config.Module, at hcl.Range) string {
	return fmt.Sprintf("%s:%d:%d", module.Address(path.Base(at.Filename)), at.Start.Line, at.Start.Column)
}

// edited returns the text of each file that the edits touch. It returns false if two of them overlap.
func edited(cfg *config.Config, edits []edit) (map[string][]byte, bool) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.at.Filename, b.at.Filename), cmp.Compare(b.at.Start.Byte, a.at.Start.Byte))
	})
	files := map[string][]byte{}
	for i, e := range edits {
		text, seen := files[e.at.Filename]
		if seen && (e.at.End.Byte > edits[i-1].at.Start.Byte || e.at.Start == edits[i-1].at.Start) {
			return nil, false
		}
		if file := cfg.Files[e.at.Filename]; !seen && file != nil {
			text = file.Bytes
		}
		files[e.at.Filename] = slices.Concat(text[:e.at.Start.Byte], []byte(e.text), text[e.at.End.Byte:])
	}
	return files, true
}

// addDependsOn gives a call that has no depends_on one, before its closing brace.
func addDependsOn(call *config.Call, address string) edit {
	at := call.Range
	at.End.Byte--
	at.Start = at.End
	return edit{at, "  depends_on = [" + address + "]\n"}
}
