package scenario

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/eval"
)

// vocabulary is the text of a configuration that a value could be compared with. It errs on the side of more.
type vocabulary struct {
	// quoted holds all that stands between quotes, with true for the user's own files.
	quoted map[string]bool
	// names holds every word, and so the name of each attribute that the configuration reads.
	names map[string]bool
}

func vocabularyOf(cfg *config.Config) vocabulary {
	v := vocabulary{quoted: map[string]bool{}, names: map[string]bool{}}
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	read := map[*config.Contents]bool{}
	for _, module := range cfg.Modules {
		for _, name := range module.FileNames {
			if read[module.Contents] || cfg.Files[name] == nil {
				continue
			}
			text := string(cfg.Files[name].Bytes)
			for piece := range strings.SplitSeq(text, `"`) {
				v.quoted[piece] = v.quoted[piece] || !module.Downloaded
			}
			for word := range strings.FieldsFuncSeq(text, separates) {
				v.names[word] = true
			}
		}
		read[module.Contents] = true
	}
	return v
}

// outline is what a configuration can tell about some values without looking inside their texts.
type outline struct {
	vocabulary
	// lines holds each place in the values with what stands there.
	lines map[string]bool
	// holders lists the places that hold each text.
	holders map[string][]string
}

// many is the number from which on sizes and counts are taken to be alike.
const many = 4

func (v vocabulary) outline(inputs map[string]config.Input) outline {
	o := outline{v, map[string]bool{}, map[string][]string{}}
	for name, input := range inputs {
		o.add(name, input.Value)
	}
	return o
}

// String is equal for values that the configuration cannot tell apart. It may hold secrets: never print it.
func (o outline) String() string {
	return strings.Join(slices.Concat(slices.Sorted(maps.Keys(o.lines)), slices.Sorted(maps.Keys(o.equalities()))), "\n")
}

func (o outline) add(place string, value cty.Value) {
	switch ty := value.Type(); {
	case !value.IsKnown() || value.IsMarked():
	case value.IsNull():
		o.lines[place+" null"] = true
	case ty == cty.Bool:
		o.lines[place+" "+strconv.FormatBool(value.True())] = true
	case ty == cty.Number:
		number, _ := value.AsBigFloat().Int64()
		o.lines[place+" "+strconv.FormatInt(min(number, many), 10)] = true
	case ty == cty.String:
		o.lines[place+" "+o.text(place, value.AsString())] = true
	default:
		o.lines[place+" of "+strconv.Itoa(min(value.LengthInt(), many))] = true
		for key, element := range value.Elements() {
			switch {
			case !eval.IsKeyed(value):
				o.add(place+".*", element)
			case o.names[key.AsString()]:
				o.add(place+"."+key.AsString(), element)
			default:
				o.add(place+"."+o.text(place+" key", key.AsString()), element)
			}
		}
	}
}

// text notes who holds a text. It returns the text if the configuration could test for it, and else "*".
func (o outline) text(place, text string) string {
	// These stand for an absent value, a flag or a count.
	if slices.Contains([]string{"", "true", "false", "0", "1"}, text) {
		return strconv.Quote(text)
	}
	if !slices.Contains(o.holders[text], place) {
		o.holders[text] = append(o.holders[text], place)
	}
	if _, written := o.quoted[text]; written {
		return strconv.Quote(text)
	}
	return "*"
}

// equalities returns the groups of places that hold one text, and the places whose text the user's files repeat.
func (o outline) equalities() map[string]bool {
	equal := map[string]bool{}
	for text, places := range o.holders {
		if slices.Sort(places); len(places) > 1 {
			equal[strings.Join(places, " = ")] = true
		}
		if o.quoted[text] {
			equal[places[0]+" = "+strconv.Quote(text)] = true
		}
	}
	return equal
}
