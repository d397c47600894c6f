package naming

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"firstapply/internal/catalog"
	"firstapply/internal/eval"
)

// quoted returns the instances whose name stands as a whole word in a longer text of another.
func (v *view) quoted(from *eval.Instance, hop *catalog.Hop) (found []arrival) {
	for _, text := range v.values(from.Body(), hop.QuotedIn.Argument) {
		for _, to := range v.arrivalsOf(hop)[""] {
			name, setting := v.spell(to.instance, hop.QuotedIn.As)
			if name != "" && !v.plan.Invented(name) && holdsWord(text.text, name) && v.inReach(from, to.instance, hop) {
				found = append(found, arrival{to.instance, shared{key: name, setting: text.setting}, shared{setting: setting}})
			}
		}
	}
	return found
}

// spell fills a template with an instance's arguments, and also returns the last of them. The name is ""
// if one is missing.
func (v *view) spell(instance *eval.Instance, template catalog.Template) (name string, last eval.Setting) {
	name = string(template)
	for _, hole := range template.Holes() {
		values := v.values(instance.Body(), catalog.ParsePath(hole))
		if len(values) != 1 {
			return "", last
		}
		name, last = strings.Replace(name, "{"+hole+"}", values[0].text, 1), values[0].setting
	}
	return name, last
}

func holdsWord(text, word string) bool {
	continuesWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-/*", r) }
	for {
		before, after, found := strings.Cut(text, word)
		if !found {
			return false
		}
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		if !continuesWord(previous) && !continuesWord(next) {
			return true
		}
		text = after
	}
}
