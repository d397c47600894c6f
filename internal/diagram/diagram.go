// Package diagram prints the dependency graph of a root, with its findings marked on it: for Graphviz,
// for Mermaid, as JSON, and as a page to explore. It analyses nothing itself.
package diagram

import (
	"io"
	"slices"
	"sync"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/graph"
	"firstapply/internal/split"
)

// Format names a way to print a diagram.
type Format string

// The formats.
const (
	DOT     Format = "dot"
	Mermaid Format = "mermaid"
	JSON    Format = "json"
	HTML    Format = "html"
)

// Formats lists every format, the default first.
func Formats() []Format { return []Format{DOT, Mermaid, JSON, HTML} }

// Unfolded is a depth at which no module is folded.
const Unfolded = config.MaxModuleDepth + 1

// Options says how much of the graph to show.
type Options struct {
	// Title names the root for a reader who does not know the working directory.
	Title string
	// Focus, if not empty, leaves only these nodes, what they wait for and what waits for them.
	// FocusName is how the user spelt them.
	Focus     []*graph.Node
	FocusName string
	// Depth is how many levels of modules DOT and Mermaid open. A module below that is one box.
	Depth int
}

// Diagram is the part of a checked root that is to be shown.
type Diagram struct {
	result  *check.Result
	options Options
	// nodes is in the order of the graph, and shown is indexed by graph.Node.ID.
	nodes    []*graph.Node
	shown    []bool
	drawings []*drawing
	stages   func() (*split.Cut, error)
}

// New returns the diagram of a result that still has its analysis.
func New(result *check.Result, options Options) *Diagram {
	g := result.Analysis.Graph
	d := &Diagram{result: result, options: options, shown: around(g, options.Focus)}
	d.stages = sync.OnceValues(func() (*split.Cut, error) { return split.Decide(result.Analysis) })
	artist := newArtist(g)
	for _, f := range result.Findings {
		drawn := artist.draw(f)
		if len(options.Focus) == 0 || slices.ContainsFunc(drawn.nodes, d.shows) {
			d.drawings = append(d.drawings, drawn)
		}
	}
	// A finding is shown whole, even where it leaves the focus.
	for _, drawn := range d.drawings {
		for _, n := range drawn.nodes {
			d.shown[n.ID] = true
		}
	}
	d.nodes = slices.DeleteFunc(slices.Clone(g.Nodes), func(n *graph.Node) bool { return !d.shows(n) })
	return d
}

// Write prints the diagram.
func (d *Diagram) Write(w io.Writer, format Format) error {
	text := dotText
	switch format {
	case Mermaid:
		text = mermaidText
	case JSON:
		return d.writeJSON(w)
	case HTML:
		return d.writeHTML(w)
	}
	_, err := io.WriteString(w, text(d.picture()))
	return err
}

// OutOfFocus counts the findings that the focus hides.
func (d *Diagram) OutOfFocus() int { return len(d.result.Findings) - len(d.drawings) }

func (d *Diagram) shows(n *graph.Node) bool { return d.shown[n.ID] }

// among returns the edges that lead to a node which is shown.
func (d *Diagram) among(edges []graph.Edge) []graph.Edge {
	return slices.DeleteFunc(slices.Clone(edges), func(e graph.Edge) bool { return !d.shows(e.To) })
}

// visibleEdges leaves out the edges that a module's frame already tells.
func (d *Diagram) visibleEdges(n *graph.Node) []graph.Edge {
	return slices.DeleteFunc(d.among(slices.Concat(n.Edges, n.ApplyEdges)), toldByFrame)
}

func toldByFrame(e graph.Edge) bool {
	return e.Kind == graph.InModule || e.Kind == graph.Contains && e.From.Kind == graph.Close
}
