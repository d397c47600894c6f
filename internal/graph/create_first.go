package graph

// CreatesFirst returns the block whose create_before_destroy applies to a resource, or nil. That is the
// resource itself, or else the nearest that waits for it: the engines spread the setting to all that a
// block waits for, even to a resource that sets it to false.
func (g *Graph) CreatesFirst(resource *Node) *Node { return g.createsFirst()[resource] }

func (g *Graph) spreadCreateBeforeDestroy() map[*Node]*Node {
	setBy := map[*Node]*Node{}
	var queue []*Node
	for _, n := range g.resources {
		if n.Resource.CreateBeforeDestroy != nil {
			setBy[n], queue = n, append(queue, n)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, edge := range queue[0].Edges {
			if setBy[edge.To] == nil {
				setBy[edge.To], queue = setBy[queue[0]], append(queue, edge.To)
			}
		}
	}
	return setBy
}
