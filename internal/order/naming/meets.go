package naming

import (
	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/eval"
)

// Meets reports whether an instance satisfies the conditions of a fact in the current sample.
func Meets(a *analysis.Analysis, instance *eval.Instance, conditions []catalog.Condition) bool {
	return len(conditions) == 0 || newView(finderOf(a)).meets(instance, conditions)
}
