package order

import (
	"encoding/json"
	"slices"

	"firstapply/internal/catalog"
	"firstapply/internal/eval"
)

// isPublic reports whether a policy allows any principal, with no condition.
func (v *view) isPublic(policy value) bool {
	for _, attribute := range []string{"json", "minified_json"} {
		if document := v.lookupOf(catalog.Attribute{Type: catalog.PolicyDocument, Name: attribute}, policy.text); document != nil {
			return slices.ContainsFunc(document.Body().Blocks("statement"), v.isPublicStatement)
		}
	}
	var document struct{ Statement oneOrMany[statement] }
	if json.Unmarshal([]byte(policy.text), &document) != nil {
		return false
	}
	return slices.ContainsFunc(document.Statement, statement.isPublic)
}

func (v *view) isPublicStatement(body eval.Body) bool {
	has := func(path, text string) bool {
		return slices.ContainsFunc(v.values(body, catalog.ParsePath(path)), func(v value) bool { return v.text == text })
	}
	allows := has("effect", "Allow") || len(body.Settings("effect")) == 0
	return allows && has("principals.identifiers", "*") && len(body.Blocks("condition")) == 0
}

type statement struct {
	Effect    string
	Principal json.RawMessage
	Condition map[string]json.RawMessage
}

func (s statement) isPublic() bool {
	var principal struct{ AWS oneOrMany[string] }
	anyone := string(s.Principal) == `"*"` || json.Unmarshal(s.Principal, &principal) == nil && slices.Contains(principal.AWS, "*")
	return s.Effect == "Allow" && anyone && len(s.Condition) == 0
}

// oneOrMany is a list that a policy may write without brackets when it has one member.
type oneOrMany[T any] []T

// UnmarshalJSON accepts both forms.
func (list *oneOrMany[T]) UnmarshalJSON(text []byte) error {
	if text[0] != '[' {
		text = slices.Concat([]byte("["), text, []byte("]"))
	}
	return json.Unmarshal(text, (*[]T)(list))
}
