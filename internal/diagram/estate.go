package diagram

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/order"
	"firstapply/internal/project"
	"firstapply/internal/report"
	"firstapply/internal/sequence"
	"firstapply/internal/stage"
)

// Estate is the diagram of many roots: one box for each, and an arrow for each need between them.
type Estate struct {
	*sequence.Estate
	title string
	// roots also holds those outside the estate that one of its own waits for.
	roots []project.Root
	needs []order.Need
	rings [][]order.Need
}

// NewEstate returns the diagram of an estate.
func NewEstate(estate *sequence.Estate, title string) *Estate {
	e := &Estate{Estate: estate, title: title, rings: estate.Rings()}
	for _, root := range estate.Roots {
		e.roots, e.needs = append(e.roots, root.Root), append(e.needs, estate.AllNeeds(root.Root)...)
	}
	for _, need := range slices.Concat(e.rings...) {
		if !estate.Has(project.RootOf(need.Later)) {
			e.needs = append(e.needs, need)
		}
	}
	for _, need := range e.needs {
		if earlier := project.RootOf(need.Earlier); !slices.Contains(e.roots, earlier) {
			e.roots = append(e.roots, earlier)
		}
	}
	return e
}

// Write prints the diagram.
func (e *Estate) Write(w io.Writer, format Format) error {
	text := dotText
	switch format {
	case Mermaid:
		text = mermaidText
	case JSON:
		return e.writeJSON(w)
	case HTML:
		return writePage(w, e.pageData())
	}
	_, err := io.WriteString(w, text(e.picture()))
	return err
}

func (e *Estate) index(end order.Subject) int { return slices.Index(e.roots, project.RootOf(end)) }

func (e *Estate) roleOf(need order.Need) finding.Role {
	joins := func(other order.Need) bool { return other.Later == need.Later && other.Earlier == need.Earlier }
	if slices.ContainsFunc(slices.Concat(e.rings...), joins) {
		return finding.Loop
	}
	return ""
}

// linkKind names the kind of a need between roots. The names are a public interface.
func linkKind(need order.Need) string {
	switch need.Why.Link {
	case order.Stated:
		return "dependency"
	case order.Read:
		return "remote-state"
	case order.Stored:
		return "backend"
	}
	return "lookup"
}

func (e *Estate) picture() *picture {
	p := &picture{root: &cluster{}, between: map[[2]*box]*arrow{}}
	for i, root := range e.roots {
		b := &box{id: fmt.Sprintf("n%d", i), label: report.Printable(root.String()), shape: moduleShape}
		if !e.Has(root) {
			b.shape = lookupShape
		}
		p.root.boxes = append(p.root.boxes, b)
	}
	for _, need := range e.needs {
		ends := [2]*box{p.root.boxes[e.index(need.Later)], p.root.boxes[e.index(need.Earlier)]}
		if p.between[ends] != nil {
			continue
		}
		a := &arrow{from: ends[0], to: ends[1], role: e.roleOf(need)}
		if a.role != "" {
			a.label, a.from.inFinding = "cycle", true
		}
		p.between[ends], p.arrows = a, append(p.arrows, a)
	}
	return p
}

type jsonEstate struct {
	FormatVersion string         `json:"format_version"`
	Roots         []jsonRoot     `json:"roots"`
	Links         []jsonLink     `json:"links"`
	Notes         []stage.Reason `json:"notes"`
}

type jsonRoot struct {
	Path        string `json:"path"`
	Environment string `json:"environment,omitempty"`
	Outside     bool   `json:"outside,omitempty"`
}

type jsonLink struct {
	From            string           `json:"from"`
	FromEnvironment string           `json:"from_environment,omitempty"`
	To              string           `json:"to"`
	ToEnvironment   string           `json:"to_environment,omitempty"`
	Kind            string           `json:"kind"`
	Address         string           `json:"address"`
	Role            finding.Role     `json:"role,omitempty"`
	Location        finding.Location `json:"location"`
}

func (e *Estate) writeJSON(w io.Writer) error {
	encoded, err := json.MarshalIndent(jsonEstate{
		FormatVersion: jsonFormatVersion,
		Roots: mapped(
			e.roots,
			func(root project.Root) jsonRoot { return jsonRoot{root.Dir, root.Environment, !e.Has(root)} },
		),
		Links: mapped(e.needs, func(need order.Need) jsonLink {
			return jsonLink{
				need.Later.Root, need.Later.Environment, need.Earlier.Root, need.Earlier.Environment,
				linkKind(need), project.Address(need), e.roleOf(need), shortened(finding.At(need.Why.At)),
			}
		}),
		Notes: mapped(e.Notes, func(note stage.Reason) stage.Reason {
			note.Location = shortened(note.Location)
			return note
		}),
	}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, inertJSON(encoded))
	return err
}

// pageData shows each root as a node of the page's one module, and each ring as a finding.
func (e *Estate) pageData() pageData {
	q, configs := newQuoter(&config.Config{}), map[project.Root]*config.Config{}
	for _, root := range e.Roots {
		configs[root.Root] = root.Config
	}
	edge := func(need order.Need) pageEdge {
		if cfg := configs[project.RootOf(need.Later)]; cfg != nil {
			q.config = cfg
		}
		return pageEdge{
			From:  e.index(need.Later),
			To:    e.index(need.Earlier),
			Kind:  linkKind(need),
			Quote: q.line(finding.At(need.Why.At)),
		}
	}
	data := pageData{
		Title:       report.Printable(e.title),
		Engine:      "roots and their links",
		Stages:      []jsonStage{},
		StagesError: "This page shows many roots. `firstapply graph PATH` shows the stages of one.",
		Modules:     []pageModule{{Parent: none, Installed: true, Quote: none}},
		Edges:       mapped(e.needs, edge),
		Nodes: mapped(e.roots, func(root project.Root) pageNode {
			return pageNode{Name: report.Printable(root.String()), Kind: "root", Quote: none, Stages: []int{}}
		}),
		Findings: mapped(e.rings, func(ring []order.Need) pageFinding { return pageRing(ring, mapped(ring, edge)) }),
		Unchecked: mapped(e.Notes, func(note stage.Reason) pageUnchecked {
			return pageUnchecked{Reason: report.Printable(note.Message), Quote: q.place(note.Location)}
		}),
	}
	data.Order = e.order(q)
	data.Files, data.Quotes = q.files, q.quotes
	return data
}

func pageRing(ring []order.Need, edges []pageEdge) pageFinding {
	found := pageFinding{
		Rule: "cycle", Severity: finding.Warning, Label: "closes the ring", Quote: edges[0].Quote, Edges: edges,
		Help: "move what two of them need from each other into a root of its own",
	}
	var names []string
	for i, need := range ring {
		edges[i].Role, names = finding.Loop, append(names, "`"+project.RootOf(need.Later).String()+"`")
		found.Nodes = append(found.Nodes, edges[i].From)
		found.Steps = append(
			found.Steps,
			pageStep{report.Printable(project.Describe(need)), edges[i].Quote, edges[i].From, i},
		)
	}
	found.Message = report.Printable("ring of roots: " + strings.Join(names, ", ") + " wait for each other")
	return found
}
