package unknown

import (
	"fmt"
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/eval"
	"firstapply/internal/trace"
)

func (s *failure) advice(a *analysis.Analysis) string {
	h, argument := s.history, s.arguments[0]
	source := h.Path[0]
	switch {
	case source.Kind == eval.Impure && source.Name == "timestamp" && a.Config.Engine.HasFunction("plantimestamp"):
		return "use `plantimestamp()`, which the plan knows"
	case source.Kind == eval.Impure:
		return fmt.Sprintf("`%s()` is unknown in every plan: use a value from the configuration instead", source.Name)
	case source.Kind == eval.Postponed && source.Reason() != eval.UnknownArgument:
		return trace.PostponementAdvice(source.Reason())
	case argument.Import:
		return "an import needs an object that exists already: write its id out, or pass it in a variable"
	}
	if try := h.LastLoss(eval.LostInTry); try != nil && s.mendedWithout(a, try) {
		return tryAdvice(a, try)
	}
	if s.isPassed() && !argument.Module.Downloaded {
		return callerAdvice(argument.Argument.Name, h)
	}
	if argument.Module.Downloaded {
		return inputAdvice(a, h)
	}
	loss := h.LastLoss(eval.LostInSet, eval.LostInKey, eval.LostInFilter, eval.LostInFunction, eval.LostInCondition)
	return lossAdvice(argument.Argument.Name, loss)
}

// inputAdvice tells the caller of someone else's module what to pass in place of an unknown value.
func inputAdvice(a *analysis.Analysis, h trace.History) string {
	source := h.Path[0]
	if source.Kind != eval.Created || !entersFromCaller(h) {
		return "pass a value that the plan knows"
	}
	node := source.Instance.Node
	provider, field := node.Resource.Provider.Source, source.Instance.Schema.Field(source.Name)
	// Schemas call `id` optional, although it cannot be set.
	canBeSet := field != nil && field.Optional && source.Name != "id" && !node.Module.Downloaded
	switch {
	case canBeSet:
		return fmt.Sprintf("set `%s` in `%s`, so that the plan knows it", source.Name, node.Address())
	case isGenerator(a, provider):
		return "pass a value that you choose in place of the generated one"
	}
	return fmt.Sprintf("the module needs this input during the plan: keep %s out of it, or create `%s` in an earlier root",
		h.Source, node.Address())
}

// isGenerator reports whether a provider makes its values up, with no server to ask.
func isGenerator(a *analysis.Analysis, provider config.ProviderSource) bool {
	settings := a.Catalog.Settings(provider)
	hasNoSettings := settings != nil && len(settings.Fields) == 0
	return provider != config.BuiltIn && (hasNoSettings || a.Catalog.Connection(provider).Local)
}

// entersFromCaller reports whether the user's own code hands the value to a module.
func entersFromCaller(h trace.History) bool {
	return slices.ContainsFunc(h.Path, func(step *eval.Origin) bool {
		return step.Kind == eval.ThroughVariable && !step.Module.Downloaded
	})
}

// mendedWithout reports whether the plan would pass if one call of try or can forgot nothing.
func (s *failure) mendedWithout(a *analysis.Analysis, try *eval.Origin) bool {
	return a.Plan.WithoutTry(try).Decide(s.arguments[0]).Outcome == eval.Passes
}

// callerAdvice tells a module's author how to take an id that the plan does not know.
func callerAdvice(argument string, h trace.History) string {
	switch {
	case slices.ContainsFunc(h.Path, func(step *eval.Origin) bool { return step.Kind == eval.Postponed }):
		return "the id postpones the lookup: take what you need of its result as an input"
	case argument == "for_each" && h.LastLoss(eval.LostInSet, eval.LostInKey) != nil:
		return "take a map whose keys the caller chooses, and keep the ids in its values"
	case h.LastLoss(eval.LostInSet, eval.LostInFunction) != nil:
		return "take a list or a map, and count it as it is: its length is known even when its elements are not"
	}
	return "decide by a `bool` input of its own, or take the id inside an object or a list, and test that instead"
}

func tryAdvice(a *analysis.Analysis, try *eval.Origin) string {
	replacement := "`lookup()`, `contains(keys())` or a test of `length()`"
	if !try.Module.Downloaded {
		return fmt.Sprintf("replace `%s()` with %s, which keep what is known", try.Name, replacement)
	}
	advice := fmt.Sprintf("pass a value that the plan knows in full; the module's author could replace `%s()` with %s", try.Name, replacement)
	if !a.Config.Engine.Has(engine.Refinements) {
		return "pass a value that the plan knows in full"
	}
	return advice
}

func lossAdvice(argument string, loss *eval.Origin) string {
	switch {
	case loss == nil && argument == "for_each", loss != nil && (loss.Kind == eval.LostInKey || loss.Kind == eval.LostInSet && argument == "for_each"):
		return "use a map whose keys the configuration spells out, and keep what is unknown in its values"
	case loss == nil, loss.Kind == eval.LostInCondition:
		return "decide by a value that the plan knows, such as a variable of type `bool`"
	case loss.Kind == eval.LostInSet:
		return "use a list or a map in place of the set: their length is known even when their elements are not"
	case loss.Kind == eval.LostInFilter:
		return "filter on a value that the plan knows, such as a flag beside the unknown value"
	}
	return fmt.Sprintf("leave out `%s()`, or apply it only to values that the plan knows", loss.Name)
}
