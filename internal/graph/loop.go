package graph

import "slices"

// ShortestLoop looks for a loop among things other than nodes, which are numbered from zero. It returns the
// shortest one through the first thing that lies on any, with each waiting for the next, or nil.
func ShortestLoop(size int, waits func(from, to int) bool) []int {
	edges := newAdjacency(size)
	for from := range size {
		for to := range size {
			if from != to && waits(from, to) {
				edges.add(to)
			}
		}
		edges.next()
	}
	found := findComponents(edges)
	start := int32(slices.IndexFunc(found.of, func(c int32) bool { return len(found.members.successors(c)) > 1 }))
	if start < 0 {
		return nil
	}
	paths := map[int32][]int{start: {int(start)}}
	for queue := []int32{start}; ; queue = queue[1:] {
		for _, next := range edges.successors(queue[0]) {
			if next == start {
				return paths[queue[0]]
			}
			if paths[next] == nil {
				paths[next], queue = append(slices.Clip(paths[queue[0]]), int(next)), append(queue, next)
			}
		}
	}
}
