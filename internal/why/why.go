package why

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/suggest"
	"firstapply/internal/trace"
)

// Value says what the plan knows about the value at an address. It fails where the address leads to no value.
func Value(a *analysis.Analysis, address *Address) (*Answer, error) {
	n := address.Node
	if n.Kind == graph.Check || n.Kind == graph.Action {
		return nil, fmt.Errorf("`%s` has no value\nto see what it waits for, give a second address", n.Declaration())
	}
	if err := checkAttribute(a, address); err != nil {
		return nil, err
	}
	answer := &Answer{Address: address.Text, Location: finding.At(n.Range), State: Absent}
	switch {
	case n.Kind == graph.Close && n.Callee() == nil:
		answer.State, answer.Parts = Undecided, []Part{{State: Undecided, Reason: "`" + n.Declaration() + "` is not installed"}}
		return answer, nil
	case n.Kind != graph.Close && a.Graph.Blocked(n):
		answer.Reason, answer.Trace = blockage(a.Graph, n)
		return answer, nil
	}
	q := &question{Analysis: a, spelling: spellingBehind(a, n), path: address.path}
	q.wholes = func() []cty.Value { return address.wholes(a.Plan) }
	if q.describe(answer); answer.State != Absent {
		answer.Reads = reads(a, address)
		return answer, nil
	}
	if samples, _ := eval.Survey(a.Plan, q.wholes); slices.ContainsFunc(samples, func(values []cty.Value) bool { return len(values) > 0 }) {
		return nil, q.noSuchPart(address, slices.Concat(samples...))
	}
	answer.Reason, answer.Trace = absence(a, address)
	return answer, nil
}

// Reference is Value for a reference that stands in a module, such as the one under an editor's cursor.
// It returns nil for one that names no declaration, or leads to no value.
func Reference(a *analysis.Analysis, module *config.Module, reference hcl.Traversal) *Answer {
	address := &Address{Text: a.Config.Text(reference.SourceRange())}
	switch ref := config.ParseReference(reference); ref.Kind {
	case config.Malformed, config.ToAction:
		return nil
	case config.ToContext:
		return eachValue(a, module, ref)
	case config.ToResource:
		// The forms that only a command line has, such as `output.x`, mean nothing in a module.
		if module.Resources.Get(ref.Name) == nil {
			return nil
		}
	}
	if err := address.resolve(a, module, reference); err != nil && !errors.Is(err, errNotInstalled) {
		return nil
	}
	answer, _ := Value(a, address)
	return answer
}

// eachValue explains `each.value` by the for_each of the block around it.
func eachValue(a *analysis.Analysis, module *config.Module, ref config.Reference) *Answer {
	names := addr.LeadingNames(ref.Rest)
	n, forEach := repeatedAround(a.Graph, module, ref.Range)
	if ref.Name != "each" || len(names) == 0 || names[0] != "value" || forEach == nil || a.Graph.Blocked(n) {
		return nil
	}
	q := &question{Analysis: a, spelling: spellingBehind(a, n), path: append(hcl.Traversal{hcl.TraverseSplat{}}, ref.Rest[1:]...)}
	q.wholes = func() (values []cty.Value) {
		for _, instance := range a.Plan.ModuleInstances(module) {
			values = append(values, instance.Evaluate(forEach.Expr))
		}
		return values
	}
	answer := &Answer{Address: a.Config.Text(ref.Range), Location: finding.At(forEach.NameRange), State: Absent}
	if q.describe(answer); answer.State == Absent {
		return nil
	}
	return answer
}

func repeatedAround(g *graph.Graph, module *config.Module, at hcl.Range) (*graph.Node, *config.Argument) {
	for _, resource := range module.Resources.All() {
		if resource.Range.Overlaps(at) {
			return g.Find(module, graph.Resource, resource.Address), resource.ForEach
		}
	}
	for _, call := range module.Calls.All() {
		if call.Range.Overlaps(at) {
			return g.Find(module, graph.Expand, call.Name), call.ForEach
		}
	}
	return nil, nil
}

// checkAttribute refuses an attribute that neither the schema nor the block has.
func checkAttribute(a *analysis.Analysis, address *Address) error {
	resource, names := address.Node.Resource, addr.LeadingNames(address.path)
	schema := a.Catalog.SchemaOf(address.Node)
	if resource == nil || schema == nil || len(names) == 0 || schema.Field(names[0]) != nil || resource.Body.Argument(names[0]) != nil {
		return nil
	}
	var fields []string
	for _, field := range schema.Fields {
		fields = append(fields, field.Name)
	}
	return fmt.Errorf("our schema of `%s` has no attribute `%s`; the nearest is `%s`\nfor another version of the provider, add `--schema`",
		resource.Type, names[0], suggest.Nearest(names[0], fields))
}

