package split

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order/awaited"
	"firstapply/internal/paths"
	"firstapply/internal/rules"
)

// verify analyses each stage as `check` would, and refuses a split that is not sound.
func (b *builder) verify(before []finding.Finding) error {
	for stage := range b.count {
		a, err := b.analyse(stage)
		if err != nil {
			problem := check.Problems(err)[0]
			return b.unsound(stage, "`%s` would not load: %s", paths.Relative(b.out, problem.Location.File), problem.Message)
		}
		if err := b.verifyBlocks(stage, a); err != nil {
			return err
		}
		if err := b.verifyFindings(stage, a, before); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) unsound(stage int, format string, args ...any) error {
	return fmt.Errorf("nothing was written, because `%s` would be wrong: %s", b.cut.Stages[stage].Dir, fmt.Sprintf(format, args...))
}

func (b *builder) analyse(stage int) (*analysis.Analysis, error) {
	dir := b.stageDir(stage)
	manifest, err := b.manifest()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{path.Join(dir, ".terraform/modules/modules.json"): manifest}
	for name, file := range b.files {
		if !paths.Within(dir, name) {
			continue
		}
		if files[name] = file.Text; file.From != "" {
			// A file that is too large to read is too large for the analysis as well.
			files[name], _ = b.Config.FS.ReadFile(file.From)
		}
	}
	cfg, err := config.NewLoader(config.Overlay{Base: b.Config.FS, Files: files}).Load(dir, config.Options{
		Engine: b.Config.Engine.Kind, EngineVersion: b.Config.Engine.Version, Inputs: b.Config.Inputs,
		Environment: []string{"TF_WORKSPACE=" + b.Config.Workspace},
	})
	if err != nil {
		return nil, err
	}
	return analysis.New(cfg, b.Catalog, nil), nil
}

// manifest lists the modules where the source has them, as if the stage had installed them.
func (b *builder) manifest() ([]byte, error) {
	type record struct{ Key, Source, Dir string }
	var records []record
	for _, m := range b.Config.Modules[1:] {
		var key []string
		for at := m; at.Parent != nil; at = at.Parent {
			key = slices.Insert(key, 0, at.Call.Name)
		}
		source := ""
		for _, caller := range b.Plan.ModuleInstances(m.Parent) {
			source, _ = b.Plan.Text(caller.Evaluate(m.Call.Source.Expr))
		}
		if source == "" {
			source = strings.Trim(b.Config.Text(m.Call.Source.Expr.Range()), `"`)
		}
		records = append(records, record{strings.Join(key, "."), source, b.origin(m)})
	}
	return json.Marshal(struct{ Modules []record }{records})
}

// verifyBlocks checks that a stage has its own resources and no others, each with its provider, and
// that its references lead somewhere.
func (b *builder) verifyBlocks(stage int, a *analysis.Analysis) error {
	written := map[string]*graph.Node{}
	for _, n := range a.Graph.Nodes {
		written[n.Address()] = n
	}
	for _, n := range b.Graph.Resources() {
		twin := written[n.Address()]
		switch wanted := b.has(n, stage); {
		case wanted && twin == nil:
			return b.unsound(stage, "it lacks `%s`", n.Address())
		case !wanted && twin != nil:
			return b.unsound(stage, "it has `%s`, which belongs to another stage", n.Address())
		case wanted && !b.dormant[n] && providerAddress(twin) != providerAddress(n):
			return b.unsound(stage, "`%s` would lose `%s`", n.Address(), providerAddress(n))
		}
	}
	dangling := b.dangling(b.Analysis)
	for _, reference := range b.dangling(a) {
		if !slices.Contains(dangling, reference) {
			return b.unsound(stage, "it refers to `%s`, which it lacks", reference)
		}
	}
	return nil
}

func providerAddress(n *graph.Node) string {
	if n.ConfiguredBy == nil {
		return ""
	}
	return n.ConfiguredBy.Address()
}

// dangling returns the references that name nothing, in the modules that the cut goes through.
func (b *builder) dangling(a *analysis.Analysis) []string {
	var found []string
	for _, m := range a.Config.Modules {
		if m.Parent != nil && !slices.Contains(b.cut.Divided, m.Path) {
			continue
		}
		for _, given := range evaluated(m) {
			for _, used := range config.Mentions(given.Expr, given.bound) {
				n := a.Graph.Named(m, used.Reference)
				if n == nil && used.Kind != config.ToContext && used.Kind != config.Malformed {
					found = append(found, m.Address(traversalText(used.Expr.Traversal[:len(used.Expr.Traversal)-len(used.Rest)])))
				}
			}
		}
	}
	for _, output := range a.Graph.UndeclaredOutputs() {
		found = append(found, output.Edge.To.Declaration()+"."+output.Name)
	}
	return found
}

type boundArgument struct {
	*config.Argument
	bound []string
}

// evaluated returns the arguments that give a module's blocks their values and their order.
func evaluated(m *config.Module) []boundArgument {
	var all []boundArgument
	add := func(given *config.Argument, bound []string) {
		if given != nil {
			all = append(all, boundArgument{given, bound})
		}
	}
	block := func(body *config.Body, repeater *config.Argument, order *config.AddressList) {
		body.Walk(add)
		if add(repeater, nil); order != nil {
			add(order.Argument, nil)
		}
	}
	for _, local := range m.Locals.All() {
		add(local, nil)
	}
	for _, output := range m.Outputs.All() {
		block(&config.Body{}, output.Value, output.DependsOn)
	}
	for _, provider := range m.Providers.All() {
		block(&provider.Body, provider.ForEach, nil)
	}
	for _, resource := range m.Resources.All() {
		block(&resource.Body, resource.Repeater(), resource.DependsOn)
	}
	for _, call := range m.Calls.All() {
		block(&call.Body, call.Repeater(), call.DependsOn)
	}
	for _, adopted := range m.Imports {
		add(adopted.ID, nil)
		add(adopted.ForEach, nil)
	}
	return all
}

// verifyFindings refuses a stage that needs another cut or has a new error, and notes what is left.
func (b *builder) verifyFindings(stage int, a *analysis.Analysis, before []finding.Finding) error {
	findings := rules.Run(a).Findings
	if needs := awaited.BySettings(a, findings); len(needs) > 0 {
		return b.unsound(stage, "%s", explain(needs[0]))
	}
	for _, f := range findings {
		old := slices.ContainsFunc(before, func(other finding.Finding) bool { return other.Rule == f.Rule && other.Address == f.Address })
		if f.Severity == finding.Error && !old {
			return b.unsound(stage, "%s (%s)", f.Message, f.Rule)
		}
		if f.Severity.AtLeast(finding.Warning) {
			b.note("`firstapply check` reports `%s` on `%s` in `%s`", f.Rule, f.Address, b.cut.Stages[stage].Dir)
		}
	}
	return nil
}
