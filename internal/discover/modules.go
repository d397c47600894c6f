package discover

import (
	"bytes"
	"slices"
)

// ModulesBelow returns the directories in and below some others that are written to be called: those that
// another calls, and those that neither keep state nor configure a provider.
func (f *Finder) ModulesBelow(dirs ...string) []string {
	s := f.newSurvey()
	for _, dir := range dirs {
		s.search(dir)
	}
	roots := s.roots()
	modules := slices.DeleteFunc(slices.Clone(s.found), func(m *module) bool {
		return !m.hasConfig || slices.Contains(roots, m) && (m.unit != nil || m.keepsState || m.configuresProvider)
	})
	return sorted(append(namesOf(modules), s.unreadable...))
}

func startsProviderBlock(text []byte) bool {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	return bytes.HasPrefix(text, []byte(`provider "`)) || bytes.Contains(text, []byte("\nprovider \""))
}