// question is a part of a value that can be evaluated in any sample.
type question struct {
	*analysis.Analysis
	spelling *spelling
	// wholes returns the value in each instance of the current sample, and path leads to the part.
	wholes func() []cty.Value
	path   hcl.Traversal
}

func (q *question) values() []cty.Value { return descend(q.Plan, q.wholes(), q.path) }

// describe fills in an answer's state and parts, unless no sample has a value.
func (q *question) describe(answer *Answer) {
	samples, otherLookups := eval.Survey(q.Plan, q.values)
	samples = slices.DeleteFunc(samples, func(values []cty.Value) bool { return len(values) == 0 })
	if len(samples) == 0 {
		return
	}
	root := &branch{}
	for i, values := range slices.Concat(samples, otherLookups) {
		g := gatherer{plan: q.Plan, spelling: q.spelling, sample: i + 1, compareOnly: i >= len(samples)}
		for _, value := range values {
			g.add(root, value)
		}
		root.endSample(g.sample)
	}
	// Naming the values behind a leaf takes another pass over the samples.
	const mostConditions = 50
	conditions := 0
	for _, r := range root.rows(true) {
		part := r.part()
		if r.leaf != nil && r.leaf.samples < len(samples) {
			if part.When = someValues; conditions < mostConditions {
				part.When = q.condition(r)
			}
			conditions++
		}
		answer.Parts = append(answer.Parts, part)
	}
	if answer.State = root.state(); answer.State == Unknown && (len(root.children) > 0 || len(root.open) == 0) {
		answer.State = PartlyUnknown
	}
}

func (r row) part() Part {
	part := Part{Path: r.path, State: r.state}
	switch r.state {
	case Unknown:
		history := trace.Of(r.leaf.origin)
		part.Some, part.Facts, part.Source, part.Trace = r.leaf.some, r.leaf.facts, history.Source, history.Steps
		part.created, part.postponed = r.leaf.origin.Kind == eval.Created, r.leaf.origin.Kind == eval.Postponed
	case Undecided:
		part.Some, part.Reason = r.leaf.some, r.leaf.cause.text
	}
	return part
}

const someValues = "the unset variables have certain values"

// condition names the values for which a row's leaf is there.
func (q *question) condition(r row) string {
	return whenHolds(q.Plan, func() eval.Outcome {
		values := q.values()
		if len(values) == 0 {
			return eval.Neutral
		}
		if slices.ContainsFunc(values, func(value cty.Value) bool { return q.holds(value, r.steps, r.leaf.cause) }) {
			return eval.Fails
		}
		return eval.Passes
	})
}

func (q *question) holds(value cty.Value, steps []string, wanted cause) bool {
	origin := eval.OriginOf(value)
	if origin != nil || len(steps) == 0 || !eval.HasElements(value) {
		return origin != nil && len(steps) == 0 && causeOf(value, origin) == wanted
	}
	for key, element := range value.Elements() {
		if q.spelling.step(value, key) == steps[0] && q.holds(element, steps[1:], wanted) {
			return true
		}
	}
	return false
}

// whenHolds names the values for which a trial fails, or returns "" where it always does.
func whenHolds(plan *eval.Plan, trial func() eval.Outcome) string {
	switch verdict := eval.Judge(plan, func() (eval.Outcome, struct{}) { return trial(), struct{}{} }); {
	case verdict.Outcome == eval.Fails:
		return ""
	case verdict.Assumption != "":
		return verdict.Assumption
	case verdict.Lookup != "":
		return "`" + verdict.Lookup + "` has certain results"
	}
	return someValues
}

// noSuchPart says at which step a path leaves the values.
func (q *question) noSuchPart(address *Address, values []cty.Value) error {
	step := 0
	for step < len(q.path)-1 && len(descend(q.Plan, values, q.path[:step+1])) > 0 {
		step++
	}
	var names []string
	for _, value := range descend(q.Plan, values, q.path[:step]) {
		if eval.HasElements(value) {
			for key := range value.Elements() {
				if name := q.spelling.step(value, key); strings.HasPrefix(name, ".") {
					names = append(names, name)
				}
			}
		}
	}
	at := q.path[step].SourceRange()
	if at.Filename != "" {
		return fmt.Errorf("`%s` does not exist", address.Text)
	}
	whole, part := address.Text[:at.Start.Byte], address.Text[at.Start.Byte:at.End.Byte]
	if len(names) == 0 {
		return fmt.Errorf("`%s` has no part `%s`", whole, part)
	}
	return fmt.Errorf("`%s` has no part `%s`; the nearest is `%s`", whole, part, suggest.Nearest(part, names))
}
