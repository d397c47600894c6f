// Package kinds finds the custom resources whose kind the same run defines.
package kinds

import (
	"bytes"
	"path"
	"slices"
	"strings"

	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/paths"
)

// maxChartDepth bounds the search through a local chart, which may link to itself.
const maxChartDepth = 6

// kubernetesBlock is what one resource block does with custom resources.
type kubernetesBlock struct {
	node *graph.Node
	// uses holds the API groups that its plan needs, and defines those that it adds.
	uses, defines []string
	charts        []string
	// opaque means that it may define kinds that we cannot see.
	opaque bool
}

// Needs puts each custom resource whose plan needs its kind after what defines that kind.
func Needs(a *analysis.Analysis) []order.Need {
	var blocks []*kubernetesBlock
	for _, n := range a.Graph.Resources() {
		if manifest := catalog.ManifestOf(n.Resource.Type); n.IsManaged() && manifest != (catalog.Manifest{}) {
			block := &kubernetesBlock{node: n}
			a.Plan.Explore(func() {
				for _, instance := range a.Plan.Instances(n) {
					block.read(a.Plan, instance.Body(), manifest)
				}
			})
			blocks = append(blocks, block)
		}
	}
	var needs []order.Need
	for _, user := range blocks {
		for _, group := range slices.Compact(user.uses) {
			for _, definer := range definers(a, blocks, user.node, group) {
				needs = append(needs, order.Need{
					Later: order.Subject{Node: user.node}, Earlier: order.Subject{Node: definer}, Phase: order.Plan, Why: order.Evidence{Link: order.Defined},
				})
			}
		}
	}
	return needs
}

// definers returns the blocks that visibly define a group, or else those awaited ones that may do so.
func definers(a *analysis.Analysis, blocks []*kubernetesBlock, user *graph.Node, group string) []*graph.Node {
	var sure, awaited []*graph.Node
	for _, block := range blocks {
		switch {
		case block.node == user || a.Graph.Reaches(block.node, user) || !sameCluster(block.node, user):
		case block.surelyDefines(a.Config, group):
			sure = append(sure, block.node)
		case block.opaque && a.Graph.Reaches(user, block.node):
			awaited = append(awaited, block.node)
		}
	}
	if len(sure) > 0 {
		return sure
	}
	return awaited
}

// sameCluster is false only for two configurations of one provider.
func sameCluster(a, b *graph.Node) bool {
	return a.Resource.Provider.Source != b.Resource.Provider.Source || a.ConfiguredBy == b.ConfiguredBy
}

func (b *kubernetesBlock) read(plan *eval.Plan, body eval.Body, manifest catalog.Manifest) {
	text := func(at string) string {
		for _, setting := range body.Settings(at) {
			if value, ok := plan.Text(setting.Value); ok && !plan.HasToken(value) {
				return value
			}
		}
		return ""
	}
	switch {
	case manifest.Chart != "":
		b.charts, b.opaque = append(b.charts, text(manifest.Chart)), true
	case manifest.YAML != "":
		b.readYAML(text(manifest.YAML))
	case text(manifest.Object+".kind") == catalog.DefinitionKind:
		b.defines = append(b.defines, text(manifest.Object+".spec.group"))
	default:
		group, _, grouped := strings.Cut(text(manifest.Object+".apiVersion"), "/")
		if grouped && !catalog.BuiltInGroup(group) {
			b.uses = append(b.uses, group)
		}
		b.opaque = b.opaque || group == ""
	}
}

func (b *kubernetesBlock) readYAML(text string) {
	if text != "" && !strings.Contains(text, catalog.DefinitionKind) {
		return
	}
	object, err := yaml.Standard.Unmarshal([]byte(text), cty.DynamicPseudoType)
	if err == nil {
		if group, err := cty.GetAttrPath("spec").GetAttr("group").Apply(object); err == nil && group.Type() == cty.String && !group.IsNull() {
			b.defines = append(b.defines, group.AsString())
			return
		}
	}
	b.opaque = true
}

func (b *kubernetesBlock) surelyDefines(cfg *config.Config, group string) bool {
	return slices.Contains(b.defines, group) || slices.ContainsFunc(b.charts, func(chart string) bool {
		return chart != "" && (catalog.ChartDefines(path.Base(chart), group) ||
			holdsDefinition(cfg.FS, paths.Join(cfg.Root.Dir, chart), group, maxChartDepth))
	})
}

// holdsDefinition reports whether a file below a local chart's directory defines a kind in a group.
func holdsDefinition(fsys config.FileSystem, dir, group string, depth int) bool {
	entries, _ := fsys.ReadDir(dir)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if text, err := fsys.ReadFile(name); err == nil {
			if bytes.Contains(text, []byte(catalog.DefinitionKind)) && bytes.Contains(text, []byte("group: "+group)) {
				return true
			}
		} else if depth > 0 && holdsDefinition(fsys, name, group, depth-1) {
			return true
		}
	}
	return false
}
