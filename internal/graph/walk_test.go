package graph_test

import (
	"iter"
	"strings"
	"testing"

	"firstapply/internal/engine"
	"firstapply/internal/graph"
)

func TestWalks(t *testing.T) {
	g := graph.Build(load(t, engine.Terraform, `
resource "x_r" "a" { v = x_r.c.id }
resource "x_r" "b" { v = x_r.a.id }
resource "x_r" "c" {
  v          = x_r.b.id
  depends_on = [x_r.d]
}
resource "x_r" "d" {}
action "x_a" "early" {}
resource "x_r" "e" {
  lifecycle {
    action_trigger {
      events  = [before_create]
      actions = [action.x_a.early]
    }
  }
}`))
	a, d, e := node(t, g, "x_r.a"), node(t, g, "x_r.d"), node(t, g, "x_r.e")
	for _, test := range []struct {
		nodes iter.Seq[*graph.Node]
		want  string
	}{
		{graph.Upstream(graph.InPlan, a, a), "x_r.a x_r.c x_r.d x_r.b"},
		{graph.Upstream(graph.Along(graph.Value), a), "x_r.a x_r.c x_r.b"},
		{graph.Upstream(graph.InPlan, e), "x_r.e"},
		{graph.Upstream(graph.AnyEdge, e), "x_r.e action.x_a.early"},
		{g.Downstream(graph.InPlan, d), "x_r.d x_r.c x_r.a x_r.b"},
		{g.Downstream(graph.Reads, d), "x_r.d"},
		{g.Downstream(graph.AnyEdge, node(t, g, "action.x_a.early")), "action.x_a.early x_r.e"},
	} {
		var got []string
		for n := range test.nodes {
			got = append(got, n.Address())
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("got %v, want %s", got, test.want)
		}
	}
}
