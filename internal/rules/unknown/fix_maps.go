package unknown

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/edit"
)

// A keyedMap is one way to rewrite the value of a for_each.
type keyedMap struct {
	splices []edit.Splice
	// oldKey is the expression that then gives what each.key was, or "" if there is none.
	oldKey string
}

// candidates lists the rewrites of for_each, those with the most lasting keys first.
func (r *rekeying) candidates() []keyedMap {
	if loop, ok := r.expr.(*hclsyntax.ForExpr); ok && loop.KeyExpr != nil && !loop.Group {
		return r.rekeyLoop(loop)
	}
	set, ok := callOf(r.expr, "toset")
	if !ok || len(set.Args) != 1 {
		return nil
	}
	list, whole := set.Args[0], set.Range()
	unwrap := func(opening, closing string, inside ...edit.Splice) keyedMap {
		return keyedMap{oldKey: "each.value", splices: append(inside,
			edit.Between(whole.Filename, whole.Start.Byte, list.Range().Start.Byte, opening),
			edit.Between(whole.Filename, list.Range().End.Byte, whole.End.Byte, closing))}
	}
	var maps []keyedMap
	switch list := list.(type) {
	case *hclsyntax.TupleConsExpr:
		maps = append(maps, unwrap("", "", r.nameMembers(list, map[string]bool{})...))
	case *hclsyntax.ForExpr:
		for _, key := range r.loopKeys(list) {
			braces := slices.Concat(r.toBraces(list.SrcRange), key.declaration)
			maps = append(maps, unwrap("", "", append(braces, edit.InsertBefore(list.ValExpr.Range(), key.name+" => "))...))
		}
	case *hclsyntax.SplatExpr:
		if values, ok := callOf(list.Source, "values"); ok && len(values.Args) == 1 {
			maps = append(maps, unwrap("{ for key, item in ", " }",
				edit.Replace(values.Range(), r.Config.Text(values.Args[0].Range())), edit.Replace(list.MarkerRange, " : key => item")))
		}
	case *hclsyntax.FunctionCallExpr:
		if _, ok := callOf(list, "concat"); ok {
			maps = append(maps, unwrap("", "", r.mergeParts(list)...))
		}
	}
	return append(maps, unwrap("{ for index, value in ", " : index => value }"))
}

func callOf(expr hclsyntax.Expression, name string) (*hclsyntax.FunctionCallExpr, bool) {
	call, ok := expr.(*hclsyntax.FunctionCallExpr)
	return call, ok && call.Name == name && !call.ExpandFinal
}

// toBraces turns the brackets around a range into braces.
func (r *rekeying) toBraces(at hcl.Range) []edit.Splice {
	source, opening, closing := r.edit.Source(at.Filename), "{", "}"
	if !strings.ContainsRune(" \t\r\n", rune(source[at.Start.Byte+1])) {
		opening += " "
	}
	if !strings.ContainsRune(" \t\r\n", rune(source[at.End.Byte-2])) {
		closing = " }"
	}
	return []edit.Splice{edit.Between(at.Filename, at.Start.Byte, at.Start.Byte+1, opening), edit.Between(at.Filename, at.End.Byte-1, at.End.Byte, closing)}
}

// nameMembers turns a list in brackets into a map. A literal stays its own key, and so keeps its address.
func (r *rekeying) nameMembers(list *hclsyntax.TupleConsExpr, taken map[string]bool) []edit.Splice {
	keys := make([]string, len(list.Exprs))
	for i, member := range list.Exprs {
		if template, ok := member.(*hclsyntax.TemplateExpr); ok && template.IsStringLiteral() {
			keys[i] = r.Config.Text(member.Range())
			taken[strings.Trim(keys[i], `"`)] = true
		}
	}
	splices := r.toBraces(list.SrcRange)
	for i, member := range list.Exprs {
		if keys[i] == "" {
			keys[i] = freshName(memberName(member, list.Exprs), taken)
		}
		at := member.Range()
		splices = append(splices, edit.InsertBefore(at, keys[i]+" = "))
		// In braces a line break ends the value.
		if _, diagnostics := hclsyntax.ParseConfig([]byte("a = "+r.Config.Text(at)+"\n"), "", hcl.InitialPos); diagnostics.HasErrors() {
			splices = append(splices, edit.InsertBefore(at, "("), edit.InsertAfter(at, ")"))
		}
	}
	return splices
}

// memberName names a member after what it refers to, with as many words as tell it from the others.
func memberName(member hclsyntax.Expression, all []hclsyntax.Expression) string {
	own := wordsOf(member)
	for _, words := range [][]string{own[1:2], own[:2], own[1:]} {
		alike := func(other hclsyntax.Expression) bool {
			theirs := wordsOf(other)
			return other != member && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(theirs, word) })
		}
		if !slices.ContainsFunc(all, alike) {
			return strings.Join(words, "_")
		}
	}
	return own[1]
}

