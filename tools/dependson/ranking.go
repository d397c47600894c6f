//go:build devtools

package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

type pair struct{ later, earlier string }

// A sighting is one entry as it is remembered once its folder is let go.
type sighting struct{ owner, place, link, comment string }

// A ranking orders pairs by their distinct owners, so that code which one owner copies a hundred times counts once.
type ranking map[pair][]sighting

// onePerOwner keeps each owner's first sighting.
func onePerOwner(sightings []sighting) []sighting {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(sightings), func(s sighting) bool {
		repeated := seen[s.owner]
		seen[s.owner] = true
		return repeated
	})
}

func (r ranking) ranked(leastOwners int) []pair {
	owners := map[pair]int{}
	for p, sightings := range r {
		if count := len(onePerOwner(sightings)); count >= leastOwners {
			owners[p] = count
		}
	}
	return slices.SortedFunc(maps.Keys(owners), func(a, b pair) int {
		return cmp.Or(owners[b]-owners[a], strings.Compare(a.later, b.later), strings.Compare(a.earlier, b.earlier))
	})
}

// commonLink returns the link that the most owners have, or "-".
func commonLink(sightings []sighting) string {
	byLink := map[string][]sighting{}
	for _, s := range sightings {
		if s.link != "" {
			byLink[s.link] = append(byLink[s.link], s)
		}
	}
	best, most := "-", 0
	for _, link := range slices.Sorted(maps.Keys(byLink)) {
		if owners := len(onePerOwner(byLink[link])); owners > most {
			best, most = link, owners
		}
	}
	return best
}

func (r ranking) table(leastOwners, examples int) string {
	var table strings.Builder
	table.WriteString("owners\tentries\tlater\tearlier\tlink\texamples\n")
	for _, p := range r.ranked(leastOwners) {
		owners := onePerOwner(r[p])
		var places []string
		for _, s := range owners[:min(examples, len(owners))] {
			places = append(places, s.place)
		}
		fmt.Fprintf(&table, "%d\t%d\t%s\t%s\t%s\t%s\n",
			len(owners), len(r[p]), p.later, p.earlier, commonLink(r[p]), cmp.Or(strings.Join(places, " "), "-"))
	}
	return table.String()
}

// comments lists under each pair one comment from each of several owners.
func (r ranking) comments(leastOwners, examples int) string {
	var text strings.Builder
	for _, p := range r.ranked(leastOwners) {
		commented := slices.DeleteFunc(slices.Clone(r[p]), func(s sighting) bool { return s.comment == "" })
		commented = onePerOwner(commented)
		if len(commented) > 0 {
			fmt.Fprintf(&text, "%s after %s (owners: %d)\n", p.later, p.earlier, len(onePerOwner(r[p])))
		}
		for _, s := range commented[:min(examples, len(commented))] {
			fmt.Fprintf(&text, "  %q %s\n", s.comment, s.place)
		}
	}
	return text.String()
}
