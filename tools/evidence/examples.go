//go:build devtools

package main

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"firstapply/tools/clone"
)

type origin int

const (
	inDocs origin = iota
	inTests
)

type pair struct{ later, earlier string }

// examples holds, for each pair of types that a depends_on orders, the pages and the test files that do so.
type examples map[pair][inTests + 1][]string

func (e examples) add(p pair, from origin, file string) {
	files := e[p]
	if !slices.Contains(files[from], file) {
		files[from] = append(files[from], file)
	}
	e[p] = files
}

var (
	// Tests hold HCL with format verbs in it, which no parser takes. So this finds the heads of blocks, and the
	// lists after them. A list may hold an index in brackets.
	headOrList = regexp.MustCompile(
		`(?m)^[ \t]*(?:(resource|data|module|output) "([^"\n]+)"|depends_on\s*=\s*\[((?:[^\[\]]|\[[^\]]*\])*)\])`)
	hclComment = regexp.MustCompile(`(#|//).*`)
	address    = regexp.MustCompile(`(?:^|[\s,"])((?:data\.)?[a-z]+_\w+)\.`)
)

func (e examples) addHCL(file clone.File, from origin) {
	var later string
	for _, match := range headOrList.FindAllStringSubmatch(file.Text, -1) {
		switch match[1] {
		case "resource":
			later = match[2]
		case "data":
			later = "data." + match[2]
		case "module", "output":
			later = match[1]
		}
		for _, earlier := range address.FindAllStringSubmatch(hclComment.ReplaceAllString(match[3], ""), -1) {
			if later != "" {
				e.add(pair{later, earlier[1]}, from, file.Name)
			}
		}
	}
}

func (e examples) table(provider, credit string) table {
	t := table{
		name: provider + ".examples", credit: credit,
		columns: []string{"later", "earlier", "pages", "test files", "first"},
	}
	for p, files := range e {
		t.rows = append(t.rows, []string{
			p.later, p.earlier, strconv.Itoa(len(files[inDocs])), strconv.Itoa(len(files[inTests])),
			cmp.Or(slices.Concat(files[inDocs], files[inTests])...),
		})
	}
	return t
}
