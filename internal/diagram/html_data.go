package diagram

import (
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/report"
)

// The page's script reads these types as page/types.d.ts describes them. They refer to each other by
// index, and are no public interface.

// none is an index that refers to nothing.
const none = -1

type pageData struct {
	Title       string          `json:"title"`
	Engine      string          `json:"engine"`
	Focus       string          `json:"focus"`
	OutOfFocus  int             `json:"outOfFocus"`
	Ignored     int             `json:"ignored"`
	Modules     []pageModule    `json:"modules"`
	Nodes       []pageNode      `json:"nodes"`
	Edges       []pageEdge      `json:"edges"`
	FrameEdges  [][2]int        `json:"frameEdges,omitempty"`
	Findings    []pageFinding   `json:"findings"`
	Unchecked   []pageUnchecked `json:"unchecked"`
	Stages      []jsonStage     `json:"stages"`
	StagesError string          `json:"stagesError"`
	Order       pageOrder       `json:"order"`
	Files       []string        `json:"files"`
	Quotes      []quote         `json:"quotes"`
}

type pageModule struct {
	Name      string `json:"name"`
	Parent    int    `json:"parent"`
	Installed bool   `json:"installed"`
	Quote     int    `json:"quote"`
}

type pageNode struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Module int    `json:"module"`
	Quote  int    `json:"quote"`
	Stages []int  `json:"stages"`
	Why    string `json:"why,omitempty"`
}

type pageEdge struct {
	From  int          `json:"from"`
	To    int          `json:"to"`
	Kind  string       `json:"kind"`
	Quote int          `json:"quote"`
	Role  finding.Role `json:"role,omitempty"`
}

type pageFinding struct {
	Rule     string           `json:"rule"`
	Severity finding.Severity `json:"severity"`
	Message  string           `json:"message"`
	Label    string           `json:"label"`
	Help     string           `json:"help"`
	Quote    int              `json:"quote"`
	Steps    []pageStep       `json:"steps"`
	Nodes    []int            `json:"nodes"`
	Edges    []pageEdge       `json:"edges"`
}

type pageStep struct {
	Message string `json:"message"`
	Quote   int    `json:"quote"`
	Node    int    `json:"node"`
	Edge    int    `json:"edge"`
}

type pageUnchecked struct {
	Reason string `json:"reason"`
	Help   string `json:"help"`
	Quote  int    `json:"quote"`
}

type pageBuilder struct {
	*Diagram
	quoter  *quoter
	modules []pageModule
	frames  map[frame]int
	index   map[*graph.Node]int
}

func (d *Diagram) pageData() pageData {
	b := &pageBuilder{
		Diagram: d, quoter: newQuoter(d.result.Analysis.Config), index: make(map[*graph.Node]int, len(d.nodes)),
		modules: []pageModule{{Parent: none, Installed: true, Quote: none}}, frames: map[frame]int{{}: 0},
	}
	for i, n := range d.nodes {
		b.index[n] = i
	}
	data := pageData{
		Title: report.Printable(d.options.Title), Engine: fmt.Sprintf("%s %s", d.result.Engine.Kind.Title(), d.result.Engine.Version),
		Focus: report.Printable(d.options.FocusName), OutOfFocus: d.OutOfFocus(), Ignored: d.result.Ignored,
		Nodes: mapped(d.nodes, b.node), Edges: b.edges(), FrameEdges: b.frameEdges(),
		Findings: mapped(d.drawings, b.finding), Unchecked: mapped(d.result.Unchecked, b.unchecked),
	}
	stages, refusal := d.describeStages()
	data.StagesError = report.Printable(refusal)
	data.Stages = mapped(stages, func(stage jsonStage) jsonStage {
		stage.Reasons = mapped(stage.Reasons, report.Printable)
		return stage
	})
	data.Order = b.order()
	data.Modules, data.Files, data.Quotes = b.modules, b.quoter.files, b.quoter.quotes
	return data
}

func (b *pageBuilder) module(f frame) int {
	if _, known := b.frames[f]; !known {
		module := pageModule{report.Printable(f.name()), b.module(f.outer()), f.installed(), b.quoter.place(finding.At(f.call.Header))}
		b.frames[f], b.modules = len(b.modules), append(b.modules, module)
	}
	return b.frames[f]
}

// node quotes no text: the line of a local holds its value, and explains no edge.
func (b *pageBuilder) node(n *graph.Node) pageNode {
	node := pageNode{
		Name: report.Printable(n.LocalAddress()), Kind: nodeKind(n), Module: b.module(frameOf(n)),
		Quote: b.quoter.place(finding.At(n.Range)), Stages: b.stagesOf(n),
	}
	if cut, err := b.stages(); err == nil && len(cut.Stages) > 1 {
		node.Why = report.Printable(cut.Nodes[n.ID].Why)
	}
	return node
}

func (b *pageBuilder) edges() []pageEdge {
	edges := []pageEdge{}
	for _, n := range b.nodes {
		for _, edge := range b.visibleEdges(n) {
			edges = append(edges, pageEdge{From: b.index[n], To: b.index[edge.To], Kind: edgeKind(edge.Kind), Quote: b.quoter.line(finding.At(edge.Range))})
		}
	}
	return edges
}

// frameEdges returns only the two ends of each, as nearly every node has two such edges.
func (b *pageBuilder) frameEdges() (ends [][2]int) {
	for _, n := range b.nodes {
		for _, edge := range b.among(n.Edges) {
			if toldByFrame(edge) {
				ends = append(ends, [2]int{b.index[n], b.index[edge.To]})
			}
		}
	}
	return ends
}

func (b *pageBuilder) finding(d *drawing) pageFinding {
	found := pageFinding{
		Rule: d.Rule, Severity: d.Severity, Message: report.Printable(d.Message), Label: report.Printable(d.Label),
		Help: printableLines(d.Help), Quote: b.quoter.line(d.Location), Steps: []pageStep{},
		Nodes: mapped(d.nodes, func(n *graph.Node) int { return b.index[n] }),
		Edges: mapped(d.edges, func(e markedEdge) pageEdge {
			return pageEdge{b.index[e.from], b.index[e.to], e.kind, b.quoter.line(e.at), e.role}
		}),
	}
	for i, step := range d.Trace {
		node := none
		if slices.Contains(d.nodes, d.stepNodes[i]) {
			node = b.index[d.stepNodes[i]]
		}
		found.Steps = append(found.Steps, pageStep{report.Printable(step.Message), b.quoter.line(step.Location), node, d.edgeOfStep(i)})
	}
	return found
}

func (b *pageBuilder) unchecked(entry finding.Unchecked) pageUnchecked {
	return pageUnchecked{report.Printable(entry.Reason), printableLines(entry.Help), b.quoter.place(entry.Location)}
}

func printableLines(text string) string {
	return strings.Join(mapped(strings.Split(text, "\n"), report.Printable), "\n")
}
