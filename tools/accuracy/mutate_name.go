//go:build devtools

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
)

// rebuilt says how an attribute is written without a reference. Each {argument} is one of the creator.
// These are kept apart from the catalog's table, which is under test.
var rebuilt = map[string]map[string]string{
	"aws_s3_bucket":             {"id": "{bucket}", "arn": "arn:aws:s3:::{bucket}"},
	"aws_iam_role":              {"id": "{name}", "arn": "arn:aws:iam::123456789012:role/{name}"},
	"aws_iam_policy":            {"arn": "arn:aws:iam::123456789012:policy/{name}"},
	"aws_iam_instance_profile":  {"id": "{name}", "arn": "arn:aws:iam::123456789012:instance-profile/{name}"},
	"aws_eks_cluster":           {"id": "{name}"},
	"aws_db_subnet_group":       {"id": "{name}"},
	"aws_db_parameter_group":    {"id": "{name}"},
	"aws_rds_cluster":           {"id": "{cluster_identifier}"},
	"aws_ecs_cluster":           {"id": "{name}", "arn": "{name}"},
	"google_service_account":    {"email": "{account_id}@{project}.iam.gserviceaccount.com"},
	"google_compute_network":    {"id": "projects/{project}/global/networks/{name}", "self_link": "projects/{project}/global/networks/{name}"},
	"google_compute_subnetwork": {"id": "projects/{project}/regions/{region}/subnetworks/{name}"},
	"google_container_cluster":  {"id": "projects/{project}/locations/{location}/clusters/{name}"},
	"google_pubsub_topic":       {"id": "projects/{project}/topics/{name}"},
}

var (
	hole = regexp.MustCompile(`\{\w+\}`)
	// freeText matches the arguments that hold a name without pointing at its object.
	freeText = regexp.MustCompile(`^(name|name_prefix|id)$|tags|labels|description|display_name|comment|triggers|keepers|environment|^set|^values|source_arn`)
)

// isOwnName reports whether an argument is the one that names a type's object.
func isOwnName(typeName, argument string) bool {
	stem, _, _ := strings.Cut(argument, "_")
	return argument == "name" || argument == "identifier" ||
		strings.HasSuffix(typeName, "_"+stem) && slices.Contains([]string{"", "_name", "_id", "_identifier"}, argument[len(stem):])
}

// nameMutations takes each argument of a resource whose whole value comes from the name of another,
// and replaces one reference on the way with the text that it stands for.
func nameMutations(a *analysis.Analysis) []mutation {
	var all []mutation
	for _, user := range a.Graph.Resources() {
		if !isRemote(a, user) {
			continue
		}
		for _, instance := range a.Plan.Instances(user) {
			for _, setting := range instance.Body().Leaves() {
				if text, ok := a.Plan.Text(setting.Value); ok && text != "" && !freeText.MatchString(setting.Path) {
					t := nameTrail{Analysis: a, user: user, path: setting.Path, text: text, seen: map[*graph.Node]bool{}}
					all = append(all, t.follow(user, setting.Expr.Range(), nil)...)
				}
			}
		}
	}
	return all
}

func isRemote(a *analysis.Analysis, node *graph.Node) bool {
	return node.Kind == graph.Resource && node.Resource.Mode == config.Managed && !a.Catalog.Connection(node.Resource.Provider.Source).Local
}

// nameTrail follows one value of a resource back through locals, variables and outputs.
type nameTrail struct {
	*analysis.Analysis
	user       *graph.Node
	path, text string
	seen       map[*graph.Node]bool
}

// follow looks behind the references of a node, or behind those in a range. outputs holds the references to outputs so far.
func (t nameTrail) follow(node *graph.Node, within hcl.Range, outputs []graph.Edge) []mutation {
	var all []mutation
	for _, edge := range node.Edges {
		switch {
		case edge.Kind != graph.Value || node == t.user && !edge.Range.Overlaps(within):
		case isRemote(t.Analysis, edge.To):
			all = append(all, t.cut(edge, outputs)...)
		case edge.To.Kind != graph.Resource && !t.seen[edge.To]:
			t.seen[edge.To] = true
			onward := outputs
			if edge.To.Kind == graph.Output {
				onward = append(slices.Clone(outputs), edge)
			}
			all = append(all, t.follow(edge.To, within, onward)...)
		}
	}
	return all
}

