package terragrunt

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/finding"
	"firstapply/internal/order"
)

func (rd *reading) readDependencies(merged *layer) {
	if b := merged.exclude; b != nil {
		rd.unit.excluded = !b.settings["if"].is(false, false) && b.settings["actions"].mayHold("all", "all_except_output", "apply")
	}
	links := map[string]order.Need{}
	for _, b := range slices.Concat(merged.displaced, merged.dependencies) {
		delete(links, b.name)
		switch enabled := b.settings["enabled"]; {
		case enabled.is(false, true):
			text, known := b.settings["config_path"].text()
			if known && slices.Contains(merged.inherited, b) && rd.isUnit(resolve(rd.unit.absolute, text)) {
				rd.link(b.name, b.settings["config_path"])
			}
		case b.settings["config_path"] == nil && !merged.partial:
			rd.fail(b.header, fmt.Sprintf("`dependency.%s` has no `config_path`", b.name), "set it to the other unit's directory")
		case !enabled.is(true, true):
			rd.skip(enabled.at(), fmt.Sprintf("`dependency.%s` may be off, so it is left out of the order", b.name), "")
		case !b.settings["skip_outputs"].is(false, false) && rd.leadsNowhere(b.settings["config_path"]):
			// The unit runs by itself, since it reads nothing from there.
			rd.skip(b.settings["config_path"].at(), fmt.Sprintf("the unit of `dependency.%s` does not exist, so it is left out of the order", b.name), "")
		case b.settings["config_path"] != nil:
			if link, found := rd.link(b.name, b.settings["config_path"]); found {
				links[b.name] = link
			}
		}
	}
	for _, entry := range merged.paths {
		rd.link("", entry)
	}
	slices.SortStableFunc(rd.unit.Needs, func(a, b order.Need) int { return finding.At(a.Why.At).Compare(finding.At(b.Why.At)) })
	for _, s := range merged.scopes {
		s.sureReferences(s.doc.body, func(traversal hcl.Traversal) {
			link, linked := links[stepName(traversal, 1)]
			replaced := slices.ContainsFunc(rd.replaced, traversal.SourceRange().Overlaps)
			namesOutput := traversal.RootName() == "dependency" && stepName(traversal, 2) == "outputs" &&
				stepName(traversal, 3) != ""
			if linked && namesOutput && !replaced {
				rd.use(link, merged.dependencies.named(link.Why.Block), traversal[:4])
			}
		})
	}
}

func (rd *reading) leadsNowhere(given *setting) bool {
	text, known := given.text()
	dir := resolve(rd.unit.absolute, text)
	_, err := rd.fsys.Stat(dir)
	return known && err != nil && !rd.isUnit(dir)
}

// link adds the link that a path makes. Also in an included file, a relative one starts from the unit.
func (rd *reading) link(name string, given *setting) (order.Need, bool) {
	subject := "a unit in `dependencies`"
	if name != "" {
		subject = fmt.Sprintf("the unit of `dependency.%s`", name)
	}
	text, known := given.text()
	if !known {
		rd.skip(given.at(), subject+" is not known, so it is left out of the order", given.whatWouldTell())
		return order.Need{}, false
	}
	dir := resolve(rd.unit.absolute, text)
	if rd.isFile(dir) {
		if !IsUnitFile(dir) {
			rd.skip(given.at(), subject+" is not in a `"+unitFile+"`, so it is left out of the order", "")
			return order.Need{}, false
		}
		dir = path.Dir(dir)
	}
	link := order.Need{
		Later: order.Subject{Root: rd.unit.Dir}, Earlier: order.Subject{Root: rd.short(dir)}, Phase: order.Plan,
		Why: order.Evidence{Link: order.Stated, Block: name, At: given.at()}, Always: true,
	}
	switch st := rd.stackIn(dir); {
	case st != nil:
		// It waits for every unit of the stack. The outputs are grouped by unit, and their names are not checked.
		for _, link.Earlier.Root = range rd.unitsIn(st) {
			rd.unit.Needs = append(rd.unit.Needs, link)
		}
	case rd.isUnit(dir):
		rd.unit.Needs = append(rd.unit.Needs, link)
		return link, true
	case strings.Contains(dir, "/"+StackDir+"/") && !rd.viewFrom(dir).knowsAllAround(dir):
		rd.skip(given.at(), subject+" is in a stack that could not be read in full",
			"pass `--get`, or run `terragrunt stack generate`")
	case rd.isDir(dir):
		// Terragrunt takes a directory of units in `dependencies`, and can be told another file name.
		rd.skip(given.at(), subject+" has no `"+unitFile+"`, so it is left out of the order", "")
	default:
		rd.missingAt(dir, given.at(), subject,
			"the directory does not exist; a relative path starts from `"+rd.unit.Dir+"`")
	}
	return order.Need{}, false
}

