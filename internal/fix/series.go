package fix

import (
	"maps"
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/config"
)

// Series mends several roots one after another, each on top of the changes before it.
type Series struct {
	// Outcome sums up those of the roots. It has no Before or After.
	Outcome
	disk    config.FileSystem
	changed map[string]Change
}

// NewSeries returns a Series without changes.
func NewSeries(fsys config.FileSystem) *Series {
	return &Series{disk: fsys, changed: map[string]Change{}}
}

// Files returns the file system with the changes so far.
func (s *Series) Files() config.FileSystem { return overlay(s.disk, s.changed) }

// Mend adds the fixes of one more root.
func (s *Series) Mend(checker Checker, options Options) error {
	outcome, err := Mend(s.Files(), checker, options)
	if err != nil {
		return err
	}
	for _, change := range outcome.Changes {
		if earlier, found := s.changed[change.Path]; found {
			change.Before, change.HoldsSecret = earlier.Before, change.HoldsSecret || earlier.HoldsSecret
		}
		s.changed[change.Path] = change
	}
	s.Changes = nil
	for _, path := range slices.Sorted(maps.Keys(s.changed)) {
		s.Changes = append(s.Changes, s.changed[path])
	}
	s.Applied, s.Capped = append(s.Applied, outcome.Applied...), s.Capped || outcome.Capped
	s.Dropped, s.Suggested = append(s.Dropped, outcome.Dropped...), append(s.Suggested, outcome.Suggested...)
	s.Unchecked = slices.Compact(slices.Sorted(slices.Values(append(s.Unchecked, outcome.Unchecked...))))
	return nil
}

// Withdraw takes the dropped fixes out of a later check's result.
func (s *Series) Withdraw(result *check.Result) { withdraw(result, s.Dropped) }
