// Package unknown reports the arguments that the plan must know and does not. Its three rules differ only
// in the arguments that they look at.
package unknown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/rule"
	"firstapply/internal/trace"
)

// Count is the rule `unknown-count`.
var Count = rule.Rule{
	Name: "unknown-count", Severity: finding.Error,
	Summary: "A `count` is not known until apply.",
	Traits:  finding.Traits{HidesDependents: true},
	InRoot:  unknownCounts,
	Stops:   stopsAt(isCount),
}

func isCount(argument string) bool   { return argument == "count" }
func isForEach(argument string) bool { return argument == "for_each" }
func isOther(argument string) bool   { return !isCount(argument) && !isForEach(argument) }

func unknownCounts(a *analysis.Analysis) rule.Result {
	result := unknownValues(a, isCount)
	result.Findings = append(result.Findings, uncountableOutputs(a)...)
	return result
}

// ForEach is the rule `unknown-for-each`.
var ForEach = rule.Rule{
	Name: "unknown-for-each", Severity: finding.Error,
	Summary:     "The keys of a `for_each` are not known until apply.",
	Traits:      finding.Traits{HidesDependents: true},
	InRoot:      covering(isForEach),
	Stops:       stopsAt(isForEach),
	FixDeployed: rekeyDeployed,
}

// Argument is the rule `unknown-argument`.
var Argument = rule.Rule{
	Name: "unknown-argument", Severity: finding.Error,
	Summary: "An import's `id`, or `enabled`, is not known until apply.",
	Traits:  finding.Traits{HidesDependents: true},
	InRoot:  covering(isOther),
	Stops:   stopsAt(isOther),
}

func covering(covers func(argument string) bool) func(*analysis.Analysis) rule.Result {
	return func(a *analysis.Analysis) rule.Result { return unknownValues(a, covers) }
}

// maxFixed caps the findings of one rule that get a fix, since trying one out reads the whole graph.
// `fix` reaches the others in its later rounds.
const maxFixed = 250

// failure is one cause, with every argument that it keeps from being known.
type failure struct {
	cause     cause
	history   trace.History
	outlook   rule.Outlook
	arguments []*eval.Requirement
	// decidedBy holds the first origin of each argument.
	decidedBy []*eval.Origin
	origins   []*eval.Origin
}

// cause identifies a failure: the text at which the unknown is born, and how sure the failure is.
type cause struct {
	module  *config.Module
	at      hcl.Range
	outcome eval.Outcome
}

func unknownValues(a *analysis.Analysis, covers func(argument string) bool) rule.Result {
	var result rule.Result
	var failing []*eval.Requirement
	verdicts := map[*eval.Requirement]eval.Verdict[[]*eval.Origin]{}
	for _, required := range a.Plan.Requirements() {
		if !covers(required.Argument.Name) {
			continue
		}
		if verdict := a.Plan.Decide(required); verdict.Outcome < eval.MayFail {
			result.Unchecked = append(result.Unchecked, undecided(required, verdict)...)
		} else {
			failing, verdicts[required] = append(failing, required), verdict
		}
	}
	// A finding is told from its first argument, which should not change when a block is moved.
	slices.SortStableFunc(failing, func(a, b *eval.Requirement) int { return strings.Compare(a.Address, b.Address) })
	var failures []*failure
	byCause := map[cause]*failure{}
	for _, required := range failing {
		verdict := verdicts[required]
		for _, origin := range verdict.Evidence {
			key := causeOf(origin, verdict.Outcome)
			if byCause[key] == nil {
				byCause[key] = &failure{cause: key, history: trace.Of(origin), outlook: rule.OutlookOf(verdict)}
				failures = append(failures, byCause[key])
			}
			byCause[key].add(required, origin)
		}
	}
	for i, s := range failures {
		found := s.finding(a)
		// The fixes rewrite what a root passes, and a made-up caller has no text.
		if i < maxFixed && !s.isPassed() {
			found.Fixes = s.fixes(a)
		}
		result.Findings = append(result.Findings, found)
	}
	return result
}

func causeOf(origin *eval.Origin, outcome eval.Outcome) cause {
	source := origin.Path()[0]
	if source.Reason() == eval.CallDependsOn {
		return cause{source.Reading.Edge.From.Module, source.Reading.Edge.Argument.Range, outcome}
	}
	return cause{source.Module, source.Range, outcome}
}

// isPassed reports whether the unknown value comes from a made-up caller.
func (s *failure) isPassed() bool { return s.history.Path[0].Kind == eval.Passed }

func (s *failure) add(required *eval.Requirement, origin *eval.Origin) {
	s.origins = append(s.origins, origin)
	if last := len(s.arguments) - 1; last < 0 || s.arguments[last] != required {
		s.arguments, s.decidedBy = append(s.arguments, required), append(s.decidedBy, origin)
	}
}

