package unknown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/engine"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/state"
)

// withMoves completes a fix that changes instance keys. With a state it appends the moved blocks,
// and says in the title how many instances are left without one.
func withMoves(fixes []finding.Fix, all []*rekeying) []finding.Fix {
	if len(fixes) == 0 {
		return nil
	}
	fix, deployment := &fixes[0], all[0].Plan.Deployment()
	if e := all[0].Config.Engine; !e.Has(engine.MovedBlocks) {
		fix.Title += fmt.Sprintf(", so a deployed root needs `%s state mv`", e.Kind)
		return fixes
	}
	if !deployment.HasState() {
		fix.Title += ", so a deployed root needs `moved` blocks, which `--state` writes"
		return fixes
	}
	var blocks []string
	stranded := 0
	for _, r := range all {
		moves, lost := r.moves(deployment)
		blocks, stranded = append(blocks, moves...), stranded+lost
	}
	if len(blocks) > 0 {
		edit, ok := all[0].appendToRoot(blocks)
		if !ok {
			return nil
		}
		fix.Edits = append(fix.Edits, edit)
		fix.Title += ", so it adds `moved` blocks"
	}
	if stranded > 0 {
		fix.Title += fmt.Sprintf("; the state has instances that match no new key (%d), which the plan will destroy", stranded)
	}
	return fixes
}

// moves returns a moved block for each instance in the state whose key changes. The blocks belong in
// the root: inside a module they would speak for all of its instances, whose keys differ.
func (r *rekeying) moves(deployment *state.Deployment) (blocks []string, stranded int) {
	kind, _, _ := r.declared()
	if strings.HasPrefix(strings.TrimPrefix(r.required.Address, r.required.Module.Address("")), string(config.Data)+".") {
		return nil, 0
	}
	renamed, seen := r.newKeys(), map[string]bool{}
	for _, object := range deployment.Objects {
		if !strings.HasPrefix(object.Address.Block()+".", r.required.Address+".") {
			continue
		}
		steps := append(slices.Clone(object.Address.Calls), object.Address.Resource)
		if kind == config.ToModule {
			steps = steps[:strings.Count(r.required.Address, ".")/2+1]
		}
		from, old := spellSteps(steps, kind), steps[len(steps)-1].Key
		if seen[from] || renamed[old] == old {
			continue
		}
		seen[from] = true
		if renamed[old] == "" {
			stranded++
			continue
		}
		steps[len(steps)-1].Key = renamed[old]
		blocks = append(blocks, fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}\n", from, spellSteps(steps, kind)))
	}
	slices.Sort(blocks)
	return blocks, stranded
}

func spellSteps(steps []addr.Step, kind config.ReferenceKind) string {
	if last := len(steps) - 1; kind == config.ToResource {
		return addr.Address{Calls: steps[:last], Resource: steps[last]}.String()
	}
	return addr.Address{Calls: steps}.String()
}

// newKeys maps each old key that this run knows to the new one, both as an address spells them. The new
// one is "" where instances of the module disagree.
func (r *rekeying) newKeys() map[string]string {
	renamed := map[string]string{}
	if r.oldKey == "" {
		return renamed
	}
	pairs := parseProbe(fmt.Sprintf("[for each in [for each-key, each-value in (\n%s\n) : { key = each-key, value = each-value }] : [each.key, %s]]", r.newText(), r.oldKey))
	for _, instance := range r.Plan.ModuleInstances(r.required.Module) {
		inInstance := map[string]string{}
		everyLeaf(instance.Evaluate(pairs), 1, func(pair []cty.Value) bool {
			key, keyKnown := r.spellKey(pair[0])
			// Members that are equal were one instance, which goes to the first.
			if old, known := r.spellKey(pair[1]); known && keyKnown && inInstance[old] == "" {
				inInstance[old] = key
			}
			return true
		})
		for old, key := range inInstance {
			if earlier, seen := renamed[old]; seen && earlier != key {
				key = ""
			}
			renamed[old] = key
		}
	}
	return renamed
}

func (r *rekeying) spellKey(value cty.Value) (string, bool) {
	text, ok := r.Plan.Text(value)
	return addr.SpellKey(cty.StringVal(text)), ok && value.IsKnown() && !r.Plan.HasToken(text)
}

// appendToRoot returns the edit that adds blocks to the root's file which holds the block, or the call that leads to it.
func (r *rekeying) appendToRoot(blocks []string) (finding.Edit, bool) {
	name := r.required.Expr.Range().Filename
	for module := r.required.Module; module.Parent != nil; module = module.Parent {
		name = module.Call.Header.Filename
	}
	source := r.edit.Source(name)
	if source == nil || strings.HasSuffix(strings.TrimSuffix(strings.TrimSuffix(name, ".tofu"), ".tf"), "override") {
		return finding.Edit{}, false
	}
	text := "\n" + strings.Join(blocks, "\n")
	if source[len(source)-1] != '\n' {
		text = "\n" + text
	}
	return edit.Append(name, source, text), true
}

// rekeyDeployed takes a finding about a first run, and returns its fix for the root as it is deployed,
// if that fix changes instance keys. There the ids exist, so the finding itself does not come up.
func rekeyDeployed(deployed *analysis.Analysis, f finding.Finding) []finding.Fix {
	first, s := deployed.With(deployed.Plan.FirstRun()), &failure{}
	for _, required := range first.Plan.Requirements() {
		at := decidingStep(required, false).Location
		if !slices.ContainsFunc(f.Trace, func(step finding.Step) bool { return step.Location == at }) {
			continue
		}
		if verdict := first.Plan.Decide(required); verdict.Outcome >= eval.MayFail {
			s.arguments, s.origins = append(s.arguments, required), append(s.origins, verdict.Evidence...)
		}
	}
	if len(s.arguments) == 0 || len(s.tryFix(first))+len(s.dependsOnFix(first)) > 0 {
		return nil
	}
	return s.keysFix(deployed)
}
