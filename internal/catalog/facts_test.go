package catalog

import (
	"slices"
	"testing"

	"firstapply/internal/config"
)

func TestOwnFactsComeBeforePatternsAndMinedOnes(t *testing.T) {
	var ranks []int
	for _, name := range OfType(config.Managed, "aws_lambda_function").Names {
		switch {
		case name.Mined():
			ranks = append(ranks, 2)
		case name.FromPattern:
			ranks = append(ranks, 1)
		default:
			ranks = append(ranks, 0)
		}
	}
	if got := slices.Compact(ranks); !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("got the order %v", got)
	}
}

func TestAnyNameCanBeLookedUp(t *testing.T) {
	for _, name := range []string{"", "*", "*aws", "*aws aws_*", "zzz", "#", "a\nb"} {
		if OfType(config.Managed, name).Names != nil || OfChart(name).Renders != nil {
			t.Errorf("there are facts about %q", name)
		}
	}
}

func TestFactsDoNotLeakIntoATypeWithTheSameSchema(t *testing.T) {
	shared := &Schema{Fields: []*Field{{Name: "a", Nested: &Schema{Fields: []*Field{{Name: "b"}}}}}}
	amended := amend(shared, "a.b", func(f *Field) { f.NeverEmpty = true })
	if path := ParsePath("a.b"); !amended.At(path).NeverEmpty || shared.At(path).NeverEmpty {
		t.Error("the change must be in the copy alone")
	}
}

func TestConnectionOfAnUnfamiliarProvider(t *testing.T) {
	connection := New().Connection("acme/widgets")
	if connection.Local || connection.ReadsFail || connection.Ignores("url") || connection.Offline(config.Data, "widgets_list") {
		t.Errorf("got %+v, want no claims", connection)
	}
}