// cut returns the mutations for a reference to a resource, if the trail's value is that attribute.
func (t nameTrail) cut(edge graph.Edge, outputs []graph.Edge) []mutation {
	creator := edge.To
	at, attribute := attributeReference(edge)
	template := rebuilt[creator.Resource.Type][attribute]
	if template == "" && isOwnName(creator.Resource.Type, attribute) {
		template = "{" + attribute + "}"
	}
	instances := t.Plan.Instances(creator)
	i := slices.IndexFunc(instances, func(instance *eval.Instance) bool {
		text, _ := t.Plan.Text(instance.Attribute(attribute))
		return template != "" && text == t.text
	})
	if i < 0 {
		return nil
	}
	code, literal, ok := t.spell(instances[i], template)
	if !ok {
		return nil
	}
	var all []mutation
	add := func(operator string, scope *config.Module, at hcl.Range, text string) {
		user, made := t.user.Address(), creator.Address()
		all = append(all, mutation{
			operator: operator, site: fmt.Sprintf("%s, for %s.%s", siteOf(scope, at), user, t.path), edits: []edit{{at, text}},
			named: made, user: user, isFault: func(got answer) bool { return got.unordered(user, made) },
		})
	}
	// A literal fits a reference that has one value in all.
	isFixed := len(instances) == 1 && !t.Plan.HasToken(literal)
	switch {
	case code != "" && strings.HasPrefix(template, "{") && strings.Count(template, "{") == 1:
		add("a reference becomes its variable", edge.Scope, at, code)
	case code != "":
		add("a reference is rebuilt from its parts", edge.Scope, at, code)
	}
	if isFixed {
		add("a reference becomes its literal", edge.Scope, at, strconv.Quote(literal))
		for _, output := range outputs {
			if value, _ := t.Plan.Text(t.Plan.ModuleInstances(output.To.Module)[0].Output(output.To.Module.Outputs.Get(output.To.Name))); value == t.text && len(output.Reference.Rest) == 1 {
				add("an output becomes its literal", output.Scope, output.Range, strconv.Quote(literal))
			}
		}
	}
	return all
}

// spell fills a template with the creator's own expressions, and with their values. The code is "" if
// it means something only inside that block.
func (t nameTrail) spell(creator *eval.Instance, template string) (code, literal string, ok bool) {
	code, literal = strconv.Quote(template), template
	portable := true
	for _, name := range hole.FindAllString(template, -1) {
		argument := creator.Node.Resource.Body.Argument(strings.Trim(name, "{}"))
		if argument == nil {
			return "", "", false
		}
		value, _ := t.Plan.Text(creator.Evaluate(argument.Expr))
		if value == "" {
			return "", "", false
		}
		source := t.Config.Text(argument.Expr.Range())
		code, literal = strings.Replace(code, name, "${"+source+"}", 1), strings.Replace(literal, name, value, 1)
		if template == name {
			code = "(" + source + ")"
		}
		portable = portable && !strings.Contains(source, "each.") && !strings.Contains(source, "count.index")
	}
	if !portable {
		code = ""
	}
	return code, literal, true
}

// attributeReference returns the whole of a reference such as a.b[i].name, and that name.
func attributeReference(edge graph.Edge) (at hcl.Range, attribute string) {
	_ = hclsyntax.VisitAll(edge.Argument.Expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if attribute == "" && node.Range().Start == edge.Range.Start {
			switch e := node.(type) {
			case *hclsyntax.RelativeTraversalExpr:
				at, attribute = e.Range(), lastName(e.Traversal)
			case *hclsyntax.ScopeTraversalExpr:
				at, attribute = e.Range(), lastName(e.Traversal)
			}
		}
		return nil
	})
	return at, attribute
}