// wordsOf returns the steps of the first reference to a block, or else to anything: at least a kind and a name.
func wordsOf(member hclsyntax.Expression) []string {
	traversals := config.Traversals(member)
	if len(traversals) == 0 {
		return []string{"literal", "value"}
	}
	chosen := traversals[max(0, slices.IndexFunc(traversals, func(t hcl.Traversal) bool {
		kind := config.ParseReference(t).Kind
		return kind == config.ToResource || kind == config.ToModule
	}))]
	words := []string{chosen.RootName()}
	for _, step := range chosen[1:] {
		word, _ := config.StepName(step)
		if index, ok := step.(hcl.TraverseIndex); ok && index.Key.Type() == cty.Number {
			word = index.Key.AsBigFloat().String()
		}
		if word != "" && hclsyntax.ValidIdentifier("_"+word) {
			words = append(words, word)
		}
	}
	if len(words) > 2 && (words[0] == string(config.Data) || words[0] == string(config.Ephemeral)) {
		words = words[1:]
	}
	if len(words) < 2 {
		return append(words, "value")
	}
	return words
}

// freshName returns an identifier that is not taken, and takes it.
func freshName(wish string, taken map[string]bool) string {
	if !hclsyntax.ValidIdentifier(wish) || slices.Contains([]string{"for", "null", "true", "false"}, wish) {
		wish = "key_" + wish
	}
	name := wish
	for n := 2; taken[name]; n++ {
		name = wish + "_" + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}

// mergeParts turns concat into merge. The members of a part that is not written out stay their own keys.
func (r *rekeying) mergeParts(concat *hclsyntax.FunctionCallExpr) []edit.Splice {
	splices, taken := []edit.Splice{edit.Replace(concat.NameRange, "merge")}, map[string]bool{}
	for _, part := range concat.Args {
		if list, ok := part.(*hclsyntax.TupleConsExpr); ok {
			splices = append(splices, r.nameMembers(list, taken)...)
		} else {
			splices = append(splices, edit.InsertBefore(part.Range(), "{ for value in toset("), edit.InsertAfter(part.Range(), ") : value => value }"))
		}
	}
	return splices
}

// A loopKey is a variable of a for expression that could be its key, with the splice that declares it if need be.
type loopKey struct {
	name        string
	declaration []edit.Splice
}

// loopKeys lists the keys to try. The elements of a list are better keys than their positions.
func (r *rekeying) loopKeys(loop *hclsyntax.ForExpr) []loopKey {
	isList := r.block.always(r.first, func(values []cty.Value) bool { return !isKnownMap(values) }, loop.CollExpr)
	var keys []loopKey
	if isList {
		keys = append(keys, loopKey{name: loop.ValVar})
	}
	if loop.KeyVar != "" {
		return append(keys, loopKey{name: loop.KeyVar})
	}
	// The new variable must hide no name that the expression uses.
	taken, variable := map[string]bool{}, -1
	for _, token := range edit.Lex(r.edit.Source(loop.SrcRange.Filename), loop.SrcRange.Start.Byte, loop.SrcRange.End.Byte) {
		if token.Type == hclsyntax.TokenIdent {
			if variable < 0 && taken["for"] {
				variable = token.Range.Start.Byte
			}
			taken[string(token.Bytes)] = true
		}
	}
	name := freshName(map[bool]string{true: "index", false: "key"}[isList], taken)
	return append(keys, loopKey{name, []edit.Splice{edit.Between(loop.SrcRange.Filename, variable, variable, name+", ")}})
}

// rekeyLoop replaces the key of `{ for k, v in c : v.id => … }` with one of the loop's variables.
func (r *rekeying) rekeyLoop(loop *hclsyntax.ForExpr) []keyedMap {
	var maps []keyedMap
	for _, key := range r.loopKeys(loop) {
		maps = append(maps, keyedMap{append(key.declaration, edit.Replace(loop.KeyExpr.Range(), key.name)), r.keyOutside(loop, key.name)})
	}
	return maps
}

// keyOutside spells the old key of a for expression for use in the block, where key has become each.key.
func (r *rekeying) keyOutside(loop *hclsyntax.ForExpr, key string) string {
	old, value := r.Config.Text(loop.KeyExpr.Range()), r.Config.Text(loop.ValExpr.Range())
	if old == value {
		return "each.value"
	}
	meanings := map[string]string{loop.KeyVar: "", loop.ValVar: ""}
	if _, named := loop.CollExpr.(*hclsyntax.ScopeTraversalExpr); named && key != loop.ValVar {
		meanings[loop.ValVar] = fmt.Sprintf("%s[each.key]", r.Config.Text(loop.CollExpr.Range()))
	}
	if _, bound := meanings[value]; bound {
		meanings[value] = "each.value"
	}
	meanings[key] = "each.key"
	var splices []edit.Splice
	for _, traversal := range config.Traversals(loop.KeyExpr) {
		if meaning, bound := meanings[traversal.RootName()]; bound && meaning == "" {
			return ""
		} else if bound {
			splices = append(splices, edit.Replace(traversal[0].SourceRange(), meaning))
		}
	}
	text := r.edit.TextWith(loop.KeyExpr.Range(), splices...)
	switch loop.KeyExpr.(type) {
	case *hclsyntax.ConditionalExpr, *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr:
		return "(" + text + ")"
	}
	return text
}
