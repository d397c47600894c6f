package naming

import (
	"slices"
	"strings"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
)

// mentions reports whether a grant, or a policy that it refers to, holds one of some texts, ignoring case.
// That tells the grants which creating a block needs from those which matter only later, when it runs.
// Without texts, any grant will do.
func (v *view) mentions(grant *eval.Instance, texts []string) bool {
	if texts == nil {
		return true
	}
	own, referred := v.allText(grant), v.policiesOf(grant.Node)
	return slices.ContainsFunc(texts, func(text string) bool {
		text = strings.ToLower(text)
		return strings.Contains(own, text) || strings.Contains(referred, text)
	})
}

// policiesOf returns all the text of the policies and the data sources that a block takes values from.
func (v *view) policiesOf(grant *graph.Node) string {
	if text, done := v.policies[grant]; done {
		return text
	}
	leadsToPolicy := func(edge graph.Edge) bool {
		isValue := edge.Kind == graph.Value || edge.Kind == graph.Repetition
		return isValue && (!edge.To.IsManaged() || catalog.OfType(config.Managed, edge.To.Resource.Type).Policy != nil)
	}
	var text strings.Builder
	for node := range graph.Upstream(leadsToPolicy, grant) {
		if node.Kind == graph.Resource && node != grant {
			for _, instance := range v.plan.Instances(node) {
				text.WriteString(v.allText(instance))
			}
		}
	}
	v.policies[grant] = text.String()
	return text.String()
}

// allText returns the values of an instance in lower case, a line for each.
func (v *view) allText(instance *eval.Instance) string {
	var all strings.Builder
	for _, setting := range instance.Body().Leaves() {
		text, _ := v.plan.Text(setting.Value)
		all.WriteString(strings.ToLower(text) + "\n")
	}
	return all.String()
}