func (s *failure) finding(a *analysis.Analysis) finding.Finding {
	first := s.arguments[0]
	at, label := s.history.Place(first.Module, first.Expr.Range())
	found := finding.Finding{
		Severity: s.outlook.Severity(),
		Address:  first.Address, Subject: first.Node.Subject(),
		Location: finding.At(at), Label: label,
		Trace: slices.Clone(s.history.Steps),
	}
	found.Say(s.outlook.Clause(), finding.Words(": %s on ", s.subject()), trace.Source(s.history.Path[0]),
		trace.NotKnown(s.history.Path[0]))
	found.Help = s.advice(a)
	found.Trace = append(found.Trace, s.otherEntries()...)
	listed := map[hcl.Range]bool{}
	for i, required := range s.arguments {
		if at := required.Expr.Range(); !listed[at] {
			listed[at] = true
			step := decidingStep(required, i > 0)
			step.Focus, step.OneOf = trace.Entrance(s.decidedBy[i], at), "argument"
			found.Trace = append(found.Trace, step)
		}
	}
	return found
}

// otherEntries returns the further arguments through which the user's own code hands the value to a module.
func (s *failure) otherEntries() []finding.Step {
	var steps []finding.Step
	told := map[hcl.Range]bool{}
	for _, step := range s.history.Path {
		told[step.Range] = true
	}
	for _, origin := range s.origins {
		for _, step := range origin.Path() {
			if step.Kind == eval.ThroughVariable && !step.Module.Downloaded && !told[step.Range] {
				told[step.Range] = true
				entry := trace.Narrate(step)
				entry.Message, entry.OneOf = "also "+entry.Message, "input"
				entry.Focus = trace.Entrance(step, step.Range)
				steps = append(steps, entry)
			}
		}
	}
	return steps
}

// subject names what fails, with its verb.
func (s *failure) subject() string {
	first := s.arguments[0]
	name, where := first.Argument.Name, ""
	if call := sharedCall(s.arguments); call != "" {
		where = " in `" + call + "`"
	}
	switch {
	case len(s.arguments) > 1:
		return fmt.Sprintf("%d `%s` arguments%s depend", len(s.arguments), name, where)
	case first.Module.Parent != nil && !first.Import:
		return fmt.Sprintf("a `%s`%s depends", name, where)
	}
	return requirementName(first) + " depends"
}

// sharedCall returns the call in the root that holds all the arguments, or "".
func sharedCall(arguments []*eval.Requirement) string {
	shared := ""
	for i, required := range arguments {
		module := required.Module
		for module.Parent != nil && module.Parent.Parent != nil {
			module = module.Parent
		}
		if i > 0 && module.Path != shared {
			return ""
		}
		shared = module.Path
	}
	return shared
}

func requirementName(required *eval.Requirement) string {
	if required.Import {
		return fmt.Sprintf("the `%s` of the import into `%s`", required.Argument.Name, required.Address)
	}
	return fmt.Sprintf("the `%s` of `%s`", required.Argument.Name, required.Address)
}

func decidingStep(required *eval.Requirement, further bool) finding.Step {
	local := *required
	local.Address = strings.TrimPrefix(required.Address, required.Module.Path+".")
	step := finding.Step{Message: "decides " + requirementName(&local), Address: required.Address, Location: finding.At(required.Expr.Range())}
	if further {
		step.Message = "also " + step.Message
	}
	// A range of many lines points at nothing in particular.
	const longest = 20
	if step.Location.EndLine-step.Location.Line >= longest {
		step.Location = finding.At(required.Argument.NameRange)
	}
	return step
}

// undecided lists an argument that is neither known nor surely unknown. One that the engine never
// reaches is left out: the failure before it has its own finding.
func undecided(required *eval.Requirement, verdict eval.Verdict[[]*eval.Origin]) []finding.Unchecked {
	if verdict.Outcome == eval.Passes || len(verdict.Evidence) == 0 {
		return nil
	}
	entry := finding.Unchecked{
		Cause:    finding.Undecided,
		Reason:   "cannot tell whether the plan knows " + requirementName(required) + ": ",
		Location: decidingStep(required, false).Location,
	}
	switch obstacle := verdict.Evidence[0].Obstacle(); {
	case verdict.Lookup != "":
		entry.Reason += fmt.Sprintf("for some results of `%s` it depends on %s", verdict.Lookup, trace.Of(verdict.Evidence[0]).Source)
	case obstacle == nil || obstacle.Kind == eval.Unreached:
		return nil
	case obstacle.Kind == eval.Supplied:
		entry.Reason += "that hangs on " + obstacle.Name + ", whose value we do not have"
		if strings.HasPrefix(obstacle.Name, "`var.") {
			entry.Cause = finding.ValueNotGiven
			entry.Help = "give the variable a type, or a value with `--var` or `--var-file`"
		}
	case obstacle.Kind == eval.Failed:
		entry.Reason += fmt.Sprintf("%s at %s:%d", obstacle.Name, obstacle.Range.Filename, obstacle.Range.Start.Line)
	default:
		entry.Reason += obstacle.Name
	}
	return []finding.Unchecked{entry}
}
