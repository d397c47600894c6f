package catalog

import (
	"encoding/json"
	"slices"
)

// PolicyDocument says how a data source builds a policy from blocks.
type PolicyDocument struct {
	Fact
	// Attributes hold the policy's text.
	Attributes []string `json:"attributes" fact:"required,attribute"`
	// Statement is the type of the blocks. The other paths lead from one of them.
	Statement  string `json:"statement" fact:"required,argument"`
	Effect     Path   `json:"effect" fact:"required"`
	Principals Path   `json:"principals" fact:"required"`
	Condition  string `json:"condition" fact:"required"`
}

// The words of a policy for granting, and for any principal.
const (
	Allow  = "Allow"
	Anyone = "*"
)

// IsPublicPolicy reports whether a policy in AWS's language allows any principal, with no condition.
func IsPublicPolicy(text string) bool {
	var document struct{ Statement oneOrMany[statement] }
	return json.Unmarshal([]byte(text), &document) == nil && slices.ContainsFunc(document.Statement, statement.isPublic)
}

type statement struct {
	Effect    string
	Principal json.RawMessage
	Condition map[string]json.RawMessage
}

func (s statement) isPublic() bool {
	var principal struct{ AWS oneOrMany[string] }
	anyone := string(s.Principal) == `"*"` ||
		json.Unmarshal(s.Principal, &principal) == nil && slices.Contains(principal.AWS, Anyone)
	return s.Effect == Allow && anyone && len(s.Condition) == 0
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