// use notes a reference to an output, unless an apply may take a mock for it.
func (rd *reading) use(link order.Need, dependency *block, traversal hcl.Traversal) {
	settings := dependency.settings
	use := OutputUse{Need: link, Output: stepName(traversal, 3), Range: traversal.SourceRange(), Step: traversal[3].SourceRange()}
	mocks, known := settings["mock_outputs"].entries()
	commands := settings["mock_outputs_allowed_terraform_commands"]
	use.InMocks = mocks[use.Output] != nil
	use.Mocked = (use.InMocks || !known) && (len(commands.items()) == 0 || commands.mayHold("apply"))
	merges := !settings["mock_outputs_merge_with_state"].is(false, false)
	if strategy := settings["mock_outputs_merge_strategy_with_state"]; strategy.isSet() {
		text, _ := strategy.text()
		merges = text != "no_merge"
	}
	if settings["skip_outputs"].is(false, false) && (!use.Mocked || !merges) {
		rd.unit.OutputUses = append(rd.unit.OutputUses, use)
	}
}

// sureReferences visits the references in a body whose failure would stop Terragrunt, in source order.
func (s *scope) sureReferences(body *hclsyntax.Body, visit func(hcl.Traversal)) {
	w := &sureWalker{scope: s}
	_ = hclsyntax.Walk(body, w)
	slices.SortFunc(w.found, func(a, b hcl.Traversal) int {
		return cmp.Compare(a.SourceRange().Start.Byte, b.SourceRange().Start.Byte)
	})
	for _, traversal := range w.found {
		visit(traversal)
	}
}

// sureWalker gathers the traversals outside the parts of an expression that may be skipped or forgiven.
type sureWalker struct {
	*scope
	found []hcl.Traversal
	// doubtful holds the ranges of such parts, for each node that is being walked.
	doubtful [][]hcl.Range
}

func (w *sureWalker) Enter(node hclsyntax.Node) hcl.Diagnostics {
	var doubtful []hcl.Range
	switch e := node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		covers := func(r hcl.Range) bool { return r.ContainsOffset(e.SrcRange.Start.Byte) }
		if e.Traversal.RootName() == "dependency" &&
			!slices.ContainsFunc(w.doubtful, func(ranges []hcl.Range) bool { return slices.ContainsFunc(ranges, covers) }) {
			w.found = append(w.found, e.Traversal)
		}
	case *hclsyntax.FunctionCallExpr:
		if e.Name == "try" || e.Name == "can" {
			doubtful = append(doubtful, e.Range())
		}
	case *hclsyntax.ConditionalExpr:
		value, _ := w.attempt(e.Condition)
		condition := &setting{value: value}
		if !condition.isSet() || !condition.is(true, false) {
			doubtful = append(doubtful, e.TrueResult.Range())
		}
		if !condition.isSet() || !condition.is(false, false) {
			doubtful = append(doubtful, e.FalseResult.Range())
		}
	case *hclsyntax.BinaryOpExpr:
		if e.Op == hclsyntax.OpLogicalAnd || e.Op == hclsyntax.OpLogicalOr {
			doubtful = append(doubtful, e.Range())
		}
	case *hclsyntax.ForExpr:
		for _, part := range []hclsyntax.Expression{e.KeyExpr, e.ValExpr, e.CondExpr} {
			if part != nil {
				doubtful = append(doubtful, part.Range())
			}
		}
	}
	w.doubtful = append(w.doubtful, doubtful)
	return nil
}

func (w *sureWalker) Exit(hclsyntax.Node) hcl.Diagnostics {
	w.doubtful = w.doubtful[:len(w.doubtful)-1]
	return nil
}
